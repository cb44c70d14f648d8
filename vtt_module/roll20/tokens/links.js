// Bars that are linked to a character's attributes. Tokens whose bars link to one attribute share that count's history.

import { invalid } from "../../core/refused.js";
import { attempt } from "../../core/values.js";
import { call, findToken } from "../page/client.js";
import { hasHitPoints } from "./display.js";
import { readNote } from "./notes.js";
import { rulesetOf, sheetFrom } from "./sheets.js";

/** @import { Token } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */
/** @import { Game } from "./sheets.js" */

/**
 * The attributes behind a token's bars. Either bar may be linked without the other, so a token is one sheet when it fires
 * and another when it is shot at. A 'Mech has no hit points and shares nothing: its bars only total what its notes hold.
 * @param {Token} token
 * @param {Game} game
 * @returns {{hp?: string, ammo?: string}}
 */
export function sheetIds(token, game) {
  const { bars = game.bars, profile } = readNote(token);
  if (!hasHitPoints(rulesetOf(game, profile?.ruleset)?.gauges)) return {};
  return Object.fromEntries(Object.entries(bars).map(([count, bar]) => [count, bar ? token.bars[bar].link : undefined]));
}

/**
 * The tokens that share a sheet, on the pages that have been opened. Those that cannot be read are left out.
 * @param {string|undefined} sheetId
 * @param {Game} game
 */
export const tokensOfSheet = (sheetId, game) =>
  (sheetId ? call("linkedTo", sheetId) : []).filter((token) =>
    attempt(() => sheetFrom(token, game) && Object.values(sheetIds(token, game)).some((id) => id === sheetId)),
  );

/**
 * A token with the attributes behind its bars loaded, or a refusal: moving its bar without them would leave the sheet behind.
 * @param {string} id
 * @param {Game} game
 * @param {string} [sheetId] If the token has gone, another of this sheet's stands in.
 * @param {Bars} [bars] In place of those that it was saved with.
 * @returns {Promise<Token|null>}
 */
export async function linkedToken(id, game, sheetId, bars) {
  const unloaded = (/** @type {Token} */ token) =>
    Object.values(bars ?? readNote(token).bars ?? game.bars).find((bar) => bar && token.bars[bar].unloaded);
  const token = await findToken(id, (found) => !unloaded(found));
  if (!token) {
    const [other] = tokensOfSheet(sheetId, game);
    return other ? linkedToken(other.id, game) : null;
  }
  if (!unloaded(token)) return token;
  const cause = `Bar ${unloaded(token)} of ${token.name} is linked to a sheet attribute that Enfilade cannot find.`;
  throw invalid(`${cause} The GM can give that attribute a value on the sheet, or unlink the bar.`);
}
