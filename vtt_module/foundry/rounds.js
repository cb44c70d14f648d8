// The combat tracker, in the bridge's terms.

/** @import {Round} from "../core/types.js" */

/** @param {Combatant.Implementation|null|undefined} combatant */
export const tokensOf = (combatant) => (combatant?.token ? [combatant.token.uuid] : []);

/**
 * `game.combat` is only the encounter that this browser is looking at, so this searches them all.
 * @param {string} token
 * @returns {Promise<Round|null>}
 */
export async function roundOf(token) {
  const combat = game.combats.find(({ started, combatants }) => started && combatants.some((combatant) => combatant.token?.uuid === token));
  return combat ? { combat: combat.uuid, number: combat.round, acting: tokensOf(combat.combatant) } : null;
}
