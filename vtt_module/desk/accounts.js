// Follows each count of ammunition through the journal, to find where a sheet was changed by hand.
import { changedValue } from "../core/effects.js";

/** @import {Move} from "./types.js" */

/**
 * @typedef {object} Line
 * @property {Move} move
 * @property {number|null} before Null until the bridge has seen the count.
 * @property {number|null} after
 * @property {number|null} expected What the line above left, if the sheet then said otherwise.
 */

/** @typedef {{key: string, shooter: string, store: string, lines: Line[]}} Account */

/**
 * An account for each count of ammunition, by shooter.
 * @param {Move[]} moves Oldest first.
 * @returns {Account[]}
 */
export function accountsOf(moves) {
  /** @type {Map<string, Account>} */
  const accounts = new Map();
  for (const move of moves) {
    const { account: key, shooter, store, effect } = move;
    const lines = accounts.get(key)?.lines ?? [];
    const left = lines.at(-1)?.after ?? null;
    const before = effect.was ?? left;
    const after = before === null ? null : Number(changedValue(before, effect));
    lines.push({ move, before, after, expected: left === before ? null : left });
    accounts.set(key, { key, shooter, store, lines });
  }
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  return [...accounts.values()].sort((a, b) => byName(a.shooter, b.shooter) || byName(a.store, b.store));
}
