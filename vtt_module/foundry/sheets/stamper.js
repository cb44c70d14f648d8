import { flag, readFlag } from "../stored.js";

/** @import {Stamp} from "../../core/types.js" */
/** @import {Flagged} from "../stored.js" */

/**
 * Makes each of an event's changes happen once. The stamp goes in the same update as the change, and lists the steps
 * done: one event may change a document several times, or through two tokens that share their actor.
 */
export class Stamper {
  #token;
  #stamp;

  /**
   * @param {string} token
   * @param {Stamp} stamp
   */
  constructor(token, stamp) {
    this.#token = token;
    this.#stamp = stamp;
  }

  /**
   * @param {Flagged} document
   * @param {string} step
   */
  isDone(document, step) {
    const stored = readFlag(document, "stamp");
    if (stored?.journal !== this.#stamp.journal) return false;
    return stored.seq > this.#stamp.seq || this.#stepsDone(document).includes(`${this.#token} ${step}`);
  }

  /**
   * The part of an update that records the step.
   * @param {Flagged} document
   * @param {string} step
   */
  stampFor(document, step) {
    return flag("stamp", { ...this.#stamp, steps: [...this.#stepsDone(document), `${this.#token} ${step}`] });
  }

  /**
   * @param {Flagged} document
   * @param {string} step
   * @param {object} changes
   */
  async update(document, step, changes) {
    if (!this.isDone(document, step)) await document.update({ ...changes, ...this.stampFor(document, step) });
  }

  /**
   * @param {Flagged} document
   * @returns {string[]}
   */
  #stepsDone(document) {
    const stored = readFlag(document, "stamp");
    return stored?.journal === this.#stamp.journal && stored.seq === this.#stamp.seq ? stored.steps : [];
  }
}
