// Tells the bridge of each turn and round that ends in Roll20's tracker.

import { refusedAs, Refused } from "../core/refused.js";
import { noticeToGm } from "./chat/text.js";

/** @import { HostSession } from "./session.js" */
/** @import { Combat, Progress } from "./tracker.js" */

/**
 * The combat is stored last. If the tab closes first, the endings are found again, and their ids make them harmless.
 * @param {HostSession} session
 * @param {(combat: Combat|null) => Progress} step
 */
export async function advanceCombat(session, step) {
  const before = (await session.store.load()).combat;
  const { combat, endings } = step(before);
  if (JSON.stringify(combat) === JSON.stringify(before)) return;
  const refusals = [];
  for (const ending of endings.filter(({ combatants }) => combatants.length)) {
    try {
      await session.askOrThrow({ do: "end_turn", ...ending });
      // Roll20 shows no round number, so the GM is told how it is being counted.
      const ended = ending.ends === "combat" ? "The combat" : `Round ${ending.round.number}`;
      if (ending.ends !== "turn") await session.store.postOnce(ending.id, [noticeToGm("Tracker", `${ended} has ended.`)]);
    } catch (error) {
      if (!(error instanceof Refused) || refusedAs(error, "unavailable", "late")) throw error;
      refusals.push(error);
    }
  }
  await session.store.update(() => ({ combat }));
  if (refusals.length) throw refusals[0];
}
