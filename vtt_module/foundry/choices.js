// What this browser last chose for each token: the weapon, and that weapon's options.

import { readSetting, writeSetting } from "./stored.js";

/** @import {Ruleset, Sheet, Weapon} from "../core/types.js" */
/** @typedef {{token: string, weapon: string, options: Record<string, any>}} Choice */

const KEPT = 100;

/** @returns {Choice[]} Latest first. */
const stored = () => readSetting("choices")?.choices ?? [];

/**
 * @param {Sheet} sheet
 * @param {string} weapon
 */
export const lastChoices = (sheet, weapon) => stored().find((choice) => choice.token === sheet.id && choice.weapon === weapon)?.options ?? {};

/**
 * @param {Sheet} sheet
 * @param {string} weapon
 * @param {{ruleset: Ruleset, options: Record<string, any>}} [dialog] Left out after a macro's shot, which chose nothing.
 */
export async function remember(sheet, weapon, dialog) {
  // A list of targets means nothing at the next shot.
  const lasting = dialog?.ruleset.fields.options.filter(({ kind }) => kind !== "targets").map(({ name }) => [name, dialog.options[name]]);
  const options = lasting ? Object.fromEntries(lasting) : lastChoices(sheet, weapon);
  const others = stored().filter((choice) => choice.token !== sheet.id || choice.weapon !== weapon);
  await writeSetting("choices", { choices: [{ token: sheet.id, weapon, options }, ...others].slice(0, KEPT) });
}

/** @type {(sheet: Sheet, among: Weapon[]) => Weapon|undefined} */
export function lastFired(sheet, among) {
  return stored().flatMap(({ token, weapon }) => among.filter(({ id }) => token === sheet.id && id === weapon))[0];
}
