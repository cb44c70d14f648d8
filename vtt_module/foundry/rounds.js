// The combat tracker, in the bridge's terms.

/** @import {Intent, Round} from "../core/types.js" */

/** @param {Combatant.Implementation|null|undefined} combatant */
const tokensOf = (combatant) => (combatant?.token ? [combatant.token.uuid] : []);

/**
 * `game.combat` is only the encounter that this browser is looking at, so this searches them all.
 * @param {string} token
 * @returns {Round|null}
 */
export function roundOf(token) {
  const combat = game.combats.find(
    ({ started, combatants }) => started && combatants.some((combatant) => combatant.token?.uuid === token),
  );
  return combat ? { combat: combat.uuid, number: combat.round, acting: tokensOf(combat.combatant) } : null;
}

/**
 * Tells the bridge whenever a turn, a round or a combat ends. Every GM tab reports it under one id, so it happens once
 * whichever of them is the host.
 * @param {(intent: Intent & {do: "end_turn"}) => void} report
 */
export function watchCombats(report) {
  /**
   * @param {Combat.Implementation} combat
   * @param {Combat.HistoryData} ended
   * @param {"turn"|"round"|"combat"} ends
   */
  function end(combat, { round, combatantId }, ends) {
    if (!round) return;
    report({
      id: [combat.id, round, combatantId, ends].join("-"),
      do: "end_turn",
      round: { combat: combat.uuid, number: round, acting: tokensOf(combat.combatants.get(combatantId ?? "")) },
      ends,
      combatants: [...new Set(combat.combatants.map(tokensOf).flat())],
    });
  }

  Hooks.on("combatTurnChange", (combat, prior, current) => {
    const rounds = (current.round ?? 0) - (prior.round ?? 0);
    const movedOn = (current.turn ?? 0) > (prior.turn ?? 0) && current.combatantId !== prior.combatantId;
    if (rounds > 0) end(combat, prior, "round");
    else if (rounds === 0 && movedOn) end(combat, prior, "turn");
  });
  Hooks.on("deleteCombat", (combat) => end(combat, combat.current, "combat"));
}
