import { isRecord } from "./values.js";

/** @import {Effect, Field, Ruleset, Sheet, Stamp} from "./types.js" */

/**
 * Whether a document already holds an event's effects.
 * @param {Stamp|null|undefined} stampOnDocument
 * @param {Stamp} stamp The event's.
 */
export function isStamped(stampOnDocument, stamp) {
  return stampOnDocument?.journal === stamp.journal && stampOnDocument.seq >= stamp.seq;
}

/**
 * The sheet after these effects. One for another token, or that is `unwritable`, changes nothing.
 * @param {Sheet} sheet
 * @param {Effect[]} effects
 * @param {Ruleset|null} [ruleset] Gives the defaults of fields that the sheet leaves out.
 */
export function applyEffects(sheet, effects, ruleset) {
  const after = structuredClone(sheet);
  for (const effect of effects.filter(({ token }) => token === sheet.id)) applyTo(after, effect, ruleset);
  return after;
}

/**
 * Those of a sheet's effects whose weapon, row or count has gone.
 * @param {Pick<Sheet, "fields"|"weapons">} sheet
 * @param {Effect[]} effects
 * @param {Ruleset|null} [ruleset]
 */
export function unwritable(sheet, effects, ruleset) {
  const copy = structuredClone(sheet);
  return effects.filter((effect) => !applyTo(copy, effect, ruleset));
}

/** @type {(sheet: Pick<Sheet, "fields"|"weapons">, effect: Effect, ruleset?: Ruleset|null) => boolean} */
function applyTo({ fields, weapons }, effect, ruleset) {
  if (effect.weapon == null) return change(fields, effect.path, ruleset?.fields.sheet ?? [], effect);
  return change(weapons.find(({ id }) => id === effect.weapon), effect.path, ruleset?.fields.weapon ?? [], effect);
}

/**
 * One value after an effect on it; the same value if the effect leaves it alone.
 * @param {unknown} value
 * @param {Effect} effect
 * @returns {unknown}
 */
export function changedValue(value, effect) {
  const list = Array.isArray(value) ? value : [];
  switch (effect.op) {
    case "add":
      if (typeof value !== "number") return value;
      if (effect.value < 0) return Math.min(value, Math.max(0, value + effect.value));
      return Math.max(value, Math.min(value + effect.value, effect.cap ?? Infinity));
    case "set":
      return effect.value;
    case "mark":
      return list.includes(effect.value) ? value : [...list, effect.value];
    case "unmark":
      return list.includes(effect.value) ? list.filter((item) => item !== effect.value) : value;
    default:
      return value;
  }
}

/**
 * Follows the path down from `holder`, and changes the value at its end in place.
 * @param {unknown} holder
 * @param {string[]} path
 * @param {Field[]} fields The description of the holder, or of each of its rows.
 * @param {Effect} effect
 * @returns {boolean} Whether there was a value that could take the effect.
 */
function change(holder, [step, ...rest], fields, effect) {
  if (Array.isArray(holder)) return change(holder.find((row) => row?.id === step), rest, fields, effect);
  if (!isRecord(holder) || step === undefined) return false;
  const field = fields.find(({ name }) => name === step);
  const own = Object.hasOwn(holder, step) ? holder[step] : undefined;
  const value = own === undefined ? structuredClone(field?.default) : own;
  const fits = rest.length > 0 ? change(value, rest, field?.fields ?? [], effect) : effect.op !== "add" || typeof value === "number";
  if (fits) holder[step] = rest.length > 0 ? value : changedValue(value, effect);
  return fits;
}
