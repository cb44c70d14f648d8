import { invalid } from "./refused.js";
import { isRecord, isText, same } from "./values.js";
import { say } from "./words.js";

/** @import {Named, Profile, Sheet} from "./types.js" */

const VERSION = 1;

/**
 * @param {string} ruleset
 * @returns {Profile}
 */
export function newProfile(ruleset) {
  return { version: VERSION, ruleset, fields: {}, weapons: [] };
}

/**
 * A sheet as it is stored. One that has no `full` yet is taken to be unharmed.
 * @param {Omit<Sheet, "id"|"name">} sheet
 * @param {{worn: string[]}} [gauges] Its ruleset's.
 * @returns {Profile}
 */
export function profileOf({ ruleset, fields, weapons, links, full }, { worn } = { worn: [] }) {
  const unharmed = worn.filter((name) => fields[name] != null).map((name) => [name, fields[name]]);
  return {
    version: VERSION,
    ruleset,
    ...structuredClone({ fields, weapons, ...(links && { links }) }),
    full: structuredClone({ ...Object.fromEntries(unharmed), ...full }),
  };
}

/**
 * @param {Profile} profile
 * @param {Named} token
 * @returns {Sheet}
 */
export function sheetOf({ ruleset, fields, weapons, links, full }, { id, name }) {
  return structuredClone({ id, name, ruleset, fields, weapons, ...(links && { links }), ...(full && { full }) });
}

/**
 * A copy of a stored profile, once it is known to be whole and of a version that this release understands.
 * @param {unknown} stored
 * @returns {Profile}
 */
export function readProfile(stored) {
  if (!isRecord(stored)) throw broken("profile");
  const { version, ruleset, fields, weapons, links, full } = stored;
  if (!Number.isInteger(version) || version < 1) throw broken("version");
  if (version > VERSION) {
    throw invalid(say("ENFILADE.Host.ProfileNewer", { version, known: VERSION }));
  }
  if (typeof ruleset !== "string" || !ruleset) throw broken("ruleset");
  if (!isRecord(fields)) throw broken("fields");
  if (!Array.isArray(weapons) || !weapons.every(isNamed)) throw broken("weapons");
  if (new Set(weapons.map(({ id }) => id)).size < weapons.length) throw broken("weapons");
  if (links != null && !(isRecord(links) && Object.values(links).every(isText))) throw broken("links");
  if (full != null && !isRecord(full)) throw broken("full");
  return structuredClone({ version, ruleset, fields, weapons, ...(links && { links }), ...(full && { full }) });
}

/** @param {unknown} value */
const isNamed = (value) => isRecord(value) && isText(value.id) && isText(value.name);

/** @param {string} part */
const broken = (part) => invalid(say("ENFILADE.Host.ProfileBroken", { part }));

/** @type {(list: unknown[], id: unknown) => unknown} */
const rowIn = (list, id) => list.find((row) => isRecord(row) && row.id === id);

/**
 * A profile as it was edited, keeping what play changed while its form was open. Where both changed a value, the edit wins.
 * @param {unknown} opened
 * @param {unknown} edited
 * @param {unknown} current
 * @returns {unknown}
 */
export function keepingPlay(opened, edited, current) {
  if (same(opened, current)) return edited;
  if (isRecord(opened) && isRecord(edited) && isRecord(current)) {
    const keys = Object.keys({ ...edited, ...current });
    return Object.fromEntries(keys.map((key) => [key, keepingPlay(opened[key], edited[key], current[key])]));
  }
  if (Array.isArray(opened) && Array.isArray(edited) && Array.isArray(current) && edited.some(isRecord)) {
    return edited.map((row) => keepingPlay(rowIn(opened, row.id), row, rowIn(current, row.id)));
  }
  // The form fills in a default for what was left out, which is no edit.
  return opened === undefined || same(opened, edited) ? current : edited;
}
