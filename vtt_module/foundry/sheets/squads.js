// Each token of a squad, its leader too, holds the leader's UUID.

import { flag, readFlag } from "../stored.js";
import { tokenAt } from "../tokens.js";

/** @import {TokenDoc} from "../tokens.js" */

/**
 * @param {TokenDoc} token
 * @returns {TokenDoc|null} Null if it has none, or the leader has left its scene.
 */
export function leaderOf(token) {
  const leader = tokenAt(readFlag(token, "squad")?.leader ?? "");
  return leader?.parent === token.parent ? leader : null;
}

/** @param {TokenDoc} leader */
export const squadOf = (leader) => leader.parent?.tokens.filter((token) => leaderOf(token) === leader) ?? [];

/**
 * @param {TokenDoc[]} squad
 * @param {TokenDoc|null} leader
 */
export async function setLeader(squad, leader) {
  for (const token of squad) await token.update(flag("squad", leader && { leader: leader.uuid }));
}
