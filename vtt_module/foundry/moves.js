// How far a 'Mech has been moved on the map in this round of its combat. It is measured from where it began, so a drag that
// is taken back counts for nothing. Foundry's own history of a token's moves is no use, since each turn wipes it.

import { attempt } from "../core/values.js";
import { sheetSummary } from "./sheets/index.js";
import { flag, readFlag } from "./stored.js";
import { centreOf, combatOf, measure } from "./tokens.js";

/** @import {TokenDoc} from "./tokens.js" */

/** The sheet action that says a move. */
export const MOVE = "move";

/** Its fields, if it has movement points: a 'Mech that was stored without them plays as it did. @param {TokenDoc} token */
function moverOf(token) {
  const fields = attempt(() => sheetSummary(token))?.fields;
  return fields?.walk == null ? null : fields;
}

/** @param {TokenDoc} token */
function roundOf(token) {
  const combat = combatOf(token.uuid);
  return combat && `${combat.id} ${combat.round}`;
}

/**
 * The hexes that it has moved, unless its move has been said. Null if the map keeps no count for it.
 * @param {TokenDoc} token
 * @param {string} [round] The combat's id and the round's number, if not the present one.
 */
export function hexesUnsaid(token, round = roundOf(token)) {
  const [fields, start, grid] = [round && moverOf(token), attempt(() => readFlag(token, "start")), token.parent?.grid];
  if (!fields || !grid) return null;
  if ((fields.moved ?? "unsaid") !== "unsaid" || start?.round !== round) return 0;
  // While a token is gliding, only its source has where it will stop.
  return measure(grid, centreOf(token, { x: start?.x, y: start?.y }), centreOf(token, token._source)).hexes;
}

export function noteStarts() {
  Hooks.on("preUpdateToken", (token, changes) => {
    const round = ("x" in changes || "y" in changes) && roundOf(token);
    if (!round || !moverOf(token) || readFlag(token, "start")?.round === round) return;
    const { x, y } = token._source;
    for (const [path, value] of Object.entries(flag("start", { round, x, y }))) foundry.utils.setProperty(changes, path, value);
  });
}
