// What the one macro whispers back: a token's weapons, options and actions, as buttons. Each button's command has the
// options written out, so it does what its own menu shows however old that is.

import { ammunition } from "../../core/gauges.js";
import { applicable, matters, modeField, optionsByMode } from "../../ui/fields.js";
import { PHASE_BUTTONS, PREFIX } from "./command.js";
import { weaponWords } from "./options.js";
import { aimAt, fireOrHold, hasPrompt, question, written, writtenOptions } from "./prompts.js";
import { buttonRows, notice } from "./text.js";

/** @import { Field, Ruleset, Sheet, SheetAction, Weapon } from "../../core/types.js" */
/** @import { Button } from "./text.js" */
/** @typedef {{ruleset: Ruleset, sheet: Sheet, kept: Record<string, any>, gm: boolean, secret: boolean}} Menu `kept` are the last options. */

const MOST_TARGETS = 8;
const COUNTS = Array.from({ length: MOST_TARGETS + 1 }, (_, count) => ({ value: String(count), label: String(count || "Nobody") }));

/** Options of the menu itself. @type {Field[]} */
export const MENU_FIELDS = [
  { name: "targets_to_pick", label: "Targets", kind: "choice", required: false, default: "1", choices: COUNTS, once: true },
  { name: "more_options", label: "More options", kind: "flag", required: false, default: false, once: true },
];

/** @param {Menu} menu */
export function menuLine(menu) {
  const { ruleset, sheet, gm } = menu;
  const words = [...weaponWords(sheet.weapons)];
  return notice(`${sheet.name}${menu.secret ? ", in secret" : ""}`, ...buttonRows([
    ...words.map(([word, weapon]) => /** @type {[string, Button[]]} */ ([weaponLabel(menu, weapon), weaponButtons(menu, word, weapon)])),
    ["Together", ruleset.declares && words.length > 1 ? declareButtons(menu, words) : []],
    ["Options", words.length ? optionButtons(menu) : []],
    ...ruleset.sheet_actions.filter(({ gm_only }) => gm || !gm_only).map((action) => /** @type {[string, Button[]]} */ ([action.label, actionButtons(menu, action)])),
    ["Phase", gm && ruleset.phases ? PHASE_BUTTONS : []],
  ]));
}

/** @type {(menu: Menu, verb: string, words: string[]) => string} */
const command = ({ sheet, secret }, verb, words) => [PREFIX, verb, sheet.id, ...(secret ? ["secret"] : []), ...words].join(" ");

/** @type {(menu: Menu, weapon: Weapon) => string} */
function weaponLabel({ sheet, ruleset }, weapon) {
  const rounds = ammunition(sheet, weapon, ruleset.gauges);
  return rounds?.full ? `${weapon.name}, ${rounds.left}/${rounds.full}` : weapon.name;
}

/** @param {Field} field */
const isAsked = (field) => field.required && hasPrompt(field) && field.name !== "mode";

/** What only the moment can tell: the targets, and any option with no default. @param {Menu} menu */
const asked = ({ ruleset, kept }) => [
  ...aimAt(Number(kept.targets_to_pick ?? 1)),
  ...ruleset.fields.options.filter(isAsked).map((field) => question(field, kept[field.name])),
];

/**
 * Each mode of a weapon, its usual one first, with the kept options that apply to it.
 * @type {(menu: Menu, word: string, weapon: Weapon) => {label: string, words: string[]}[]}
 */
function waysToFire({ ruleset, sheet, kept }, word, weapon) {
  const firer = { shooter: sheet.fields, weapon };
  const fields = applicable(ruleset, firer).filter((field) => !isAsked(field));
  const fits = (/** @type {Field} */ { name, kind, choices }) => name in kept && (kind !== "choice" || choices?.some(({ value }) => value === kept[name]));
  const options = Object.fromEntries(fields.filter(fits).map(({ name }) => [name, kept[name]]));
  const mode = fields.find(({ name }) => name === modeField(ruleset)?.name);
  if (!mode?.choices) return [{ label: "Fire", words: [`weapon=${word}`, ...writtenOptions(options)] }];
  const byMode = optionsByMode(ruleset, options, firer);
  const modes = mode.choices.toSorted((one, other) => Number(other.value === mode.default) - Number(one.value === mode.default));
  return modes.map(({ value, label }) => ({ label, words: [`weapon=${word}`, ...writtenOptions(byMode[value])] }));
}

