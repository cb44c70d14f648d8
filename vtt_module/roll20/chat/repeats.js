// A player's browser has no extension, so a double click on a macro can only be known by when its messages were sent.

/** A Firebase push id opens with the time on its sender's clock, in eight of these digits. */
const DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
/** The lines of one macro follow each other more closely than a finger can. */
const ONE_PRESS_MS = 80;
const DOUBLE_CLICK_MS = 450;

/** When a message was sent, by its sender's clock. @param {string} id */
export const sentAt = (id) => [...id.slice(0, 8)].reduce((time, digit) => time * DIGITS.length + DIGITS.indexOf(digit), 0);

export class Repeats {
  /** When each command was last sent, and last counted. @type {Map<string, {sent: number, counted: number}>} */
  #latest = new Map();

  /**
   * Whether a message is the second half of a double click. Every tab finds the same.
   * @param {{id: string, text: string, byline: object}} message Each in the order of the log.
   */
  isRepeat({ id, text, byline }) {
    const sent = sentAt(id);
    const key = JSON.stringify([byline, text]);
    const last = this.#latest.get(key) ?? { sent: 0, counted: 0 };
    const samePress = Math.abs(sent - last.sent) < ONE_PRESS_MS;
    const repeat = samePress ? last.sent !== last.counted : Math.abs(sent - last.counted) < DOUBLE_CLICK_MS;
    this.#latest.set(key, { sent, counted: repeat ? last.counted : sent });
    return repeat;
  }
}
