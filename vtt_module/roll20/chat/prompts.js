// A ruleset's fields as a button's command has them: written out, or as one of Roll20's prompts.

import { AT_TARGET, HOLD_FIRE } from "./command.js";
import { NONE } from "./options.js";
import { inert } from "./text.js";

/** @import { Field } from "../../core/types.js" */

/** @typedef {{label: string, value: string}} Answer */

const PROMPTED = ["number", "flag", "text", "dice", "choice", "choices"];
const YES_OR_NO = [{ label: "No", value: "no" }, { label: "Yes", value: "yes" }];

/** @param {Field} field */
export const hasPrompt = ({ kind, derived }) => PROMPTED.includes(kind) && !derived;

/** A value as a command has it. A comma would end a prompt's answer, so a list is joined by plus signs. @param {unknown} value */
export function written(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return inert(Array.isArray(value) ? value.join("+") : String(value ?? ""));
}

/** @param {Record<string, unknown>} options */
export const writtenOptions = (options) => Object.entries(options).map(([name, value]) => `${name}=${written(value)}`);

/** @param {number} count How many tokens the player is asked to click. */
export function aimAt(count) {
  if (count === 0) return [];
  if (count === 1) return [AT_TARGET];
  return ["at", ...Array.from({ length: count }, (_, index) => `@{target|Target ${index + 1}|token_id}`)];
}

/** Within a prompt, a bar or a comma would start another answer. @param {string} text */
const worded = (text) => inert(text).replaceAll("|", "¦").replaceAll(",", "‚");

/**
 * @param {string} title
 * @param {Answer[]} answers The first is the default.
 */
const dropDown = (title, answers) => `?{${worded(title)}|${answers.map(({ label, value }) => `${worded(label)},${value}`).join("|")}}`;

/** @type {(field: Field, now: any) => Answer[]} */
function answersOf({ kind, choices = [], default: usual }, now) {
  if (kind === "choices") {
    /** @type {string[]} */
    const ticked = now ?? [];
    return choices.map(({ value, label }) => {
      const others = ticked.filter((each) => each !== value);
      return ticked.includes(value) ? { label: `Not: ${label}`, value: written(others) || NONE } : { label, value: written([...others, value]) };
    });
  }
  const all = kind === "flag" ? YES_OR_NO : [...(usual === null ? [{ label: NONE, value: NONE }] : []), ...choices];
  return [...all.filter(({ value }) => value === written(now)), ...all.filter(({ value }) => value !== written(now))];
}

/**
 * `name=?{…}`
 * @param {Field} field
 * @param {unknown} [now] What the prompt starts with.
 */
export function question(field, now = field.default) {
  const answers = ["flag", "choice", "choices"].includes(field.kind) ? answersOf(field, now) : [];
  // Roll20 takes a lone answer for the text to start with.
  if (answers.length === 1) return `${field.name}=${answers[0].value}`;
  if (answers.length) return `${field.name}=${dropDown(field.label, answers)}`;
  return `${field.name}=?{${worded(field.label)}${written(now) && `|${worded(written(now))}`}}`;
}

/**
 * One prompt for a weapon in a declaration. Its title is the weapon's word, as Roll20 asks a repeated title only once.
 * @param {string} word
 * @param {{label: string, words: string[]}[]} ways Those in which it can fire.
 */
export const fireOrHold = (word, ways) =>
  dropDown(word, [...ways.map(({ label, words }) => ({ label, value: worded(words.join(" ")) })), { label: HOLD_FIRE, value: HOLD_FIRE }]);
