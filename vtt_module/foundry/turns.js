// Ends turns at the bridge as the tracker moves on. Every GM tab reports a turn under one id, so it ends once whichever
// of them is the host. One that ends while the bridge is away is kept until it is back.

import { newId } from "../core/values.js";
import { askOrThrow, oneAtATime } from "../ui/asking.js";
import { ask } from "./ask.js";
import { session } from "./session.js";
import { hasSheets } from "./sheets/index.js";
import { notify, text } from "./text.js";
import { tokensOf } from "./tokens.js";
import { applyAll, unapplied } from "./ui/apply-all.js";

/** @typedef {Extract<import("../core/types.js").Intent, {do: "end_turn"}>} Ending */

/** @type {Ending[]} */
const unsent = [];

const send = oneAtATime(async () => {
  while (unsent.length > 0 && session.connection?.joined) {
    const answer = await ask(unsent[0]);
    if (!answer.ok && !session.connection.joined) return;
    if (!answer.ok) notify("warn", answer.error.message);
    unsent.shift();
  }
});

/** @type {(combat: Combat.Implementation, ended: Combat.HistoryData, ends: Ending["ends"]) => Ending} */
function ending(combat, { round: number, combatantId }, ends) {
  const round = { combat: combat.uuid, number: number ?? 0, acting: tokensOf(combat.combatants.get(combatantId ?? "")) };
  return { id: [combat.id, number, combatantId, ends].join("-"), do: "end_turn", round, ends, combatants: combat.combatants.map(tokensOf).flat() };
}

/** @type {(...given: Parameters<typeof ending>) => void} */
function end(combat, ended, ends) {
  if (!ended.round || !session.status || !hasSheets(combat)) return;
  unsent.push(ending(combat, ended, ends));
  send();
}

/** Its rolls are for the damage that has landed, so the GM is first asked about any that has not. @param {Combat.Implementation} combat */
export async function endPhase(combat) {
  if (unapplied().length > 0 && !(await applyAll(text("Phase.Confirm")))) return;
  await askOrThrow(ask, { ...ending(combat, combat.current, "phase"), id: newId() });
  notify("info", text("Phase.Ended"));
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
