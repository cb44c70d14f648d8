// How far the table has got. It is kept on Roll20's campaign, where the GM's other browsers find it, and in this
// browser too, since Roll20 does not promise to keep an attribute that it does not know.

import { same } from "../core/values.js";
import { post } from "./chat/post.js";
import { call } from "./page/client.js";
import { checkVersion } from "./settings.js";

/** @import { CardRef, Stamp } from "../core/types.js" */
/** @import { Combat } from "./tracker.js" */
/**
 * @typedef {object} State
 * @property {number} version
 * @property {number} revision
 * @property {Stamp|null} cursor
 * @property {Combat|null} combat
 * @property {string[]} done The latest cards posted and commands answered.
 * @property {[string, Record<string, unknown>][]} [options] The last options of the tokens that fired most lately.
 * @property {CardRef[]} [unapplied] This phase's cards whose damage is still to be applied.
 */

const VERSION = 1;
const DONE_KEPT = 50;
const TOKENS_KEPT = 40;

/** @type {State} */
const EMPTY = { version: VERSION, revision: 0, cursor: null, combat: null, done: [] };

export class GameStore {
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `memory:${game}`;
  }

  /** @returns {Promise<State>} */
  async load() {
    /** @type {Record<string, State|undefined>} */
    const { [this.#key]: local = EMPTY } = await chrome.storage.local.get(this.#key);
    const shared = call("loadState") ?? EMPTY;
    for (const copy of [local, shared]) checkVersion(copy, VERSION, "Enfilade's record of this game");
    return shared.revision > local.revision ? shared : local;
  }

  /** @param {(now: State) => Partial<State>|null} change */
  async update(change) {
    await navigator.locks.request(`enfilade:${this.#key}`, async () => {
      const now = await this.load();
      const changes = change(now);
      if (!changes) return;
      const next = { ...now, ...changes, revision: now.revision + 1 };
      const stored = chrome.storage.local.set({ [this.#key]: next });
      call("saveState", next);
      await stored;
    });
  }

  /**
   * Changes a token's last options, and gives them.
   * @param {string} token
   * @param {(last: Record<string, unknown>) => Record<string, unknown>} change
   */
  async keepOptions(token, change) {
    /** @type {Record<string, unknown>} */
    let kept = {};
    await this.update(({ options = [] }) => {
      const last = new Map(options).get(token) ?? {};
      kept = change(last);
      return same(kept, last) ? null : { options: [...options.filter(([id]) => id !== token).slice(1 - TOKENS_KEPT), [token, kept]] };
    });
    return kept;
  }

  /** @param {CardRef} card @param {boolean} isUnapplied */
  noteUnapplied({ journal, card }, isUnapplied) {
    return this.update(({ unapplied = [] }) => {
      const others = unapplied.filter((each) => each.journal === journal && each.card !== card);
      return { unapplied: isUnapplied ? [...others, { journal, card }] : others };
    });
  }

  /** @param {string} key */
  async isDone(key) {
    return (await this.load()).done.includes(key);
  }

  /**
   * Posts the lines, unless some tab has already done so under this key.
   * @param {string} key
   * @param {string[]} lines
   */
  postOnce(key, lines) {
    return this.update(({ done }) => {
      if (done.includes(key)) return null;
      post(lines);
      return { done: [...done, key].slice(-DONE_KEPT) };
    });
  }

  /**
   * Lets one of this browser's tabs deal with a command, so that one cannot refuse what another is carrying out.
   * @param {string} id Its chat message's.
   * @param {() => Promise<string[]>} answer
   */
  async answerOnce(id, answer) {
    await navigator.locks.request(`enfilade:${id}`, async () => {
      if (!(await this.isDone(id))) await this.postOnce(id, await answer());
    });
  }
}
