// A token's bars, its record sheet and its magazine, as the ruleset describes them.

import { ammunition, feedOf, health, isDestroyed } from "../../core/gauges.js";
import { el } from "../../ui/dom.js";
import { locationDiagram, locationsOf } from "../../ui/record-sheet.js";
import { isDown } from "../tokens.js";

/** @import {Gauges, Level} from "../../core/gauges.js" */
/** @import {Ruleset, Weapon} from "../../core/types.js" */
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
export function bars(view, token) {
  const { aim, ruleset: { gauges, record } } = view;
  const weapon = aim?.shooter.id === token.id ? aim.weapon : token.weapons.at(0);
  const ammo = weapon ? ammunition(token, weapon, gauges) : null;
  const body = health(token, gauges);
  return [
    record ? el("div", { class: "state", "data-key": "state" }, outline(view, token), move(view, token)) : body && bar("health", token, body),
    ammo
      ? bar("ammo", token, { ...ammo, label: (ammo.stopped && gauges.stoppage?.short) || "Ammo", title: "ammunition" })
      : record && !token.partial ? readings(view, token, " at a glance")[0] : null,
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

/** Its locations at a glance. @type {(view: View, token: Token) => HTMLElement | false} */
function outline({ ruleset: { gauges } }, token) {
  const locations = locationsOf(token, gauges).filter(({ layers }) => layers.length === gauges.layers.length);
  const harm = locations.filter(({ state }) => state !== "whole").map(({ location, state }) => `${location} ${state}`);
  const label = `${token.name}: ${isDown(token) ? "destroyed" : harm.join(", ") || "unharmed"}`;
  return locations.length > 0 && el("span", { class: "outline", role: "img", "aria-label": label, title: label },
    locations.map(({ location, state }) => el("i", { dataset: { part: location, state } })));
}

/** How it moved this turn, which its owner says here. @type {(view: View, token: Token) => HTMLElement | null} */
function move({ ruleset: { gauges, fields }, offered }, token) {
  if (!gauges.move) return null;
  const { action, way, far } = gauges.move;
  const field = fields.sheet.find(({ name }) => name === way);
  const how = field?.choices?.find(({ value }) => value === token.fields[way] && value !== field.default);
  const said = how && `${how.label} ${token.fields[far] || ""}`.trim();
  if (!offered[token.id]?.includes(action)) return said ? el("span", { class: "move" }, said) : null;
  const press = { "data-do": "takeSheetAction", "data-action": action, "data-token": token.id };
  return el("button", { type: "button", class: "move", "data-said": Boolean(said), "aria-label": `${said ?? "Move"}: ${token.name}`, ...press }, said ?? "Move…");
}

/** @type {(view: View, token: Token, where?: string) => HTMLElement[]} */
function readings({ ruleset: { gauges } }, token, where = "") {
  const { fields } = token;
  return gauges.readings.filter(({ field }) => !token.partial || field in fields).map(({ field, label, pending, scale }) =>
    bar("reading", token, { label, title: label.toLowerCase() + where, left: fields[field] ?? 0, full: scale, pending: fields[pending] ?? 0 }));
}

/** Whether this user can open its record sheet. @type {(view: View, token: Token) => boolean} */
export const hasRecord = ({ ruleset, description }, token) =>
  ruleset.record && token.ruleset === ruleset.name && (!token.partial || description.settings.table.show_numbers);

/**
 * Nothing for a token that has neither locations nor readings, or whose numbers are hidden.
 * @param {View} view
 * @param {Token | undefined} token
 * @param {"shooter" | "target"} role
 */
export function recordSummary(view, token, role) {
  if (!token) return null;
  const [diagram, levels] = [locationDiagram(token, view.ruleset.gauges), readings(view, token)];
  const named = { "data-key": role, "data-down": isDown(token), "aria-label": `${token.name}: record sheet` };
  const open = { "data-do": "openRecord", "data-token": token.id, "aria-label": `Open ${token.name}'s record sheet`, title: "Open the whole record sheet" };
  return (diagram || levels.length > 0) && el("figure", { class: "record", ...named },
    el("figcaption", { class: "eyebrow" }, token.name), diagram, levels,
    hasRecord(view, token) && el("button", { type: "button", ...open }, "Sheet"));
}

/** @type {(ruleset: Ruleset, shooter: Token, weapon: Weapon) => HTMLElement | null} */
export function magazine(ruleset, shooter, weapon) {
  const ammo = ammunition(shooter, weapon, ruleset.gauges);
  // The triggers stay where they are when a weapon with no ammunition is taken up.
  if (!ammo) return ruleset.gauges.feed && el("p", { class: "magazine shooter-empty" }, `The ${weapon.name} draws on no bin.`);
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
