// The popup's line to a Roll20 tab. The extension may not read tabs' addresses, so it asks each whether it is a game.

import { Refused } from "../../core/refused.js";
import { pause } from "../pause.js";

/** @import { Answer, Ask } from "../../core/types.js" */
/** @import { Requests } from "../requests.js" */

const SILENT_MS = 3000;

export class GameTab {
  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  /** The game in front, or else the one that was last looked at. */
  static async find() {
    const tabs = (await chrome.tabs.query({})).sort((one, other) => (other.lastAccessed ?? 0) - (one.lastAccessed ?? 0));
    // A tab that Chrome has frozen never answers.
    const silence = pause(SILENT_MS);
    const asked = tabs
      .flatMap(({ id }) => (id === undefined ? [] : new GameTab(id)))
      .map((tab) => ({ tab, status: tab.request("status").catch(() => null) }));
    let players;
    for (const { tab, status } of asked) {
      const found = await Promise.race([status, silence]);
      if (found && found.state !== "player") return tab;
      if (found) players ??= tab;
    }
    return players ?? null;
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Parameters<Requests[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Requests[Name]>>>}
   */
  async request(name, ...args) {
    const answer = await this.#send(name, args);
    if (answer.ok) return answer.result;
    throw new Refused(answer.error.code, answer.error.message);
  }

  /** @type {Ask} */
  ask = (intent) => this.#send("ask", [intent]);

  /**
   * @param {keyof Requests} name
   * @param {unknown[]} args
   * @returns {Promise<Answer>}
   */
  async #send(name, args) {
    const answer = await chrome.tabs.sendMessage(this.id, { name, args }).catch(() => null);
    return answer ?? { ok: false, error: { code: "unavailable", message: "The game's tab has closed, or is reloading." } };
  }
}
