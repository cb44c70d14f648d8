// Which weapon a click means, and what this browser last chose for each token: the weapon, and that weapon's options.

import { fieldsForm, modeField } from "../ui/fields.js";
import { readSetting, writeSetting } from "./stored.js";
import { refusal, text, warnOnFailure } from "./text.js";
import { roundsLeft } from "./ui/badge.js";
import { answerTo } from "./ui/prompt.js";

/** @import {Ruleset, Sheet, Weapon} from "../core/types.js" */
/** @typedef {{token: string, weapon: string, options: Record<string, any>}} Choice */

const CHOICES_KEPT = 100;

/** For the actions that only some weapons need. @type {Record<string, (weapon: Weapon) => boolean>} */
const NEEDS = { reload: ({ loaded, capacity }) => !(loaded >= capacity), clear_jam: ({ jammed }) => jammed };

/** @returns {Choice[]} Latest first. */
const stored = () => readSetting("choices")?.choices ?? [];

/**
 * @param {Sheet} sheet
 * @param {string} weapon
 */
export const lastChoices = (sheet, weapon) => stored().find((choice) => choice.token === sheet.id && choice.weapon === weapon)?.options ?? {};

/**
 * Never rejects, since the shot has been fired by now.
 * @param {Sheet} sheet
 * @param {string} weapon
 * @param {{ruleset: Ruleset, options: Record<string, any>}} [dialog] Left out after a macro's shot, which chose nothing.
 */
export const remember = (sheet, weapon, dialog) => warnOnFailure(() => {
  // A list of targets means nothing at the next shot, and points must not be spent again unasked.
  const lasting = dialog?.ruleset.fields.options.filter(({ kind, once }) => !once && kind !== "targets" && kind !== "numbers").map(({ name }) => [name, dialog.options[name]]);
  const options = lasting ? Object.fromEntries(lasting) : lastChoices(sheet, weapon);
  const others = stored().filter((choice) => choice.token !== sheet.id || choice.weapon !== weapon);
  return writeSetting("choices", { choices: [{ token: sheet.id, weapon, options }, ...others].slice(0, CHOICES_KEPT) });
});

/** @param {Sheet} sheet Gives its weapons as a list shows them. */
export const withRounds = (sheet) => sheet.weapons.map((weapon) => {
  const rounds = roundsLeft(sheet, weapon);
  return rounds ? { ...weapon, name: `${weapon.name} (${rounds})` } : weapon;
});

/** @type {(sheet: Sheet, nameOrId: string) => Weapon} */
export function weaponCalled({ name: owner, weapons }, wanted) {
  const namesakes = weapons.filter(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  const weapon = weapons.find(({ id }) => id === wanted) ?? (namesakes.length === 1 ? namesakes[0] : null);
  if (weapon) return weapon;
  const listed = namesakes.length > 1 ? namesakes.map(({ id }) => id) : weapons.map(({ name }) => name);
  const key = namesakes.length > 1 ? "Attack.TwinWeapons" : "Attack.NoSuchWeapon";
  throw refusal("invalid_request", key, { name: owner, weapon: wanted, weapons: listed.join(", ") });
}

/** The only one that could serve, or of several the last fired. @type {(sheet: Sheet, ruleset: Ruleset, mode?: string) => Weapon|undefined} */
export function likelyWeapon(sheet, ruleset, mode) {
  const automatic = sheet.weapons.filter((weapon) => weapon.automatic && weapon.automatic !== "none");
  const rapid = mode !== undefined && mode !== modeField(ruleset)?.default;
  const able = rapid && automatic.length > 0 ? automatic : sheet.weapons;
  if (able.length === 1) return able[0];
  return stored().flatMap(({ token, weapon }) => able.filter(({ id }) => token === sheet.id && id === weapon))[0];
}

/** The weapon that needs an action. If that is in doubt, it asks. @type {(action: string, whole: Sheet, ruleset: Ruleset) => Promise<Weapon>} */
export async function weaponFor(action, whole, ruleset) {
  const inNeed = Object.hasOwn(NEEDS, action) ? whole.weapons.filter(NEEDS[action]) : [];
  const sheet = inNeed.length > 0 ? { ...whole, weapons: inNeed } : whole;
  const title = ruleset.actions.find(({ name }) => name === action)?.label ?? action;
  const choices = withRounds(sheet).map(({ id, name }) => ({ value: id, label: name }));
  const form = fieldsForm([{ name: "weapon", label: text("Attack.Weapon"), kind: "choice", required: true, choices }], { weapon: choices[0].value });
  return likelyWeapon(sheet, ruleset) ?? answerTo({ title, form, confirm: title, submit: ({ weapon }) => weaponCalled(sheet, weapon) });
}
