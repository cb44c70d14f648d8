// How the interface reaches the host. A player's browser uses the module socket. Any browser may hear that, so it carries
// only what a player may see; and any may write to it, so only the sender that Foundry's server stamps is believed.

import { isRecord, newId } from "../core/values.js";
import { askOrThrow } from "../ui/asking.js";
import { session } from "./session.js";
import { MODULE } from "./stored.js";
import { notify, refusal, text } from "./text.js";

/** @import {Answer, Ask, Description, Intent, Refusal} from "../core/types.js" */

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
const REPEAT_MS = 4_000;
/** Long enough for a GM to reload a large world. */
const GIVE_UP_MS = 60_000;
/** When every GM has made an excuse, one of them may still have another tab that is connected. */
const OTHER_TABS_MS = 750;
const ANSWERS_KEPT = 200;

/** @type {Ask} */
export async function ask(intent) {
  const answer = await (session.host?.handle(intent, { id: game.user.id, name: game.user.name, gm: true }) ?? askGM(intent));
  // The host's own tab has been warned already.
  if (answer.ok && answer.result.warning && session.status?.state !== "host") notify("warn", answer.result.warning, { lasting: true });
  return answer;
}

/** @type {Description|null} */
let remembered = null;

/** @returns {Promise<Description>} The rulesets and the table's settings, as they are now. */
export const describe = async () => (remembered = await askOrThrow(ask, { do: "describe" }));

/** A ruleset's description, which is asked for only the first time. @param {string} name */
export async function rulesetNamed(name) {
  const within = (/** @type {Description|null} */ description) => description?.rulesets.find((ruleset) => ruleset.name === name);
  const ruleset = within(session.host?.description ?? remembered) ?? within(await describe());
  if (!ruleset) throw refusal("invalid_request", "Sheet.NoRuleset", { ruleset: name });
  return ruleset;
}

/** @param {Packet} packet */
function emit(packet) {
  game.socket.emit(CHANNEL, packet);
}

/** @type {(listener: (packet: Packet, sender: User.Stored) => void) => () => void} Gives a way to stop listening. */
function listen(listener) {
  const receive = (/** @type {Packet} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (sender && isRecord(packet)) listener(packet, sender);
  };
  game.socket.on(CHANNEL, receive);
  return () => game.socket.off(CHANNEL, receive);
}

/** Calls back whenever a GM's tab becomes the host. Gives a way to stop listening. @param {() => void} callback */
export const whenHosted = (callback) => listen(({ kind }, sender) => kind === "hosting" && sender.isGM && callback());

/** @param {() => void} callback */
export function onceHosted(callback) {
  const stopListening = whenHosted(() => {
    stopListening();
    callback();
  });
}

const otherGMs = () => game.users.filter((user) => user.isGM && user.active && user !== game.user);

/** @type {(code: string, key: string) => Answer} */
const failure = (code, key) => ({ ok: false, error: refusal(code, key).toJSON() });

/** A player's end. An intent is sent again, with the same id, until some host answers it. @type {Ask} */
async function askGM(intent) {
  if (otherGMs().length === 0) return failure("unavailable", game.user.isGM ? "Ask.Unpaired" : "Ask.NoGM");
  const ticket = newId();
  const send = () => emit({ kind: "ask", ticket, intent });
  const unable = new Set();
  let [heard, hostChanged] = [false, false];

  return new Promise((resolve) => {
    const repeats = setInterval(send, REPEAT_MS);
    const slow = setTimeout(() => ["act", "declare"].includes(intent.do) && notify("info", text("Ask.Waiting")), REPEAT_MS);
    const deadline = setTimeout(() => finish(failure("late", "Ask.Late")), GIVE_UP_MS);
    const stopListening = listen((packet, sender) => {
      if (!sender.isGM || (packet.kind !== "hosting" && packet.ticket !== ticket)) return;
      if (packet.kind === "heard") heard = true;
      else if (packet.kind === "hosting") {
        hostChanged = true;
        send();
      } else if (packet.kind === "answer") {
        // A new host that has lost the bridge cannot know what the old one did.
        const unsure = hostChanged && !packet.answer.ok && packet.answer.error.code === "unavailable";
        finish(unsure ? failure("late", "Ask.Late") : packet.answer);
      } else if (packet.kind === "excuse") {
        unable.add(sender);
        // Once a GM has heard it, it may have landed, so no excuse can end it.
        if (otherGMs().every((gm) => unable.has(gm))) setTimeout(() => heard || finish({ ok: false, error: packet.error }), OTHER_TABS_MS);
      }
    });

    /** @param {Answer} answer */
    function finish(answer) {
      for (const timer of [repeats, slow, deadline]) clearTimeout(timer);
      stopListening();
      resolve(answer);
    }
    send();
  });
}

/** The GM's end. */
export function answerPlayers() {
  /** Recent answers, so that a repeat which crosses its answer is not tried afresh. @type {Map<string, Promise<Answer>>} */
  const answers = new Map();

  session.on("status", (status) => status?.state === "host" && emit({ kind: "hosting" }));
  listen(async (packet, sender) => {
    if (packet.kind !== "ask") return;
    const { ticket, intent } = packet;
    const { connection, host } = session;
    const excuse = (/** @type {string} */ key) => emit({ kind: "excuse", ticket, error: refusal("unavailable", key).toJSON() });
    if (!connection || !host) return excuse("Ask.GMUnpaired");
    try {
      await connection.ready();
    } catch {
      const { state, error } = connection.status;
      return state === "refused" && error ? emit({ kind: "excuse", ticket, error }) : excuse("Ask.GMDown");
    }
    emit({ kind: "heard", ticket });
    if (connection.status.state !== "host") return;

    const key = `${sender.id}:${ticket}`;
    // Everyone can hear the answer, so even a GM who asks this way is answered as a player.
    const answer = answers.get(key) ?? host.handle(intent, { id: sender.id, name: sender.name, gm: false });
    answers.set(key, answer);
    for (const old of [...answers.keys()].slice(0, -ANSWERS_KEPT)) answers.delete(old);
    emit({ kind: "answer", ticket, answer: await answer });
  });
}
