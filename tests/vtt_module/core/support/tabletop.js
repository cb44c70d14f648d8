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

  async playerOwns(token) {
    return Boolean(this.owners[token]);
  }

  /** A token with a `sheetId` keeps its sheet under that id, so several may share one and it outlives them. */
  #keyOf(token, sheetId) {
    return sheetId ?? this.sheets.get(token)?.sheetId ?? token;
  }

  async read(token, { sheetId } = {}) {
    const sheet = this.sheets.get(this.#keyOf(token, sheetId));
    return sheet ? structuredClone({ ...sheet, id: token }) : null;
  }

  async write(token, effects, stamp) {
    const key = this.#keyOf(token, effects[0].sheet);
    const sheet = this.sheets.get(key);
    if (!sheet) return { effects };
    const ruleset = this.rulesets.find(({ name }) => name === sheet.ruleset);
    const { after, lost } = applyEffects(sheet, effects, ruleset);
    if (!isStamped(this.stamps.get(key), stamp)) {
      this.sheets.set(key, { ...after, id: key });
      this.stamps.set(key, stamp);
    }
    return { effects: lost };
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
