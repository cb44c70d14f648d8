import { flag, readFlag } from "../stored.js";

/** @import {Effect, Stamp} from "../../core/types.js" */
/** @import {Flagged} from "../stored.js" */

/**
 * Makes each of an event's changes happen once. The stamp goes in the same update as the change, and lists the steps
 * done: one event may change a document several times.
 */
export class Stamper {
  /** Effects whose update Foundry dropped, as it does when another module vetoes it. @type {Effect[]} */
  rejected = [];

  /**
   * @param {string} token An event that names no sheets may reach one actor through two tokens, so a step names its token.
   * @param {Stamp} stamp
   */
  constructor(token, stamp) {
    this.token = token;
    this.stamp = stamp;
  }

  /** @type {(document: Flagged, step: string) => boolean} */
  isDone(document, step) {
    const stored = readFlag(document, "stamp");
    if (stored?.journal !== this.stamp.journal || stored.seq < this.stamp.seq) return false;
    return stored.seq > this.stamp.seq || stored.steps.includes(`${this.token} ${step}`);
  }

  /** The part of an update that records the step. @type {(document: Flagged, step: string) => object} */
  stampFor(document, step) {
    const stored = readFlag(document, "stamp");
    const done = stored?.journal === this.stamp.journal && stored.seq === this.stamp.seq ? stored.steps : [];
    return flag("stamp", { ...this.stamp, steps: [...done, `${this.token} ${step}`] });
  }

  /** @type {(document: Flagged, step: string, changes: object, effects?: Effect[]) => Promise<void>} */
  async update(document, step, changes, effects = []) {
    if (this.isDone(document, step)) return;
    const updated = await document.update({ ...changes, ...this.stampFor(document, step) });
    if (!updated && !this.isDone(document, step)) this.rejected.push(...effects);
  }
}
