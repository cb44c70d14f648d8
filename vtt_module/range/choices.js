// What one person has chosen and seen at one table. It stays in their browser, and nobody else's clicks change it.

import { isOfPair, pairKey, picked } from "./aim.js";
import { StoredValue } from "./storage.js";

/** @import {Ruleset, Shot, Stamp} from "../core/types.js" */
/** @import {Aims, Choice} from "./aim.js" */
/** @import {LogCard} from "./session.js" */
/** @import {Token} from "./tokens.js" */

export class Choices {
  /** The cards that were posted or changed while this person was away. @type {Set<number>} */
  missed = new Set();
  /** Set while they are not watching the table live. */
  away = true;
  #seen;

  /**
   * @param {string} table
   * @param {string} user
   */
  constructor(table, user) {
    this.aims = new StoredValue(`aims.${table}.${user}`, () => /** @type {Aims} */ ({ shooter: null, of: {} }));
    this.#seen = new StoredValue(`seen.${table}.${user}`, () => /** @type {Stamp | null} */ (null));
  }

  /** @param {string | null} shooter */
  chooseShooter(shooter) {
    this.aims.update((aims) => ({ ...aims, shooter }));
  }

  /**
   * @param {Token} shooter
   * @param {Choice} choice
   */
  remember({ id }, choice) {
    this.aims.update((aims) => ({ ...aims, of: { ...aims.of, [id]: { ...aims.of[id], ...choice } } }));
  }

  /**
   * Keeps what a map would have said of a shot. Its distance holds for a shot back, too.
   * @param {Ruleset} ruleset
   * @param {Token} shooter
   * @param {Pick<Shot, "targets" | "options">} shot
   */
  rememberPair(ruleset, { id }, { targets: [target], options }) {
    if (!ruleset.fields.options.some(isOfPair)) return;
    const [there, back] = [pairKey(id, target), pairKey(target, id)];
    const pair = picked(ruleset, options, (field) => isOfPair(field) && options[field.name] !== field.default);
    const distance = picked(ruleset, options, ({ from_map }) => from_map === "hexes");
    this.aims.update(({ between = {}, ...aims }) => ({ ...aims, between: { ...between, [back]: { ...between[back], ...distance }, [there]: pair } }));
  }

  /**
   * Notes that the table is in front of them, as far as this event.
   * @param {Stamp} now
   * @param {LogCard[]} cards
   */
  see(now, cards) {
    const stored = this.#seen.read();
    const seen = stored?.journal === now.journal ? stored.seq : null;
    if (this.away && seen !== null) for (const { card, seq } of cards) if (seq > seen) this.missed.add(card);
    this.away = false;
    if (seen === null || seen < now.seq) this.#seen.write(now);
    this.#takeDistances(cards, seen === null ? 0 : (this.aims.read().heard ?? 0));
  }

  /**
   * A distance that anyone at the table has said holds for everyone's next shot.
   * @param {LogCard[]} cards
   * @param {number} after
   */
  #takeDistances(cards, after) {
    const fresh = cards.filter(({ card, apart, targets }) => card > after && apart && targets.length > 0);
    if (fresh.length === 0) return;
    const aims = this.aims.read();
    const [between, heard] = [{ ...aims.between }, fresh[0].card];
    for (const { apart, shooter, targets: [target] } of fresh.reverse()) {
      for (const pair of [pairKey(shooter.id, target.id), pairKey(target.id, shooter.id)]) between[pair] = { ...between[pair], ...apart };
    }
    this.aims.write({ ...aims, between, heard });
  }
}
