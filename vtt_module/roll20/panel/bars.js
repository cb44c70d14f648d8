// One token's choice of bars, showing what each holds now.

import { el, fill } from "../../ui/dom.js";
import { changes, fieldsForm } from "../../ui/fields.js";
import { warning } from "../../ui/odds.js";
import { barsToUse, describeBar, isFree } from "../tokens/bars.js";

/** @import { Ruleset } from "../../core/types.js" */
/** @import { Form } from "../../ui/fields.js" */
/** @import { Token } from "../page/agent.js" */
/** @import { Bars } from "../tokens/notes.js" */

const NONE = "none";

/**
 * @param {Token} token
 * @param {Bars} usual The game's.
 * @param {Ruleset} [ruleset]
 * @returns {Form<Partial<Bars>>} It gives only those that the GM has changed: by the time of saving, an empty bar may have been filled.
 */
export function barsForm(token, usual, ruleset) {
  const start = barsToUse(token, usual, ruleset);
  const held = Object.entries(token.bars).map(([value, bar]) => ({ value, label: `Bar ${value}: ${describeBar(bar)}` }));
  const choice = { kind: /** @type {const} */ ("choice"), required: true, choices: [...held, { value: NONE, label: "No bar" }] };
  const fields = [{ name: "hp", label: "Show hit points in", ...choice }, { name: "ammo", label: "Show ammunition in", ...choice }];
  const form = fieldsForm(fields, { hp: String(start.hp ?? NONE), ammo: String(start.ammo ?? NONE) }, { onChange: warn });
  const warnings = el("div");

  function read() {
    const { hp, ammo } = form.read();
    return { hp: Number(hp) || null, ammo: Number(ammo) || null };
  }

  function warn() {
    const { hp, ammo } = read();
    const taken = [hp !== start.hp && hp, ammo !== start.ammo && ammo].flatMap((bar) => (bar && !isFree(token.bars[bar]) ? [bar] : []));
    const alsoSheet = (/** @type {number} */ bar) => (token.bars[bar].link ? ", on the character sheet too" : "");
    fill(warnings, taken.map((bar) => warning(`Saving writes over bar ${bar} (${describeBar(token.bars[bar])})${alsoSheet(bar)}.`)));
  }

  return { element: el("div", { class: "bars" }, form.element, warnings), read: () => changes(start, read()) };
}
