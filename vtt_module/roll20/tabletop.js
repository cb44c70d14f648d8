// Roll20, as core's host sees it.

import { Refused } from "../core/refused.js";
import { linesFor, owed } from "./chat/cards.js";
import { post } from "./chat/post.js";
import { isAmong, ownersAmong } from "./chat/speaker.js";
import { noticeToGm } from "./chat/text.js";
import { call, checkPage, findToken } from "./page/client.js";
import { barsLeftAlone, barsOf } from "./tokens/bars.js";
import { unseenMarkers } from "./tokens/display.js";
import { barsMoved, linkedToken, rulesetOf, sheetFrom, sheetIds, tokensOfSheet, updateForEffects } from "./tokens/sheets.js";
import { roundOf } from "./tracker.js";

/** @import { Tabletop } from "../core/types.js" */
/** @import { Token } from "./page/agent.js" */
/** @import { GameStore } from "./store.js" */
/** @import { Game } from "./tokens/sheets.js" */

/** The names of the players who control a token. @param {string} id */
const ownersOf = (id) => ownersAmong(call("token", id)?.controlledby ?? [], call("people")).map(({ name }) => name);

/** The warnings about bars that the GM has had since this page loaded. @type {Set<string>} */
const warned = new Set();

/** @param {Token} token */
function newBarWarnings(token) {
  const warnings = barsLeftAlone(token).filter((warning) => !warned.has(warning));
  for (const warning of warnings) warned.add(warning);
  return warnings;
}

/** @type {(store: GameStore, loadGame: () => Promise<Game>) => Tabletop} */
export const roll20Tabletop = (store, loadGame) => ({
  formats: ["roll20"],
  loadCursor: async () => (await store.load()).cursor,
  saveCursor: (cursor) => store.update(() => ({ cursor })),
  controls: async (user, id) => isAmong((await findToken(id))?.controlledby ?? [], user.id),
  playerOwns: async (id) => ownersOf(id).length > 0,
  round: async (id) => roundOf((await store.load()).combat, id),

  async read(id, context) {
    const { role, sheetId } = context;
    const game = await loadGame();
    const count = role === "shooter" ? "ammo" : "hp";
    const token = await linkedToken(id, (found) => [barsOf(found, game)[count]], { game, sheetId });
    if (!token) return null;
    return { ...sheetFrom(token, game, context), id, sheetId: sheetId ?? sheetIds(token, game)[count] };
  },

  async write(id, effects, stamp) {
    const game = await loadGame();
    const [{ sheet: sheetId }] = effects;
    try {
      const token = await linkedToken(id, (found) => barsMoved(updateForEffects(found, game, effects, stamp).update), { game, sheetId });
      if (!token) return { effects, reason: "Its token has been deleted, or is on a page that is not open." };
      const { update, lost } = updateForEffects(token, game, effects, stamp);
      // Roll20 moves the linked bar of the sheet's other tokens. Their notes and markers are for us to keep in step.
      const others = update ? tokensOfSheet(sheetId, game).filter((other) => other.id !== token.id) : [];
      const copies = others.map((other) => updateForEffects(other, game, effects).update);
      if (update) call("save", token.id, update);
      copies.forEach((copy, place) => copy && call("save", others[place].id, { ...copy, bars: {} }));
      const unseen = update?.markers ? unseenMarkers(token, update.markers, call("markers"), game.rulesets) : [];
      const warnings = [...newBarWarnings(token), ...unseen];
      if (warnings.length) post(warnings.map((warning) => noticeToGm("Warning", warning)));
      return { effects: lost };
    } catch (error) {
      // A changed page is worth waiting for. One token's trouble must not hold up the table.
      if (!(error instanceof Refused) || error.code === "unavailable") throw error;
      return { effects, reason: error.message };
    }
  },

  async show(card, event) {
    checkPage();
    const ruleset = rulesetOf(await loadGame(), card.ruleset);
    if (ruleset?.phases) await store.noteUnapplied(card, owed(card).length > 0);
    await store.postOnce(`${card.journal}:${card.seq}`, linesFor(card, event, { ruleset, ownersOf }));
  },

  warn(message, options) {
    // On a changed page the banner is already up. A lasting warning throws instead, so that its write is tried again.
    if (options?.lasting || !call("inspect").missing.length) post([noticeToGm("Warning", message)]);
  },
});
