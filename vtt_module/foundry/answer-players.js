// The GM's end of the module socket.

import { emit, listen } from "./channel.js";
import { session } from "./session.js";
import { refusal } from "./text.js";

/** @import {Answer, Intent} from "../core/types.js" */

const REMEMBERED = 200;

/** Recent answers, so that a repeat which crosses its answer is not tried afresh. @type {Map<string, Promise<Answer>>} */
const answers = new Map();

/**
 * @param {string} ticket
 * @param {Intent} intent
 * @param {User.Stored} sender
 */
async function respond(ticket, intent, sender) {
  const { connection, host } = session;
  const excuse = (/** @type {string} */ key) => emit({ kind: "excuse", ticket, error: refusal("unavailable", key).toJSON() });
  if (!connection || !host) return excuse("Ask.GMUnpaired");
  try {
    await connection.ready();
  } catch {
    return excuse("Ask.GMDown");
  }
  emit({ kind: "heard", ticket });
  if (connection.status.state !== "host") return;

  const key = `${sender.id}:${ticket}`;
  // Everyone can hear the answer, so even a GM who asks this way is answered as a player.
  const user = { id: sender.id, name: sender.name, gm: false };
  const answer = answers.get(key) ?? host.handle(intent, user);
  answers.set(key, answer);
  for (const old of [...answers.keys()].slice(0, -REMEMBERED)) answers.delete(old);
  emit({ kind: "answer", ticket, answer: await answer });
}

export function answerPlayers() {
  listen((packet, sender) => {
    if (packet.kind === "ask") respond(packet.ticket, packet.intent, sender);
  });
  session.on("status", (status) => status?.state === "host" && emit({ kind: "hosting" }));
}
