// Ends turns at the bridge as the tracker moves on. One that ends while the bridge is away is kept until it is back.

import { ask } from "./ask.js";
import { watchCombats } from "./rounds.js";
import { session } from "./session.js";
import { adapterFor } from "./sheets/index.js";
import { notify } from "./text.js";
import { tokenAt } from "./tokens.js";

/** @type {import("../core/types.js").Intent[]} */
const unsent = [];
let sending = false;

async function send() {
  if (sending) return;
  sending = true;
  while (unsent.length > 0 && session.connection?.joined) {
    const answer = await ask(unsent[0]);
    if (!answer.ok && !session.connection.joined) break;
    if (!answer.ok) notify("warn", answer.error.message);
    unsent.shift();
  }
  sending = false;
}

export function followTurns() {
  session.on("status", send);
  watchCombats((intent) => {
    if (!session.status || !intent.combatants.some((uuid) => adapterFor(tokenAt(uuid)?.actor))) return;
    unsent.push(intent);
    send();
  });
}
