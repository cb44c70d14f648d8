import { newId } from "./ids.js";
import { Refused } from "./refused.js";
import { say } from "./words.js";

/** @import {Frame} from "./types.js" */

/**
 * @typedef {object} Waiting
 * @property {Frame} frame
 * @property {boolean} resend
 * @property {Promise<unknown>} answer
 * @property {(result: unknown) => void} resolve
 * @property {(error: Refused) => void} reject
 * @property {ReturnType<typeof setTimeout>} timer
 */

/** After this long a frame is not sent again: a shot must not go off when the table has moved on. */
export const GIVE_UP_MS = 30_000;

/**
 * The id of the event that completes a command: a declaration makes one event for each weapon.
 * @param {string} id
 * @param {number} [declared] How many weapons, if it is a declaration.
 */
export const lastEventId = (id, declared) => (declared ? `${id}#${declared}` : id);

/** The frames that wait for the bridge's answer, in the order sent. */
export class PendingFrames {
  /** @type {Map<string, Waiting>} */
  #waiting = new Map();

  /**
   * @param {Frame} frame
   * @param {boolean} resend
   * @returns {{numbered: Frame|null, answer: Promise<unknown>}} The frame with its id; null if that id is already waiting.
   */
  add(frame, resend) {
    const id = frame.id ?? newId();
    const twin = this.#waiting.get(id);
    if (twin) return { numbered: null, answer: twin.answer };

    /** @type {Pick<Waiting, "resolve"|"reject">} */
    const callbacks = { resolve() {}, reject() {} };
    const answer = new Promise((resolve, reject) => Object.assign(callbacks, { resolve, reject }));
    const timer = setTimeout(() => this.refuse(id, new Refused("late", say("ENFILADE.Host.Late"))), GIVE_UP_MS);
    const numbered = { ...frame, id };
    this.#waiting.set(id, { frame: numbered, resend, answer, timer, ...callbacks });
    return { numbered, answer };
  }

  frames() {
    return [...this.#waiting.values()].map(({ frame }) => frame);
  }

  /**
   * @param {string} id A reply's or an event's.
   * @param {unknown} result
   */
  answer(id, result) {
    const frame = this.frames().find((sent) => lastEventId(sent.id, sent.requests?.length) === id);
    if (frame) this.#take(frame.id)?.resolve(result);
  }

  /**
   * @param {string} id
   * @param {Refused} error
   */
  refuse(id, error) {
    this.#take(id)?.reject(error);
  }

  /** @param {Refused} error */
  refuseAll(error) {
    for (const { id } of this.frames()) this.refuse(id, error);
  }

  /** @param {Refused} error */
  refuseLargest(error) {
    const [largest] = this.frames().sort((a, b) => JSON.stringify(b).length - JSON.stringify(a).length);
    if (largest) this.refuse(largest.id, error);
  }

  /** The link is lost: hands back the frames whose senders would rather start again themselves. */
  interrupt() {
    for (const [id, { resend }] of this.#waiting) {
      if (!resend) this.refuse(id, new Refused("interrupted", say("ENFILADE.Host.Late")));
    }
  }

  /** @param {string} id */
  #take(id) {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    clearTimeout(waiting?.timer);
    return waiting;
  }
}
