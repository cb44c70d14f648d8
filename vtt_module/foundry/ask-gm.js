// A player's end of the module socket. An intent is sent again, with the same id, until some host answers it.

import { newId } from "../core/values.js";
import { emit, listen } from "./channel.js";
import { notify, refusal, text } from "./text.js";

/** @import {Answer, Ask} from "../core/types.js" */

const REPEAT_MS = 4_000;
/** Long enough for a GM to reload a large world. */
const GIVE_UP_MS = 60_000;
/** When every GM has made an excuse, one of them may still have another tab that is connected. */
const OTHER_TABS_MS = 750;

const otherGMs = () => game.users.filter((user) => user.isGM && user.active && user !== game.user);

/** @type {(code: string, key: string) => Answer} */
const failure = (code, key) => ({ ok: false, error: refusal(code, key).toJSON() });

/** @type {Ask} */
export async function askGM(intent) {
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
