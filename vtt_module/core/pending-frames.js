import { Refused } from "./refused.js";
import { say } from "./words.js";

/** @import {Frame} from "./types.js" */
/** @typedef {{frame: Frame, resend: boolean, answer: Promise<unknown>, resolve: (result: unknown) => void}} Pending */

/** After this long a frame is not sent again: a shot must not go off when the table has moved on. */
export const GIVE_UP_MS = 30_000;

/**
 * The id of the event that completes a command: a declaration makes one event for each weapon.
 * @param {string} id
 * @param {number} [declared] How many weapons, if it is a declaration.
 */
export const lastEventId = (id, declared) => (declared ? `${id}#${declared}` : id);

/** The frames that wait for the bridge's answer, by id, in the order sent. @extends {Map<string, Pending>} */
export class PendingFrames extends Map {
  /**
   * @param {Frame} frame
   * @param {boolean} resend
   */
  add(frame, resend) {
    /** @type {Pending["resolve"]} */
    let resolve = () => {};
    const timer = setTimeout(() => this.refuse(frame.id, new Refused("late", say("ENFILADE.Host.Late"))), GIVE_UP_MS);
    const answer = new Promise((resolver) => (resolve = resolver)).finally(() => clearTimeout(timer));
    this.set(frame.id, { frame, resend, answer, resolve });
    return answer;
  }

  /**
   * @param {string} id A reply's or an event's.
   * @param {unknown} result
   */
  answer(id, result) {
    const pending = [...this.values()].find(({ frame }) => lastEventId(frame.id, frame.requests?.length) === id);
    pending?.resolve(result);
    this.delete(pending?.frame.id);
  }

  /** @type {(id: string, error: Refused) => void} */
  refuse(id, error) {
    this.get(id)?.resolve(Promise.reject(error));
    this.delete(id);
  }

  /** @type {(error: Refused, which?: (pending: Pending) => boolean) => void} */
  refuseAll(error, which = () => true) {
    for (const [id, pending] of this) if (which(pending)) this.refuse(id, error);
  }
}
