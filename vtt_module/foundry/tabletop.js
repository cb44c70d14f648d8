// Foundry, as core's host sees it.

import { showCard } from "./chat.js";
import { prepareSheet, readSheet, writeSheet } from "./sheets/index.js";
import { readSetting, writeSetting } from "./stored.js";
import { notify } from "./text.js";
import { combatOf, isPlayers, tokenAt, tokensOf } from "./tokens.js";

/** @import {Ask, Cursor, Ruleset, Tabletop} from "../core/types.js" */

/** @type {(rulesets: () => Ruleset[], ask: Ask) => Tabletop} */
export const foundryTabletop = (rulesets, ask) => ({
  loadCursor: async () => /** @type {Cursor|null} */ (readSetting("cursor")),
  saveCursor: (cursor) => writeSetting("cursor", cursor),
  read: (token, context) => prepareSheet(token, ask, context.sheetId).then(() => readSheet(token, context, rulesets())),
  write: (token, effects, stamp) => prepareSheet(token, ask, effects[0].sheet).then(() => writeSheet(token, effects, stamp, rulesets())),
  show: showCard,
  warn: (message, options) => notify("warn", message, options),

  async round(token) {
    const combat = combatOf(token);
    return combat ? { combat: combat.uuid, number: combat.round, acting: tokensOf(combat.combatant) } : null;
  },

  playerOwns: async (token) => isPlayers(token),

  async controls({ id }, uuid) {
    const [user, token] = [game.users.get(id), tokenAt(uuid)];
    // A token that has gone is nobody's. Reading it will say so, which helps more than "not yours".
    return !token || Boolean(user && token.testUserPermission(user, "OWNER"));
  },
});
