// A token's bars, its record sheet and its magazine, as the ruleset describes them.

import { ammunition, feedOf, health, isDestroyed } from "../../core/gauges.js";
import { el } from "../../ui/dom.js";

/** @import {Gauges, Level} from "../../core/gauges.js" */
/** @import {Ruleset, Sheet, Weapon} from "../../core/types.js" */
/** @import {Props} from "../../ui/dom.js" */
/** @import {View} from "../range.js" */
/** @import {Token} from "../tokens.js" */

/** Past this, one drawn cartridge stands for several rounds. */
const MOST_CARTRIDGES = 100;

/** What a screen reader makes of a gauge. @type {(title: string, level: Level) => Props} */
const meter = (title, { left, full }) => ({
  role: "meter",
  "aria-label": title,
  "aria-valuemin": 0,
  "aria-valuemax": Math.max(left, full ?? 0),
  "aria-valuenow": left,
  "aria-valuetext": full === null ? `${left}` : `${left} of ${full}`,
});

/**
 * @param {"health" | "ammo" | "reading"} kind
 * @param {Token} token
 * @param {Level & {label: string, title: string, pending?: number}} gauge `pending` is what the end of the round will add.
 */
function bar(kind, { name }, { label, title, left, full, pending }) {
  const most = Math.max(left, full ?? 0) || 1;
  const style = { "--share": Math.max(0, left) / most, "--pending": pending ? Math.min(1, (left + pending) / most) : 0 };
  const spoken = pending !== undefined && { "aria-valuetext": `${left}, and ${pending} made this round` };
  const beside = spoken ? pending > 0 && ` +${pending}` : full !== null && `/${full}`;
  return el("div", { class: "bar", "data-key": kind, style, ...meter(`${name}: ${title}`, { left, full }), ...spoken },
    el("span", { class: "bar-label" }, label),
    el("span", { class: "bar-track" }),
    el("span", { class: "bar-count" }, left, el("small", null, beside)),
  );
}

/** @type {(view: View, token: Token) => (HTMLElement | null)[]} */
export function bars({ aim, ruleset: { gauges } }, token) {
  const weapon = aim?.shooter.id === token.id ? aim.weapon : token.weapons.at(0);
  const ammo = weapon ? ammunition(token, weapon, gauges) : null;
  const body = health(token, gauges);
  return [
    body && bar("health", token, body),
    ammo && bar("ammo", token, { ...ammo, label: (ammo.stopped && gauges.stoppage?.short) || "Ammo", title: "ammunition" }),
    pointsLeft(token, gauges),
  ];
}

/** @type {(token: Token, gauges: Gauges) => HTMLElement | null} */
function pointsLeft({ name, fields }, { points }) {
  const counts = points.filter(({ field }) => typeof fields[field] === "number").map(({ field, label, title }) =>
    el("span", { "data-key": field, ...meter(`${name}: ${title}`, { left: fields[field], full: null }) },
      el("span", { class: "bar-label" }, label), ` ${fields[field]}`));
  return counts.length > 0 ? el("p", { class: "points", "data-key": "points" }, counts) : null;
}

/**
 * Points by location. The stylesheet lays a 'Mech's locations out as a figure; any others flow in rows.
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {Gauges} gauges
 */
export function locationDiagram({ fields, full = {} }, gauges) {
  const locations = new Set(gauges.layers.flatMap((layer) => Object.keys(fields[layer] ?? {})));
  const cells = [...locations].map((location) => {
    const layers = gauges.layers.flatMap((layer) => {
      const left = fields[layer]?.[location];
      return left == null ? [] : [{ layer, left, whole: Math.max(left, full[layer]?.[location] ?? 0) }];
    });
    const destroyed = isDestroyed(fields, location, gauges);
    const state = destroyed ? "destroyed" : layers.some(({ left, whole }) => left < whole) ? "damaged" : "whole";
    const words = layers.map(({ layer, left, whole }) => `${layer} ${left} of ${whole}`);
    const label = `${location}: ${destroyed ? "destroyed" : words.join(", ")}`;
    return el("li", { dataset: { location, state }, title: label, "aria-label": label },
      el("b", null, location),
      layers.map(({ layer, left, whole }) =>
        el("span", { "data-layer": layer === gauges.vital ? "vital" : "outer", style: { "--share": whole ? left / whole : 0 } }, left)),
    );
  });
  return cells.length > 0 && el("ul", { class: "enfilade enfilade-locations", "aria-label": "Locations" }, cells);
}

/**
 * Nothing for a token that has neither locations nor readings, or whose numbers are hidden.
 * @param {View} view
 * @param {Token | undefined} token
 * @param {"shooter" | "target"} role
 */
export function recordSheet({ ruleset: { gauges } }, token, role) {
  if (!token) return null;
  const { fields } = token;
  const diagram = locationDiagram(token, gauges);
  const readings = gauges.readings.filter(({ field }) => !token.partial || field in fields).map(({ field, label, pending, scale }) =>
    bar("reading", token, { label, title: label.toLowerCase(), left: fields[field] ?? 0, full: scale, pending: fields[pending] ?? 0 }));
  return (diagram || readings.length > 0) && el("figure", { class: "record", "data-key": role, "aria-label": `${token.name}: record sheet` },
    el("figcaption", { class: "eyebrow" }, token.name), diagram, readings);
}

/** @type {(ruleset: Ruleset, shooter: Token, weapon: Weapon) => HTMLElement | null} */
export function magazine(ruleset, shooter, weapon) {
  const ammo = ammunition(shooter, weapon, ruleset.gauges);
  if (!ammo) return null;
  const most = Math.max(ammo.left, ammo.full ?? 0);
  const drawn = Math.min(most, MOST_CARTRIDGES);
  const live = Math.ceil((ammo.left / most) * drawn);
  return el("div", { class: "magazine", "data-key": `${shooter.id} ${weapon.id}`, "data-stopped": ammo.stopped },
    el("div", { class: "belt", ...meter(`${weapon.name}: rounds`, ammo) },
      Array.from({ length: drawn }, (_, round) => el("i", { "data-spent": round >= live }))),
    el("div", { class: "counts" }, counts(ruleset, shooter, weapon)),
  );
}

/** A box for each count of the weapon's own, or else for each row that feeds it. @type {(ruleset: Ruleset, shooter: Token, weapon: Weapon) => HTMLElement[]} */
function counts({ gauges, fields: described }, { id, fields }, weapon) {
  /** @type {(label: string, count: number | undefined, props: Props) => HTMLElement} */
  const box = (label, count, props) => el("label", { class: "count" },
    el("input", { type: "text", inputmode: "numeric", autocomplete: "off", defaultValue: count ?? "", "data-do": "setCount", "data-token": id, ...props }),
    el("span", null, label),
  );
  const { magazine: own, feed } = gauges;
  if (own && own.left in weapon) {
    return Object.entries(own.counts).map(([field, label]) => box(label, weapon[field], { dataset: { weapon: weapon.id, field }, placeholder: "∞" }));
  }
  if (!feed) return [];
  const usual = described.sheet.find(({ name }) => name === feed.rows)?.fields?.find(({ name }) => name === feed.kind)?.default;
  return feedOf(fields, weapon, gauges).map((row) => {
    const lost = isDestroyed(fields, row[feed.location], gauges);
    const label = `${row.id} ${lost ? "destroyed" : (row[feed.kind] ?? usual ?? "")}`.trim();
    return box(label, lost ? 0 : row[feed.count], { dataset: { rows: feed.rows, row: row.id, field: feed.count }, disabled: lost });
  });
}
