// What one person has chosen and seen at one table. It stays in their browser, and nobody else's clicks change it.

import { isOfPair, pairKey, picked } from "./aim.js";
import { StoredValue } from "./storage.js";

/** @import {Ruleset, Shot, Stamp} from "../core/types.js" */
/** @import {Aims, Choice} from "./aim.js" */
/** @import {Seat} from "./seats.js" */
/** @import {LogCard} from "./session.js" */
/** @import {Token} from "./tokens.js" */

export class Choices {
  /** The cards that were posted or changed while this person was away. @type {Set<number>} */
  missed = new Set();
  /** Set while they are not watching the table live. */
  away = true;
  /** Set when they find that a backup has been restored, until they dismiss that news. */
  restored = false;
  /** The journal that this tab last showed them. @type {string | undefined} */
  #journal;
  #seen;
  #invited;

  /**
   * @param {Seat} seat
   * @param {string} user
   */
  constructor({ table, invite }, user) {
    this.#invited = Boolean(invite);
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
    // A table also gets a new journal if it is deleted and made again, which a GM may come back to but no invitation outlives.
    const last = this.#journal ?? (this.#invited ? stored?.journal : undefined);
    if (last && last !== now.journal) {
      this.restored = true;
      this.missed.clear();
    }
    this.#journal = now.journal;
    const seen = stored?.journal === now.journal ? stored.seq : null;
    if (this.away && seen !== null) for (const { card, seq } of cards) if (seq > seen) this.missed.add(card);
    this.away = false;
    // A new journal gives out the old one's card numbers again.
    if (stored && seen === null) this.aims.update((aims) => ({ ...aims, heard: 0 }));
    if (seen === null || seen < now.seq) this.#seen.write(now);
    this.#takeDistances(cards);
  }

  /** A distance that anyone at the table has said holds for everyone's next shot. @param {LogCard[]} cards */
  #takeDistances(cards) {
    const aims = this.aims.read();
    const fresh = cards.filter(({ card, apart, targets }) => card > (aims.heard ?? 0) && apart && targets.length > 0);
    if (fresh.length === 0) return;
    const [between, heard] = [{ ...aims.between }, fresh[0].card];
    for (const { apart, shooter, targets: [target] } of fresh.reverse()) {
      for (const pair of [pairKey(shooter.id, target.id), pairKey(target.id, shooter.id)]) between[pair] = { ...between[pair], ...apart };
    }
    this.aims.write({ ...aims, between, heard });
  }
}
