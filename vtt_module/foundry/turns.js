// Ends turns at the bridge as the tracker moves on. Every GM tab reports a turn under one id, so it ends once whichever
// of them is the host. One that ends while the bridge is away is kept until it is back.

import { newId } from "../core/values.js";
import { askOrThrow, explain, oneAtATime } from "../ui/asking.js";
import { ask } from "./ask.js";
import { hexesUnsaid, MOVE } from "./moves.js";
import { session } from "./session.js";
import { likelyMove } from "./sheet-actions.js";
import { hasSheets, sheetSummary } from "./sheets/index.js";
import { notify, text, warnOnFailure } from "./text.js";
import { tokensOf } from "./tokens.js";
import { applyAll, unapplied } from "./ui/apply-all.js";

/** @typedef {Extract<import("../core/types.js").Intent, {do: "end_turn"}>} Ending */

/** @type {(() => Promise<unknown>)[]} */
const unsent = [];

const send = oneAtATime(async () => {
  while (unsent.length > 0 && session.connection?.joined) {
    try {
      await unsent[0]();
    } catch (error) {
      if (!session.connection.joined) return;
      notify("warn", explain(error));
    }
    unsent.shift();
  }
});

/**
 * Says each move that the map shows and nobody has said. Its id is the round's, so one that is undone stays undone.
 * A hidden token's card is secret.
 * @type {(combat: Combat.Implementation, number: number|null) => (() => Promise<unknown>)[]}
 */
function sayingMoves(combat, number) {
  return combat.combatants.contents.flatMap(({ token }) => {
    const hexes = token && hexesUnsaid(token, `${combat.id} ${number}`);
    if (!token || !hexes) return [];
    const intent = { id: [combat.id, number, token.id, MOVE].join("-"), ofTurn: true, action: MOVE, targets: [token.uuid], secret: token.hidden };
    return async () => {
      const options = await likelyMove(token, hexes);
      if (options) await askOrThrow(ask, { ...intent, do: "perform", ruleset: sheetSummary(token)?.ruleset ?? "", options });
    };
  });
}

/** @type {(combat: Combat.Implementation, ended: Combat.HistoryData, ends: Ending["ends"]) => Ending} */
function ending(combat, { round: number, combatantId }, ends) {
  const round = { combat: combat.uuid, number: number ?? 0, acting: tokensOf(combat.combatants.get(combatantId ?? "")) };
  return { id: [combat.id, number, combatantId, ends].join("-"), do: "end_turn", round, ends, combatants: combat.combatants.map(tokensOf).flat() };
}

/** @type {(...given: Parameters<typeof ending>) => void} */
function end(combat, ended, ends) {
  if (!ended.round || !session.status || !hasSheets(combat)) return;
  const intent = ending(combat, ended, ends);
  unsent.push(...(ends === "combat" ? [] : sayingMoves(combat, ended.round)), () => askOrThrow(ask, intent));
  send();
}

/** Its rolls are for the damage that has landed, so the GM is first asked about any that has not. @param {Combat.Implementation} combat */
export async function endPhase(combat) {
  if (unapplied().length > 0 && !(await applyAll(text("Phase.Confirm")))) return;
  for (const say of sayingMoves(combat, combat.round)) await warnOnFailure(say);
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
