// What this browser last chose for each token: the weapon, and that weapon's options.

import { modeField } from "../ui/mode-picker.js";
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

/**
 * The weapon that a click must mean: the only one that could serve, or of several the last fired.
 * @param {Sheet} sheet
 * @param {Ruleset} ruleset
 * @param {string} [mode]
 * @returns {Weapon|undefined}
 */
export function likelyWeapon(sheet, ruleset, mode) {
  const automatic = sheet.weapons.filter((weapon) => weapon.automatic && weapon.automatic !== "none");
  const rapid = mode !== undefined && mode !== modeField(ruleset)?.default;
  const able = rapid && automatic.length > 0 ? automatic : sheet.weapons;
  if (able.length === 1) return able[0];
  const last = stored().find(({ token, weapon }) => token === sheet.id && able.some(({ id }) => id === weapon));
  return able.find(({ id }) => id === last?.weapon);
}
