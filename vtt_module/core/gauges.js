// What a token's bars show. The ruleset's description says which fields they read.

import { isRecord } from "./values.js";

/** @import {Sheet, Weapon} from "./types.js" */

/**
 * Each string names a field, unless it is a label or a title.
 * @typedef {object} Gauges
 * @property {{label: string, title: string, fields: string[], full?: string}[]} health A token shows the first that it has numbers for.
 * @property {{left: string, full: string, counts: Record<string, string>}|null} magazine `counts` labels those that can be typed over.
 * @property {{rows: string, key: string, count: string, kind: string, location: string, keys?: string[]}|null} feed Rows of the sheet that hold
 *   rounds for the weapons with the same `key`. A weapon whose key is not among the `keys` needs none.
 * @property {{field: string, label: string, short: string}|null} stoppage A weapon's flag that stops it firing.
 * @property {string|null} mount Where a weapon is carried.
 * @property {{field: string, label: string}|null} rear A weapon's flag that it faces backwards.
 * @property {{action: string, way: string, far: string}|null} move The sheet action that says how a token moved this turn, and where that is kept.
 * @property {string[]} layers Points by location, outermost first.
 * @property {string|null} vital The layer without which a location is destroyed.
 * @property {{field: string, label: string, pending: string, scale: number}[]} readings Other bars. `pending` is added as the round ends.
 * @property {{field: string, label: string, title: string}[]} points Counts that their owner spends.
 * @property {string[]} worn Those that a fight wears down, whose unharmed values a profile keeps.
 */

/** @typedef {{left: number, full: number|null}} Level */
/** @typedef {Record<string, any>} Fields */

/** The total of the numbers among these values and inside those that are objects; null if there are none. @param {unknown[]} values */
function total(values) {
  const counts = values.flatMap((value) => (isRecord(value) ? Object.values(value) : [value])).filter((value) => typeof value === "number");
  return counts.length ? counts.reduce((sum, count) => sum + count) : null;
}

/** @type {(fields: Fields, location: string|undefined, gauges: Partial<Gauges>) => boolean} */
export const isDestroyed = (fields, location, { vital }) => Boolean(vital && location && fields[vital]?.[location] === 0);

/**
 * The rows that feed a weapon, in destroyed locations too.
 * @type {(fields: Fields|undefined, weapon: Weapon, gauges: Partial<Gauges>) => Fields[]}
 */
export function feedOf(fields, weapon, { feed }) {
  if (!feed || !Array.isArray(fields?.[feed.rows])) return [];
  return fields[feed.rows].filter((/** @type {Fields} */ row) => row[feed.key] === weapon[feed.key]);
}

/**
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {Weapon} weapon
 * @param {Partial<Gauges>} [gauges]
 * @returns {Level & {stopped: boolean}|null} Null if it counts no rounds.
 */
export function ammunition({ fields, full: unharmed }, weapon, gauges = {}) {
  const { magazine, feed, stoppage } = gauges;
  const stopped = Boolean(stoppage && weapon[stoppage.field] === true);
  if (magazine && typeof weapon[magazine.left] === "number") return { left: weapon[magazine.left], full: total([weapon[magazine.full]]), stopped };
  if (!feed || weapon[feed.key] == null || feed.keys?.includes(weapon[feed.key]) === false) return null;

  const rounds = (/** @type {Fields[]} */ rows) => total(rows.map((row) => row[feed.count])) ?? 0;
  const left = rounds(feedOf(fields, weapon, gauges).filter((row) => !isDestroyed(fields, row[feed.location], gauges)));
  const full = rounds(feedOf(unharmed, weapon, gauges));
  return { left, full: full > 0 ? Math.max(full, left) : null, stopped };
}

/**
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {Partial<Gauges>} [gauges]
 * @returns {Level & {label: string, title: string}|null} Null if it has no such numbers.
 */
export function health({ fields, full: unharmed }, gauges = {}) {
  for (const { label, title, fields: names, full } of gauges.health ?? []) {
    const sum = (/** @type {Fields|undefined} */ values) => total(names.map((name) => values?.[name]));
    const left = sum(fields);
    if (left !== null) return { label, title, left, full: total([full && fields[full]]) ?? sum(unharmed) };
  }
  return null;
}

/**
 * A sheet's fields, with the full value that its bar shows wherever the field for that is empty. The rules judge wounds by it.
 * @type {(sheet: Pick<Sheet, "fields"|"full">, gauges?: Partial<Gauges>) => Fields}
 */
export function withFullHealth(sheet, gauges) {
  const filled = (gauges?.health ?? []).flatMap((bar) => {
    const level = health(sheet, { health: [bar] });
    return bar.full && sheet.fields[bar.full] == null && level?.full && level.full > 0 ? [[bar.full, Math.max(level.full, level.left)]] : [];
  });
  return { ...sheet.fields, ...Object.fromEntries(filled) };
}
