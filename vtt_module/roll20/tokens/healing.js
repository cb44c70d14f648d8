// Healing a token from 0 on its bar takes off its Down marker. The page has no signal that we can rely on for that, so the
// marked tokens are looked at again and again.

import { attempt } from "../../core/values.js";
import { markerTable, updatedMarkers } from "./display.js";
import { sheetFrom } from "./sheets.js";

/** @import { Token, Update } from "../page/agent.js" */
/** @import { Game } from "./sheets.js" */

export const DOWN_MARKER = /** @type {string} */ (markerTable([]).get("down"));

/**
 * @param {Token[]} marked
 * @param {Game} game
 * @param {string[]} before The last look's `emptied`.
 * @returns {{emptied: string[], healed: [string, Update][]}} The tokens that are at 0, and those that have left it.
 */
export function lookForHealing(marked, game, before) {
  const hitPoints = (/** @type {Token} */ token) => attempt(() => sheetFrom(token, game).fields.hp);
  const healed = marked.filter((token) => before.includes(token.id) && hitPoints(token) > 0);
  return {
    emptied: marked.filter((token) => hitPoints(token) === 0).map(({ id }) => id),
    healed: healed.map(({ id, gmnotes, markers }) => [id, { gmnotes, markers: updatedMarkers(markers, markerTable([]), ["down"]), bars: {} }]),
  };
}
