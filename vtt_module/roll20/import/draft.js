// What was read from a character sheet, as a profile for the GM to finish. Text that is not plainly a value is never guessed at.

import { isText, newId } from "../../core/values.js";

/** @import { Field, Profile, Ruleset, Weapon } from "../../core/types.js" */
/** @import { Reading, Texts } from "./layouts.js" */

/**
 * Each `read` says in words what was taken from the sheet.
 * @typedef {object} Draft
 * @property {Profile} profile Without its weapons.
 * @property {string} read
 * @property {{weapon: Weapon, read: string, lacking: string[], wanted: boolean}[]} weapons
 * @property {string[]} notes
 */

/** No sheet has these, so they are always asked. */
const ON_NO_SHEET = ["capacity", "reserve", "automatic"];
const BLANK = /^[-–—]*$/;
/** Sums of dice and numbers. The bridge judges the rest, but a list such as a shotgun's "4D6/2D6/1D6" is plainly not one. */
const DICE = /^[+-]?(?:\d*d\d*|\d+|db(?:\/2)?)(?:[+-](?:\d*d\d*|\d+|db(?:\/2)?))*$/i;

/** Whether a sheet's text can fill it. @param {Field} field */
export const isReadable = ({ kind, derived }) => !derived && (kind === "number" || kind === "dice");

/** Undefined if the text is no such value. @type {(field: Field, text: unknown) => unknown} */
function valueOf({ kind }, text) {
  if (!isText(text)) return text;
  if (kind === "number") return /^\d{1,9} ?%?$/.test(text) ? parseInt(text) : undefined;
  return kind !== "dice" || DICE.test(text.replaceAll(" ", "")) ? text : undefined;
}

/** @param {Texts} texts @param {Field[]} fields @param {string} owner */
function readAll(texts, fields, owner) {
  const given = fields.filter(({ name }) => !BLANK.test(texts[name] ?? "")).map((field) => ({ field, text: texts[field.name], value: valueOf(field, texts[field.name]) }));
  const [good, bad] = [given.filter(({ value }) => value !== undefined), given.filter(({ value }) => value === undefined)];
  return {
    values: Object.fromEntries(good.map(({ field, value }) => [field.name, value])),
    read: good.map(({ field, text }) => `${field.label} ${isText(text) ? text : Object.entries(text).flat().join(" ")}`).join(" · "),
    unread: bad.map(({ field }) => field.name),
    notes: bad.map(({ field, text }) => `${owner}: ${field.label} is “${text}” on the sheet, which is not ${field.kind === "number" ? "a whole number" : "one roll of dice"}. It was not taken.`),
  };
}

/** @type {(values: Record<string, unknown>, names: string[]) => Record<string, unknown>} */
const only = (values, names) => Object.fromEntries(Object.entries(values).filter(([name, value]) => names.includes(name) && value != null));

/**
 * @param {Reading} reading
 * @param {Ruleset} ruleset
 * @param {Profile} standing The token as it is. Its hit points and rounds are counted in play, so they outrank the sheet's.
 * @returns {Draft}
 */
export function draftFrom(reading, ruleset, standing) {
  const own = readAll(reading.fields, ruleset.fields.sheet, "The character");
  const notes = [...(reading.notes ?? []), ...own.notes];
  const unmatched = new Set(standing.weapons);
  const weapons = reading.weapons.map((texts) => {
    const { values, read, unread, notes: remarks } = readAll(texts, ruleset.fields.weapon, texts.name);
    const known = [...unmatched].find(({ name }) => name === texts.name);
    if (known) unmatched.delete(known);
    notes.push(...remarks);
    /** @type {Weapon} */
    const weapon = { id: newId(), name: texts.name, capacity: values.loaded, ...known, ...values, ...only(known ?? {}, ["loaded"]) };
    const lacks = (/** @type {Field} */ { name, required }) => unread.includes(name) || (ON_NO_SHEET.includes(name) && !(name in values)) || (required && weapon[name] === undefined);
    // A row with no rounds is most likely a knife or a fist.
    return { weapon, read, lacking: ruleset.fields.weapon.filter(lacks).map(({ name }) => name), wanted: Boolean(known) || !BLANK.test(texts.loaded ?? "") };
  });
  if (weapons.some(({ weapon, lacking }) => lacking.includes("capacity") && weapon.capacity && !standing.weapons.some(({ id }) => id === weapon.id))) {
    notes.push("The sheet does not say how much a gun holds. Each starts at the rounds that it has now: correct any that is not full.");
  }
  const others = [...unmatched].map((weapon) => ({ weapon, read: "Not on the sheet.", lacking: [], wanted: true }));
  const fields = { ...standing.fields, ...own.values, ...only(standing.fields, ["hp", "max_hp"]) };
  return { profile: { ...standing, fields, weapons: [] }, read: own.read, weapons: [...weapons, ...others], notes };
}
