// Reading a game system's own fields, which may hold anything that somebody typed.

import { changedValue } from "../../core/effects.js";
import { flag, readFlag } from "../stored.js";
import { refusal, text } from "../text.js";
import { isBlank } from "./typed.js";

/** @import {Effect, ReadContext} from "../../core/types.js" */
/** @import {ActorDoc, ItemDoc, Values} from "./index.js" */
/** @import {Stamper} from "../stored.js" */

/**
 * Where a game system keeps a weapon's rounds and its jam. `write` gives the item's update.
 * @typedef {{read: (item: ItemDoc) => Values, write: (item: ItemDoc, magazine: Values) => object}} MagazineBinding
 */

/**
 * @param {ActorDoc|ItemDoc} document
 * @param {string} path Within its `system`.
 */
export const at = (document, path) => foundry.utils.getProperty(document, `system.${path}`);

/**
 * What we have been told about an actor or item that its own sheet has no place for.
 * @param {ActorDoc|ItemDoc} document
 * @returns {Values}
 */
export const notesOn = (document) => readFlag(document, "notes") ?? {};

/** The part of an update that changes some notes and keeps the others. @type {(document: ActorDoc|ItemDoc, notes: Values) => object} */
export const withNotes = (document, notes) => flag("notes", { ...notesOn(document), ...notes });

/**
 * A field's value as `parse` understands it, or a refusal that says which field of which item to fix.
 * @template Value
 * @param {ActorDoc|ItemDoc} document
 * @param {string} field Its key under `Field` in the language file.
 * @param {unknown} typed
 * @param {(typed: unknown) => Value|null} parse
 * @returns {Value}
 */
export function need(document, field, typed, parse) {
  const value = parse(typed);
  if (value !== null) return value;
  throw unreadable(document, field, typed);
}

/**
 * As `need`, for a field that may be left blank.
 * @type {<Value, Blank>(document: ActorDoc|ItemDoc, field: string, typed: unknown, parse: (typed: unknown) => Value|null, blank: Blank) => Value|Blank}
 */
export const unlessBlank = (document, field, typed, parse, blank) => (isBlank(typed) ? blank : need(document, field, typed, parse));

/** @type {(document: ActorDoc|ItemDoc, field: string, typed: unknown, blanks?: Record<string, string>) => Error} */
export function unreadable({ name: own, parent }, field, typed, blanks) {
  const name = parent?.documentName === "Actor" ? text("Sheet.ItemOf", { item: own, actor: parent.name }) : own;
  const value = typeof typed === "object" && typed ? JSON.stringify(typed) : String(typed ?? "");
  return refusal("invalid_request", "Sheet.Unreadable", { name, value, field: text(`Field.${field}.Name`, blanks), example: text(`Field.${field}.Example`) });
}

/**
 * The guns that a reading needs. One broken gun must not stop its owner from firing another, or from being shot at.
 * @param {ItemDoc[]} guns
 * @param {ReadContext} context
 */
export const gunsInUse = (guns, { role, shot }) => guns.filter(({ id }) => role === "shooter" && id === shot?.weapon);

/** Writes the effects on each weapon in one update. @type {(actor: ActorDoc, binding: MagazineBinding, effects: Effect[], stamper: Stamper) => Promise<void>} */
export async function writeMagazines(actor, { read, write }, effects, stamper) {
  for (const item of actor.items.filter(({ id }) => effects.some(({ weapon }) => weapon === id))) {
    const magazine = read(item);
    const own = effects.filter(({ weapon }) => weapon === item.id);
    for (const effect of own) magazine[effect.path[0]] = changedValue(magazine[effect.path[0]], effect);
    await stamper.update(item, "magazine", write(item, magazine), own);
  }
}
