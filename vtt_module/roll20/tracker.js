// Roll20's turn tracker is a list that rotates, with no round number. A round ends when the turn comes back to
// someone who has had theirs.

import { Refused } from "../core/refused.js";

/** @import { Round } from "../core/types.js" */

/**
 * One line of the tracker. Its `key` is a token's id, or a custom item's name.
 * @typedef {{key: string, token: boolean, value: number}} Turn
 */
/**
 * @typedef {object} Combat
 * @property {string} id
 * @property {number} number
 * @property {Turn[]} order The tracker as last seen, with the current turn first.
 * @property {string[]} gone Who has had a turn this round.
 * @property {number} behind How many turns the GM has stepped back. Stepping over them again ends nothing.
 */
/** @typedef {{id: string, round: Round, ends: "turn"|"phase"|"round"|"combat", combatants: string[]}} Ending */
/** @typedef {{combat: Combat|null, endings: Ending[]}} Progress */

/** @param {Turn[]} order */
const tokensIn = (order) => [...new Set(order.filter((turn) => turn.token).map((turn) => turn.key))];

/** @param {Combat} combat @returns {Round} */
const currentRound = ({ id, number, order }) => ({ combat: id, number, acting: tokensIn(order.slice(0, 1)) });

/**
 * @param {Combat|null} combat
 * @param {string} token
 */
export const roundOf = (combat, token) => (combat && tokensIn(combat.order).includes(token) ? currentRound(combat) : null);

/**
 * @param {Combat} combat
 * @param {Ending["ends"]} ends
 * @returns {Ending}
 */
export const ending = (combat, ends) => ({
  id: [combat.id, combat.number, combat.gone.length, ends].join(":"),
  round: currentRound(combat),
  ends,
  combatants: tokensIn(combat.order),
});

/** @param {string} what */
export const noCombat = (what) => new Refused("conflict", `There is no ${what} to end. Open the turn tracker and add the tokens to it.`);

/**
 * Ends the round where it stands.
 * @param {Combat|null} combat
 * @returns {Progress & {combat: Combat}}
 */
export function endRound(combat) {
  if (!combat) throw noCombat("round");
  return { combat: { ...combat, number: combat.number + 1, gone: [], behind: 0 }, endings: [ending(combat, "round")] };
}

/**
 * What has ended, now that the tracker reads `order`.
 * @param {Combat|null} combat
 * @param {Turn[]} order Empty while the tracker is closed.
 * @param {() => string} newId
 * @returns {Progress}
 */
export function follow(combat, order, newId) {
  if (!order.length) return { combat: null, endings: combat ? [ending(combat, "combat")] : [] };
  if (!combat) return { combat: { id: newId(), number: 1, order, gone: [], behind: 0 }, endings: [] };
  // The tracker drops deleted tokens, perhaps in the save that ends a turn. Whoever was acting still has a turn to end.
  const before = combat.order.filter(({ key }, place) => place === 0 || order.some((turn) => turn.key === key));
  const steps = isFirstSort(combat, order) ? 0 : rotation(before, order);
  if (steps > 1 && steps === order.length - 1)
    return { combat: { ...combat, order, behind: combat.behind + 1 }, endings: [] };

  const endings = [];
  const nextOrders = isSame(before.slice(1), order)
    ? [order]
    : Array.from({ length: steps }, (_, step) => rotated(before, step + 1));
  let now = { ...combat, order: before };
  for (const next of nextOrders) {
    const passed = passTurn(now, next);
    endings.push(...passed.endings);
    now = { ...passed.combat, order: next };
  }
  return { combat: { ...now, order }, endings };
}

/**
 * @param {Combat} combat
 * @param {Turn[]} next
 * @returns {Progress & {combat: Combat}}
 */
function passTurn(combat, next) {
  if (combat.behind) return { combat: { ...combat, behind: combat.behind - 1 }, endings: [] };
  const gone = [...combat.gone, combat.order[0].key];
  const { key } = next[0];
  // A token may be listed more than once.
  const turnsLeft = next.filter((turn) => turn.key === key).length - gone.filter((each) => each === key).length;
  return turnsLeft > 0 ? { combat: { ...combat, gone }, endings: [ending(combat, "turn")] } : endRound(combat);
}

/** @param {Turn[]} order @param {number} steps */
const rotated = (order, steps) => [...order.slice(steps), ...order.slice(0, steps)];

/** @param {Turn[]} one @param {Turn[]} other */
const isSame = (one, other) => one.length === other.length && one.every((turn, place) => turn.key === other[place].key);

/**
 * By how many turns the list has moved on; 0 if it was changed in some other way.
 * @param {Turn[]} before
 * @param {Turn[]} after
 */
const rotation = (before, after) =>
  Math.max(0, before.findIndex((_, steps) => isSame(rotated(before, steps), after)));

/** @param {Turn[]} order */
const isSorted = (order) => order.every((turn, place) => place === 0 || order[place - 1].value >= turn.value);

/** Sorting by initiative before the first turn can look just like a turn passing. @param {Combat} combat @param {Turn[]} order */
const isFirstSort = (combat, order) =>
  combat.number === 1 && !combat.gone.length && !isSorted(combat.order) && isSorted(order);
