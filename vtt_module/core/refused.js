import { say } from "./words.js";

/** @import {Answer, Refusal} from "./types.js" */

/**
 * A "no" in words meant for whoever asked. The codes are the bridge's, and one more: `late` means that nobody knows yet
 * whether the click has landed, so only the same id may safely be sent again.
 */
export class Refused extends Error {
  /** The path of the value at fault, for a form to point at. @type {string|undefined} */
  field;

  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [forPlayers] Said to a player instead, if the message may quote a sheet that is not theirs.
   */
  constructor(code, message, forPlayers) {
    super(message);
    this.name = "Refused";
    this.code = code;
    this.forPlayers = forPlayers;
  }

  /** @returns {Refusal} */
  toJSON() {
    return { code: this.code, message: this.message, ...(this.field && { field: this.field }) };
  }
}

/** A refusal that came as data, in the words meant for a screen. @param {Refusal} refusal */
export const refusedFrom = ({ code, message, shown, field }) => Object.assign(new Refused(code, shown ?? message), { field });

/** A refusal of something that was typed or stored. @param {string} message */
export const invalid = (message) => new Refused("invalid_request", message);

export const bridgeDown = () => new Refused("unavailable", say("ENFILADE.Host.Down"));

/**
 * @param {unknown} error
 * @param {...string} codes
 * @returns {boolean} Whether the error is a refusal with one of these codes.
 */
export const refusedAs = (error, ...codes) => error instanceof Refused && codes.includes(error.code);

/** @param {unknown} error Whatever was thrown. */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Answer} answer Gives its result, or throws its refusal. */
export function resultOf(answer) {
  if (answer.ok) return answer.result;
  throw refusedFrom(answer.error);
}