/** @type {(menu: Menu, word: string, weapon: Weapon) => Button[]} */
function weaponButtons(menu, word, weapon) {
  const { actions, gauges } = menu.ruleset;
  const needless = (/** @type {string} */ name) => name === "clear_jam" && gauges.stoppage && !weapon[gauges.stoppage.field];
  return actions.filter(({ name, gm_only }) => (menu.gm || !gm_only) && !needless(name)).flatMap(({ name, label, aimed }) => {
    if (!aimed) return [{ label, command: command(menu, name, [`weapon=${word}`]) }];
    return waysToFire(menu, word, weapon).map((way) => ({
      label: name === "attack" ? way.label : `${label}: ${way.label}`,
      command: command(menu, name, [...asked(menu), ...way.words]),
    }));
  });
}

/** @type {(menu: Menu, weapons: [string, Weapon][]) => Button[]} */
function declareButtons(menu, weapons) {
  const ways = weapons.map(([word, weapon]) => waysToFire(menu, word, weapon));
  return [
    { label: "Fire all", command: command(menu, "declare", [...asked(menu), ...ways.flatMap(([usual]) => usual.words)]) },
    { label: "Choose weapons", command: command(menu, "declare", [...asked(menu), ...weapons.map(([word], place) => fireOrHold(word, ways[place]))]) },
  ];
}

/** Each shows an option as it stands, changes it, and brings the menu back. @type {(menu: Menu) => Button[]} */
function optionButtons(menu) {
  const { ruleset, sheet, kept } = menu;
  const applying = new Set(sheet.weapons.flatMap((weapon) => applicable(ruleset, { shooter: sheet.fields, weapon }).map(({ name }) => name)));
  const fields = ruleset.fields.options.filter((field) => applying.has(field.name) && hasPrompt(field) && !field.required && field !== modeField(ruleset));
  const shown = fields.filter(({ name, advanced }) => !advanced || kept.more_options || name in kept);
  const [targets, more] = MENU_FIELDS;
  const buttons = [...shown, targets].map((field) => {
    const value = kept[field.name] ?? field.default;
    const change = field.kind === "flag" ? `${field.name}=${written(!value)}` : question(field, value);
    const labels = [value ?? []].flat().map((each) => field.choices?.find((choice) => choice.value === each)?.label ?? written(each));
    return { label: `${field.label}: ${labels.join(", ") || "none"}`, command: command(menu, "menu", [change]) };
  });
  if (shown.length < fields.length) buttons.push({ label: more.label, command: command(menu, "menu", [`${more.name}=yes`]) });
  if (menu.gm) buttons.push({ label: `Secret: ${written(menu.secret)}`, command: command({ ...menu, secret: !menu.secret }, "menu", []) });
  return buttons;
}

/**
 * The prompts of an action that needs no weapon. Those for words, such as a reason, are left out unless they are required.
 * @param {Field[]} fields
 * @param {Record<string, unknown>} [given]
 */
export function actionPrompts(fields, given = {}) {
  const values = { ...Object.fromEntries(fields.map((field) => [field.name, field.default])), ...given };
  const wanted = (/** @type {Field} */ field) => field.required || !(field.advanced || field.kind === "text");
  return fields.filter((field) => !(field.name in given) && hasPrompt(field) && wanted(field) && matters(field, values)).map((field) => question(field));
}

/** @type {(menu: Menu, action: SheetAction) => Button[]} */
function actionButtons(menu, { name, label, fields }) {
  const modes = fields.find((field) => field.name === "mode")?.choices;
  if (!modes) return [{ label, command: command(menu, name, actionPrompts(fields)) }];
  return modes.map((mode) => ({ label: mode.label, command: command(menu, name, [`mode=${mode.value}`, ...actionPrompts(fields, { mode: mode.value })]) }));
}
