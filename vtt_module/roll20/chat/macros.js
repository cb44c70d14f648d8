// Writes the macros for a token, with Roll20's prompts drawn from the ruleset's description.

import { AT_TARGET, HOLD_FIRE, PREFIX, SHOOTER } from "./command.js";
import { NONE, weaponWords } from "./options.js";
import { inert, toGm } from "./text.js";

/** @import { Field, Named, Ruleset } from "../../core/types.js" */

/** @typedef {{name: string, text: string, gm: boolean}} Macro */

const PROMPTED = ["number", "flag", "text", "dice", "choice"];
const YES = { label: "Yes", value: "yes" };
const NO = { label: "No", value: "no" };

/** The options that Roll20 has a prompt for. @param {Ruleset} ruleset */
export const askable = (ruleset) =>
  ruleset.fields.options.filter((field) => PROMPTED.includes(field.kind) && !field.derived);

/**
 * @param {Ruleset} ruleset
 * @param {Named[]} weapons
 * @param {{asked: string[], targets: number, secret: boolean}} choices The options to prompt for, and how many tokens to pick.
 * @returns {Macro[]}
 */
export function macrosFor(ruleset, weapons, { asked, targets, secret }) {
  const fields = askable(ruleset).filter((field) => field.required || asked.includes(field.name));
  const aim = aimAt(targets);
  /** @param {string} name @param {string} verb @param {string[]} words @param {boolean} [gm] */
  const macro = (name, verb, words, gm = false) => ({
    name,
    text: toGm([PREFIX, verb, SHOOTER, ...(secret ? ["secret"] : []), ...words].join(" ")),
    gm: gm || secret,
  });
  const words = [...weaponWords(weapons)];
  const macros = words.flatMap(([word, weapon]) =>
    ruleset.actions.map(({ name, label, gm_only, aimed }) => {
      const rest = aimed ? [...aim, `weapon=${word}`, ...fields.map(question)] : [`weapon=${word}`];
      return macro(`${weapon.name}: ${label}`, name, rest, gm_only);
    }),
  );
  if (!ruleset.declares || words.length < 2) return macros;
  const mode = fields.find((field) => field.name === "mode");
  const shared = fields.filter((field) => field !== mode).map(question);
  const guns = words.map(([word]) => fireOrHold(word, mode));
  return [macro("Several weapons at once", "declare", [...aim, ...shared, ...guns]), ...macros];
}

/** @param {number} count */
function aimAt(count) {
  if (count === 0) return [];
  if (count === 1) return [AT_TARGET];
  return ["at", ...Array.from({ length: count }, (_, index) => `@{target|Target ${index + 1}|token_id}`)];
}

/** Within a prompt, a bar or a comma would start another answer. @param {string} text */
const worded = (text) => inert(text).replaceAll("|", "¦").replaceAll(",", "‚");

/**
 * @param {string} title
 * @param {{label: string, value: string}[]} answers The first is the default.
 */
const menu = (title, answers) =>
  `?{${worded(title)}|${answers.map(({ label, value }) => `${worded(label)},${value}`).join("|")}}`;

/** @param {Field} field */
function answersOf(field) {
  if (field.kind === "flag") return field.default ? [YES, NO] : [NO, YES];
  const choices = field.choices ?? [];
  const usual =
    field.default === null ? [{ label: NONE, value: NONE }] : choices.filter(({ value }) => value === field.default);
  return [...usual, ...choices.filter(({ value }) => value !== field.default)];
}

/** @param {Field} field */
function question(field) {
  if (field.kind === "flag" || field.kind === "choice") return `${field.name}=${menu(field.label, answersOf(field))}`;
  const usual = field.default == null ? "" : `|${worded(String(field.default))}`;
  return `${field.name}=?{${worded(field.label)}${usual}}`;
}

/**
 * One prompt for a weapon in a declaration. Its title is the weapon's word, as Roll20 asks a repeated title only once.
 * @param {string} word
 * @param {Field} [mode]
 */
function fireOrHold(word, mode) {
  const ways = mode
    ? answersOf(mode).map(({ label, value }) => ({ label, value: `weapon=${word} mode=${value}` }))
    : [{ label: "Fire", value: `weapon=${word}` }];
  return menu(word, [...ways, { label: HOLD_FIRE, value: HOLD_FIRE }]);
}
