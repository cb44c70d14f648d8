import { isRecord } from "./values.js";
import { say } from "./words.js";

/** @import {Effect, Field, Named, Ruleset, Sheet, Stamp, Unwritten} from "./types.js" */

/**
 * Whether a document already holds an event's effects.
 * @param {Stamp|null|undefined} stampOnDocument
 * @param {Stamp} stamp The event's.
 */
export function isStamped(stampOnDocument, stamp) {
  return stampOnDocument?.journal === stamp.journal && stampOnDocument.seq >= stamp.seq;
}

/**
 * A copy of a sheet after its effects, and those that it could not take because their weapon, row or count has gone.
 * @template {Pick<Sheet, "fields"|"weapons">} Changed
 * @param {Changed} sheet
 * @param {Effect[]} effects
 * @param {Ruleset|null} [ruleset] Gives the defaults of fields that the sheet leaves out.
 */
export function applyEffects(sheet, effects, ruleset) {
  const after = structuredClone(sheet);
  const lost = effects.filter((effect) => {
    const holder = effect.weapon == null ? after.fields : after.weapons.find(({ id }) => id === effect.weapon);
    return !change(holder, effect.path, ruleset?.fields[effect.weapon == null ? "sheet" : "weapon"] ?? [], effect);
  });
  return { after, lost };
}

/**
 * A token with no sheet can still be pinned down, and must get up again when its turn is over.
 * @param {Ruleset[]} rulesets
 * @param {string[]} borne Its conditions.
 * @returns The name of the ruleset under which one of them wears off.
 */
export const wearingOff = (rulesets, borne) =>
  rulesets.find(({ conditions }) => conditions.some(({ name, wears_off }) => wears_off && borne.includes(name)))?.name;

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

/**
 * What the GM is told: whose sheet it is, and what to change on it by hand.
 * @param {Unwritten} unwritten
 * @param {{name: string, weapons: Named[], ruleset?: Ruleset}} sheet As much as is still known of it.
 */
export function describeUnwritten({ effects, reason = say("ENFILADE.Host.Unwritten.Gone") }, { name, weapons, ruleset }) {
  const changes = effects.map(({ weapon, path, op, value }) => {
    const owner = weapon ? [weapons.find(({ id }) => id === weapon)?.name ?? weapon] : [];
    const field = [...owner, ...labels(path, ruleset?.fields[weapon ? "weapon" : "sheet"])].join(", ");
    const condition = ruleset?.conditions.find((each) => each.name === value)?.label;
    const amount = op === "add" && value > 0 ? `+${value}` : (condition ?? value);
    const sentence = op === "set" && typeof value === "boolean" ? (value ? "on" : "off") : op;
    return say(`ENFILADE.Host.Unwritten.Op.${sentence}`, { field, value: amount });
  });
  return say("ENFILADE.Host.Unwritten.ForGm", { name, reason, changes: changes.join("; ") });
}

/**
 * The label of each step of a path. A row's id stands for itself.
 * @param {string[]} path
 * @param {Field[]} [fields]
 */
function labels(path, fields = []) {
  return path.map((step) => {
    const field = fields.find(({ name }) => name === step);
    fields = field?.fields ?? fields;
    return field?.label ?? step;
  });
}
