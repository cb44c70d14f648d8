import { applyEffects, isStamped } from "../../../../vtt_module/core/effects.js";

/** A tabletop in memory. Hosts that are given the same one share its sheets, chat and cursor, as a GM's tabs do. */
export class MemoryTabletop {
  cursor = null;
  stamps = new Map();
  /** Each card as last shown, by journal and number. */
  cards = new Map();
  warnings = [];
  combat = null;
  /** Descriptions, for the defaults of fields that a sheet leaves out. */
  rulesets = [];

  /** `owners` maps a token to the id of the player who controls it. */
  constructor(sheets, owners = {}) {
    this.sheets = new Map(sheets.map((sheet) => [sheet.id, structuredClone(sheet)]));
    this.owners = owners;
  }

  weapon(token) {
    return this.sheets.get(token).weapons[0];
  }

  async loadCursor() {
    return this.cursor;
  }

  async saveCursor(cursor) {
    this.cursor = cursor;
  }

  async controls(user, token) {
    return this.sheets.has(token) && this.owners[token] === user.id;
  }

  async read(token) {
    return structuredClone(this.sheets.get(token)) ?? null;
  }

  async write(token, effects, stamp) {
    const sheet = this.sheets.get(token);
    if (!sheet || isStamped(this.stamps.get(token), stamp)) return;
    const ruleset = this.rulesets.find(({ name }) => name === sheet.ruleset);
    this.sheets.set(token, applyEffects(sheet, effects, ruleset));
    this.stamps.set(token, stamp);
  }

  async show(card) {
    this.cards.set(`${card.journal}/${card.card}`, card);
  }

  async round() {
    return this.combat;
  }

  warn(message) {
    this.warnings.push(message);
  }
}
