// Roll20, as core's host sees it.

import { unwritable } from "../core/effects.js";
import { Refused } from "../core/refused.js";
import { linesFor } from "./chat/cards.js";
import { post } from "./chat/log.js";
import { isAmong } from "./chat/speaker.js";
import { notice, row, toGm } from "./chat/text.js";
import { call, checkPage, findToken } from "./page/client.js";
import { readNote } from "./tokens/notes.js";
import { adriftBars, rulesetByMarkers, sheetFrom, updateForEffects } from "./tokens/sheets.js";
import { roundOf } from "./tracker.js";

/** @import { Card, Effect, Format, ReadContext, Stamp, TableEvent, Tabletop, User } from "../core/types.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Token } from "./page/agent.js" */
/** @import { Bars } from "./tokens/notes.js" */
/** @import { Game } from "./tokens/sheets.js" */

/**
 * A token with the sheet attributes behind its bars loaded, or a refusal if they cannot be.
 * @param {string} id
 * @param {(token: Token) => Bars} barsOf
 */
export async function linkedToken(id, barsOf) {
  const token = await findToken(id, (found) => !adriftBars(found, barsOf(found)).length);
  const [bar] = token ? adriftBars(token, barsOf(token)) : [];
  if (!token || !bar) return token;
  const cure = "The GM can give that attribute a value on the sheet, or unlink the bar.";
  throw new Refused(
    "invalid_request",
    `Bar ${bar} of ${token.name} is linked to a sheet attribute that Enfilade cannot find. ${cure}`,
  );
}

/** @implements {Tabletop} */
export class Roll20Tabletop {
  /** @type {Format[]} */
  formats = ["roll20"];
  #memory;
  #game;

  /**
   * @param {Memory} memory
   * @param {() => Promise<Game>} game
   */
  constructor(memory, game) {
    this.#memory = memory;
    this.#game = game;
  }

  async loadCursor() {
    return (await this.#memory.recall()).cursor;
  }

  /** @param {Stamp} cursor */
  saveCursor(cursor) {
    return this.#memory.keep({ cursor });
  }

  /** @param {User} user @param {string} id */
  async controls(user, id) {
    return user.gm || isAmong((await findToken(id))?.controlledby ?? [], user.id);
  }

  /** @param {string} id @param {ReadContext} context */
  async read(id, { role, ruleset }) {
    const game = await this.#game();
    const token = await linkedToken(id, (found) => readNote(found).bars ?? game.bars);
    return token && sheetFrom(token, game, role === "combatant" ? rulesetByMarkers(token, game) : ruleset);
  }

  /** @param {string} id @param {Effect[]} effects @param {Stamp} stamp */
  async write(id, effects, stamp) {
    const game = await this.#game();
    try {
      await linkedToken(id, (found) => readNote(found).bars ?? game.bars);
      const token = call("token", id);
      if (!token) throw new Refused("conflict", "A token has been deleted, or is on a page that is not open.");
      const update = updateForEffects(token, game, effects, stamp);
      if (update) call("save", id, update);
      const sheet = sheetFrom(token, game);
      return { effects: unwritable(sheet, effects, game.rulesets.find(({ name }) => name === sheet.ruleset)) };
    } catch (error) {
      // A changed page is worth waiting for. One token's trouble must not hold up the table.
      if (!(error instanceof Refused) || error.code === "unavailable") throw error;
      return { effects, reason: error.message };
    }
  }

  /** @param {Card} card @param {TableEvent} event */
  async show(card, event) {
    checkPage();
    await this.#memory.postOnce(`${card.journal}:${card.seq}`, linesFor(card, event));
  }

  /** @param {string} id */
  async round(id) {
    return roundOf((await this.#memory.recall()).combat, id);
  }

  /** @param {string} message */
  warn(message) {
    // Without a chat box, the banner is already up.
    if (!call("survey").missing.length) post([toGm(notice("Enfilade", row("Warning", message)))]);
  }
}
