// One ruleset's table, as this browser keeps it. Each part is stored by itself, so that a tab that picks a target
// cannot overwrite the ammunition that another tab has just lowered.

import { StoredValue } from "./storage.js";
import { withNewIds, relinked, tokenOf } from "./tokens.js";

/** @import {Card, Profile, Ruleset, Stamp} from "../core/types.js" */
/** @import {Side, Token} from "./tokens.js" */
/** @import {Aims} from "./aim.js" */
/** @typedef {{id: string, number: number, turn: Side}} Combat */
/** What an attack did, for drawing it. @typedef {{spent: number, hits: Record<string, number>}} Tally */
/** `numbers`: the players' card was drawn with targets' numbers showing. @typedef {{card: Card, numbers: boolean} & Tally} Entry */

/** Characters. A browser gives a site about five million, and the desk has every card. */
const LOG_ROOM = 600_000;

export class Scene {
  /** @param {string} table */
  constructor(table) {
    this.table = table;
    /** Null until the scene is first set. */
    this.cast = new StoredValue(`${table}.tokens`, () => /** @type {Token[] | null} */ (null));
    this.combat = new StoredValue(`${table}.combat`, () => /** @type {Combat | null} */ (null));
    this.cursor = new StoredValue(`${table}.cursor`, () => /** @type {Stamp | null} */ (null));
    this.aims = new StoredValue(`${table}.aims`, () => /** @type {Aims} */ ({ shooter: null, of: {} }));
    /** Newest first. */
    this.log = new StoredValue(`${table}.log`, () => /** @type {Entry[]} */ ([]));
    /** What the GM has yet to dismiss, in whichever tab. */
    this.warnings = new StoredValue(`${table}.warnings`, () => /** @type {string[]} */ ([]));
  }

  get tokens() {
    return this.cast.read() ?? [];
  }

  /** @param {string | undefined} id */
  token(id) {
    return this.tokens.find((token) => token.id === id);
  }

  /** Sets out the ruleset's ready scene. @param {Ruleset} ruleset */
  reset(ruleset) {
    this.replace(ruleset.cast.map(({ side, ...sheet }) => tokenOf(sheet, side, ruleset)), null);
  }

  /**
   * @param {Token[]} tokens
   * @param {Combat | null} combat
   */
  replace(tokens, combat) {
    this.cast.write(withNewIds(tokens));
    this.combat.write(combat);
    this.aims.write({ shooter: null, of: {} });
    this.log.write([]);
  }

  /** @param {Token} token */
  add(token) {
    this.cast.write([...this.tokens, token]);
  }

  /**
   * @param {string | undefined} id
   * @param {(token: Token) => Token} change
   */
  change(id, change) {
    this.cast.write(this.tokens.map((token) => (token.id === id ? change(token) : token)));
  }

  /**
   * @param {string | undefined} id
   * @param {(profile: Profile) => Partial<Profile>} change
   */
  changeSheet(id, change) {
    this.change(id, (token) => ({ ...token, profile: { ...token.profile, ...change(token.profile) } }));
  }

  /** @param {string} id */
  remove(id) {
    const others = this.tokens.filter((token) => token.id !== id);
    const unlinked = (/** @type {string} */ linked) => (linked === id ? undefined : linked);
    this.cast.write(others.map((token) => ({ ...token, profile: relinked(token.profile, unlinked) })));
  }

  /**
   * Posts a card, or redraws it where it stands.
   * @param {Card} card
   * @param {boolean} numbers
   * @param {Tally} [tally] Left as it was if not given.
   */
  post(card, numbers, tally) {
    const entries = this.log.read();
    const old = entries.find((entry) => entry.card.card === card.card && entry.card.journal === card.journal);
    if (old && old.card.seq > card.seq) return;
    if (old) Object.assign(old, { card, numbers, ...tally });
    else entries.unshift({ card, numbers, spent: 0, hits: {}, ...tally });

    let room = LOG_ROOM;
    const fits = (/** @type {Entry} */ entry) => (room -= JSON.stringify(entry).length) > 0;
    this.log.write(entries.filter((entry, index) => fits(entry) || index === 0 || entry.card.status === "waiting"));
  }

  /** The combat's round, as the bridge counts it. */
  get round() {
    const combat = this.combat.read();
    if (!combat) return null;
    const acting = this.tokens.filter(({ side }) => side === combat.turn).map(({ id }) => id);
    return { combat: combat.id, number: combat.number, acting };
  }
}
