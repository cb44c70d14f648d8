// Turns what was typed into a shot, by the ruleset's description. Limits and rules are the bridge's to check.

import { mistyped, quoted } from "./command.js";

/** @import { Field, Named, Ruleset, Shot } from "../../core/types.js" */
/** @import { Typed } from "./command.js" */

const FLAGS = new Map(Object.entries({ yes: true, true: true, 1: true, no: false, false: false, 0: false }));

/** What a prompt sends for an option that is left empty. */
export const NONE = "None";

/** @param {string} text */
const slug = (text) => (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");

/**
 * The word for each weapon in a command: its name, numbered if it has a twin.
 * @template {Named} Weapon
 * @param {Weapon[]} weapons
 * @returns {Map<string, Weapon>}
 */
export function weaponWords(weapons) {
  const words = new Map();
  for (const weapon of weapons) {
    const stem = slug(weapon.name) || "weapon";
    let word = stem;
    for (let twin = 2; words.has(word); twin++) word = `${stem}-${twin}`;
    words.set(word, weapon);
  }
  return words;
}

/**
 * @param {Typed} typed
 * @param {{ruleset: Ruleset, shooter: {name: string, weapons: Named[]}, targets: string[]}} scene
 * @returns {Shot}
 */
export function shotFrom(typed, { ruleset, shooter, targets }) {
  const options = optionsFrom(typed, ruleset.fields.options, { of: ruleset.label, targets, besides: ["weapon"] });
  return { weapon: weaponOf(shooter, typed.get("weapon")).id, targets, options };
}

/**
 * The values that differ from their defaults.
 * @param {Typed} typed
 * @param {Field[]} described
 * @param {{of: string, targets?: string[], besides?: string[]}} context What they are options `of`, and other names that may be typed.
 */
export function optionsFrom(typed, described, { of, targets = [], besides = [] }) {
  const fields = described.filter((field) => !field.derived);
  /** @type {Record<string, unknown>} */
  const options = {};
  for (const [name, text] of typed) {
    if (besides.includes(name)) continue;
    const field = fields.find((each) => each.name === name);
    if (!field) throw mistyped(`${quoted(name)} is not an option in ${of}. Use any of: ${[...besides, ...fields.map((each) => each.name)].join(", ")}.`);
    // A macro asks all its questions, so an answer left empty or at its default is no choice of the player's.
    const value = isEmpty(field, text) ? field.default : valueOf(field, text, targets);
    if (value !== field.default) options[name] = value;
  }
  return options;
}

/** @type {(field: Field, text: string) => boolean} */
const isEmpty = (field, text) =>
  !text || (text === NONE && (field.default === null || field.kind === "choices") && !field.choices?.some(({ value, label }) => [slug(value), slug(label)].includes(slug(NONE))));

/**
 * @param {{name: string, weapons: Named[]}} shooter
 * @param {string} [text]
 */
function weaponOf({ name, weapons }, text) {
  if (!weapons.length) throw mistyped(`${name} has no weapon. The GM can add one in Enfilade's panel.`);
  if (!text && weapons.length === 1) return weapons[0];
  const words = weaponWords(weapons);
  const weapon = words.get(slug(text ?? ""));
  if (weapon) return weapon;
  const cause = text ? `${name} has no weapon called ${quoted(text)}.` : `${name} has several weapons.`;
  throw mistyped(`${cause} Use weapon= with one of: ${[...words.keys()].join(", ")}.`);
}

/**
 * @param {Field} field
 * @param {string} text
 * @param {string[]} targets
 */
function valueOf(field, text, targets) {
  /** @param {string} allowed @returns {never} */
  const refuse = (allowed) => {
    throw mistyped(`${field.name} is ${quoted(text)}, but must be ${allowed}.`);
  };
  /** @param {string} word */
  const choice = (word) => {
    const choices = field.choices ?? [];
    const found =
      choices.find(({ value }) => value === word) ??
      choices.find(({ value, label }) => [slug(value), slug(label)].includes(slug(word)));
    return found?.value ?? refuse(`one of: ${choices.map(({ value }) => value).join(", ")}`);
  };
  /** @param {string} word */
  const number = (word) => {
    const digits = word.replace(/^([+\-−]) ?/, (_, sign) => (sign === "+" ? "" : "-"));
    return /^-?\d{1,15}$/.test(digits) ? Number(digits) : refuse("a whole number");
  };
  const listed = text.split(",").map((word) => word.trim());
  switch (field.kind) {
    case "number":
      return number(text);
    case "numbers":
      return listed.map(number);
    case "flag":
      return FLAGS.get(text.toLowerCase()) ?? refuse("yes or no");
    case "choice":
      return choice(text);
    case "choices":
      return text.split(/[,+]/).map((word) => choice(word.trim()));
    case "targets":
      return listed.map((place) => targets[Number(place) - 1] ?? refuse("targets' places in the command, such as 1,1,2"));
    case "text":
    case "dice":
      return text;
    default:
      return refuse("left out, as chat has no way to write it");
  }
}
