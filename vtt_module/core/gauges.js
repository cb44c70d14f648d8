// What a token's bars show, found by the field names that rulesets share.

import { isRecord } from "./values.js";

/** @import {Sheet, Weapon} from "./types.js" */
/** @typedef {{id: string, gun: string, rounds: number, location?: string|null}} Bin */

/** @param {unknown} value */
const countOrNull = (value) => (typeof value === "number" ? value : null);

/** @param {unknown[]} values */
const sum = (values) => values.map((value) => countOrNull(value) ?? 0).reduce((total, count) => total + count, 0);

/**
 * @param {Sheet} sheet
 * @param {Weapon} weapon
 * @returns {{left: number, full: number|null, reserve: number|null, jammed: boolean}|null} Null if it counts no rounds.
 */
export function ammunition(sheet, weapon) {
  const jammed = weapon.jammed === true;
  if (typeof weapon.loaded === "number") {
    return { left: weapon.loaded, full: countOrNull(weapon.capacity), reserve: countOrNull(weapon.reserve), jammed };
  }
  if (weapon.gun == null) return null;

  /** @type {(fields: Record<string, any>|undefined) => Bin[]} */
  const binsOf = (fields) => (Array.isArray(fields?.bins) ? fields.bins.filter((bin) => bin.gun === weapon.gun) : []);
  const intact = binsOf(sheet.fields).filter(({ location }) => !location || sheet.fields.structure?.[location] !== 0);
  const left = sum(intact.map(({ rounds }) => rounds));
  const full = sum(binsOf(sheet.full).map(({ rounds }) => rounds));
  return { left, full: full > 0 ? Math.max(full, left) : null, reserve: null, jammed };
}

/**
 * Hit points, or else all points of armour and structure together.
 * @param {Sheet} sheet
 * @returns {{left: number, full: number|null}|null} Null if it has neither.
 */
export function health({ fields, full }) {
  if (typeof fields.hp === "number") {
    return { left: fields.hp, full: countOrNull(fields.max_hp) ?? countOrNull(full?.hp) };
  }
  const left = points(fields);
  return left === null ? null : { left, full: points(full) };
}

/** @param {Record<string, any>|undefined} fields */
function points(fields) {
  const values = [fields?.armour, fields?.structure].filter(isRecord).flatMap((part) => Object.values(part));
  return values.some((value) => typeof value === "number") ? sum(values) : null;
}
