// The panel's line to a Roll20 tab. The extension may not read tabs' addresses, so it asks each whether it is a game.

import { resultOf } from "../../core/refused.js";
import { pause } from "../../core/timing.js";

/** @import { Answer, Ask } from "../../core/types.js" */
/** @import { Requests } from "../tab.js" */

const SILENT_MS = 3000;
const CLOSED = { ok: false, error: { code: "unavailable", message: "The game's tab has closed, or is reloading." } };

/** @type {(tab: number, name: keyof Requests, args: unknown[]) => Promise<Answer>} */
const send = async (tab, name, args) => (await chrome.tabs.sendMessage(tab, { name, args }).catch(() => null)) ?? CLOSED;

/** How a shared form reaches the host through a tab. @type {(tab: number) => Ask} */
export const askVia = (tab) => (intent) => send(tab, "ask", [intent]);

/**
 * @template {keyof Requests} Name
 * @param {number} tab
 * @param {Name} name
 * @param {Parameters<Requests[Name]>} args
 * @returns {Promise<Awaited<ReturnType<Requests[Name]>>>}
 */
export const request = (tab, name, ...args) => send(tab, name, args).then(resultOf);

/** The game in front, or else the one that was last looked at. A GM's tab comes before any player's. */
export async function findGameTab() {
  const tabs = (await chrome.tabs.query({})).sort((one, other) => (other.lastAccessed ?? 0) - (one.lastAccessed ?? 0));
  // A tab that Chrome has frozen never answers.
  const silence = pause(SILENT_MS);
  const asked = tabs.map(({ id = 0 }) => ({ id, status: request(id, "status").catch(() => null) }));
  let players;
  for (const { id, status } of asked) {
    const found = await Promise.race([status, silence]);
    if (found && found.state !== "player") return id;
    if (found) players ??= id;
  }
  return players;
}
