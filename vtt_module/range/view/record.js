// What a record sheet adds to a token: bins, heat and an armour diagram.

import { armourDiagram } from "../../ui/armour-diagram.js";
import { el } from "../../ui/dom.js";
import { meter } from "./parts.js";

/** @import {Weapon} from "../../core/types.js" */
/** @import {Props} from "../../ui/dom.js" */
/** @import {View} from "../range.js" */
/** @import {Token} from "../tokens.js" */

const HEAT_SCALE = 30;

/**
 * A count that can be typed over.
 * @param {string} label
 * @param {number | null | undefined} count
 * @param {Props} attributes
 */
export function countBox(label, count, attributes) {
  return el("label", { class: "count" },
    el("input", { type: "text", inputmode: "numeric", autocomplete: "off", defaultValue: count ?? "", "data-do": "setCount", ...attributes }),
    el("span", null, label),
  );
}

/**
 * The bins that feed a weapon.
 * @param {View} view
 * @param {Token} token
 * @param {Weapon} weapon
 */
export function bins({ ruleset }, { id, profile: { fields } }, weapon) {
  /** @type {{id: string, gun: string, rounds: number, munition?: string, location?: string}[]} */
  const all = fields.bins ?? [];
  const munition = ruleset.fields.sheet.find(({ name }) => name === "bins")?.fields?.find(({ name }) => name === "munition");
  return all.filter(({ gun }) => gun === weapon.gun).map((bin) => {
    const lost = bin.location && fields.structure?.[bin.location] === 0;
    const label = `${bin.id} ${lost ? "destroyed" : (bin.munition ?? munition?.default ?? "")}`.trim();
    return countBox(label, lost ? 0 : bin.rounds, { "data-token": id, "data-bin": bin.id, "data-field": "rounds", disabled: Boolean(lost) });
  });
}

/**
 * Nothing for a token that has neither locations nor heat, or whose numbers are hidden.
 * @param {View} view
 * @param {Token | undefined} token
 * @param {"shooter" | "target"} role
 */
export function recordSheet(view, token, role) {
  const runsHot = view.ruleset.fields.sheet.some(({ name }) => name === "heat");
  if (!token || !view.seesNumbers(token) || !(runsHot || token.profile.fields.structure)) return null;
  return el("figure", { class: "record", "data-key": role, "aria-label": `${token.name}: record sheet` },
    el("figcaption", { class: "eyebrow" }, token.name),
    armourDiagram(token.profile.fields, token.profile.full),
    runsHot && heat(token),
  );
}

/** @param {Token} token */
function heat({ name, profile: { fields } }) {
  const [now, made] = [fields.heat ?? 0, fields.heat_made ?? 0];
  const spoken = { "aria-valuetext": `${now}, and ${made} made this round`, style: { "--share": Math.min(1, now / HEAT_SCALE), "--made": Math.min(1, (now + made) / HEAT_SCALE) } };
  return el("div", { class: "bar", "data-key": "heat", ...meter(`${name}: heat`, { left: now, full: HEAT_SCALE }), ...spoken },
    el("span", { class: "bar-label" }, "Heat"),
    el("span", { class: "bar-track" }),
    el("span", { class: "bar-count" }, now, made > 0 && el("small", null, ` +${made}`)),
  );
}
