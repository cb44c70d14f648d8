// The module socket, by which players reach the GM's browser. Any browser may hear it, so it carries only what a
// player may see; and any browser may write to it, so only the sender that Foundry's server stamps is believed.

import { isRecord } from "../core/values.js";
import { MODULE } from "./stored.js";

/** @import {Answer, Intent, Refusal} from "../core/types.js" */

/**
 * A `ticket` names one request, however often it is repeated. `heard` promises that a connected GM has it, `excuse` says
 * why this tab cannot help, and `hosting` that a tab has just become the host.
 * @typedef {{kind: "ask", ticket: string, intent: Intent}
 *   | {kind: "heard", ticket: string}
 *   | {kind: "excuse", ticket: string, error: Refusal}
 *   | {kind: "answer", ticket: string, answer: Answer}
 *   | {kind: "hosting"}} Packet
 */

const CHANNEL = `module.${MODULE}`;

/** @param {Packet} packet */
export function emit(packet) {
  game.socket.emit(CHANNEL, packet);
}

/** @type {(listener: (packet: Packet, sender: User.Stored) => void) => () => void} Gives a way to stop listening. */
export function listen(listener) {
  const receive = (/** @type {Packet} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && isRecord(packet)) listener(packet, sender);
  };
  game.socket.on(CHANNEL, receive);
  return () => game.socket.off(CHANNEL, receive);
}
