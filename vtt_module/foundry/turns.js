// Ends turns at the bridge as the tracker moves on. Every GM tab reports a turn under one id, so it ends once whichever
// of them is the host. One that ends while the bridge is away is kept until it is back.

import { oneAtATime } from "../ui/asking.js";
import { ask } from "./ask.js";
import { session } from "./session.js";
import { hasSheets } from "./sheets/index.js";
import { notify } from "./text.js";
import { tokensOf } from "./tokens.js";

/** @type {import("../core/types.js").Intent[]} */
const unsent = [];

const send = oneAtATime(async () => {
  while (unsent.length > 0 && session.connection?.joined) {
    const answer = await ask(unsent[0]);
    if (!answer.ok && !session.connection.joined) return;
    if (!answer.ok) notify("warn", answer.error.message);
    unsent.shift();
  }
});

/** @type {(combat: Combat.Implementation, ended: Combat.HistoryData, ends: "turn"|"round"|"combat") => void} */
function end(combat, { round: number, combatantId }, ends) {
  if (!number || !session.status || !hasSheets(combat)) return;
  const round = { combat: combat.uuid, number, acting: tokensOf(combat.combatants.get(combatantId ?? "")) };
  const combatants = combat.combatants.map(tokensOf).flat();
  unsent.push({ id: [combat.id, number, combatantId, ends].join("-"), do: "end_turn", round, ends, combatants });
  send();
}

export function followTurns() {
  session.on("status", send);
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const rounds = (current.round ?? 0) - (prior.round ?? 0);
    const movedOn = (current.turn ?? 0) > (prior.turn ?? 0) && current.combatantId !== prior.combatantId;
    if (rounds > 0) end(combat, prior, "round");
    else if (rounds === 0 && movedOn) end(combat, prior, "turn");
  });
  Hooks.on("deleteCombat", (combat) => end(combat, combat.current, "combat"));
}
