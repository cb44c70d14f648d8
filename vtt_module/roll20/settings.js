// What the panel keeps for a game, in this browser.

import { invalid } from "../core/refused.js";

/** @import { Picked } from "./import/layouts.js" */
/** @import { Bars } from "./tokens/notes.js" */
/** @typedef {{version: number, token: string|null, bars: Bars, layouts?: Record<string, Picked>}} GameSettings `layouts` are by ruleset. */

const VERSION = 1;

/** The game's table on the bridge. @param {string} game */
export const tableOf = (game) => `roll20-${game}`;

/** The bridge that served this copy of the extension, which is the only one that it may talk to. */
export const bridgeAddress = () => String(chrome.runtime.getManifest().host_permissions[0]).replace(/\/\*$/, "");

/**
 * Refuses what a later release stored, so that it is left untouched.
 * @param {{version: number}} stored
 * @param {number} known
 * @param {string} what
 */
export function checkVersion({ version }, known, what) {
  if (version > known) throw invalid(`${what} is of version ${version}, and this extension reads up to ${known}: update the extension.`);
}

/**
 * @param {string} game
 * @returns {Promise<GameSettings>}
 */
export async function loadSettings(game) {
  /** @type {Record<string, GameSettings|undefined>} */
  const { [`settings:${game}`]: stored } = await chrome.storage.local.get(`settings:${game}`);
  if (stored) checkVersion(stored, VERSION, "Enfilade's pairing for this game");
  return stored ?? { version: VERSION, token: null, bars: { hp: 1, ammo: 2 } };
}

/**
 * @param {string} game
 * @param {Partial<GameSettings>} changes
 */
export async function saveSettings(game, changes) {
  await chrome.storage.local.set({ [`settings:${game}`]: { ...(await loadSettings(game)), ...changes } });
}
