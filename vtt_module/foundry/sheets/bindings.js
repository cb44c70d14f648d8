// A sheet's fields in a game system: some the system holds itself, and the rest are in our notes on the actor.

import { applyEffects } from "../../core/effects.js";
import { attempt, same, withoutNulls } from "../../core/values.js";
import { at, notesOn, unlessBlank, withNotes } from "./fields.js";
import { count } from "./typed.js";

/** @import {Effect, Ruleset} from "../../core/types.js" */
/** @import {ActorDoc, Values} from "./index.js" */
/** @import {Stamper} from "../stored.js" */

/**
 * How the system holds one of the rules' fields.
 * @typedef {object} Binding
 * @property {(actor: ActorDoc) => unknown} read Null if the sheet has none. It refuses what it cannot read.
 * @property {(value: any, actor: ActorDoc, fields: Values) => Values} [write] The actor's update for a new value, among
 *   the other new `fields`. What it gives as `notes` joins our notes. Left out, effects on the field are given back.
 */

/**
 * A count that the system keeps in one place, such as Luck.
 * @param {string} path Within the actor's `system`.
 * @param {string} field Its key under `Field` in the language file.
 * @returns {Binding}
 */
export const countAt = (path, field) => ({
  read: (actor) => unlessBlank(actor, field, at(actor, path), count, null),
  write: (value) => ({ [`system.${path}`]: value }),
});

/** @type {(actor: ActorDoc, bindings: Record<string, Binding>, read: (binding: Binding) => unknown) => Values} */
const overNotes = (actor, bindings, read) => ({
  ...withoutNulls(notesOn(actor)),
  ...Object.fromEntries(Object.entries(bindings).map(([name, binding]) => [name, read(binding)])),
});

/** For an adapter's `read`. Fields that the sheet lacks are left out. @type {(actor: ActorDoc, bindings: Record<string, Binding>) => Values} */
export const readFields = (actor, bindings) => withoutNulls(overNotes(actor, bindings, ({ read }) => read(actor)));

/** For its `summary`. One that cannot be read is null, so nothing is added to it. @type {(actor: ActorDoc, bindings: Record<string, Binding>) => Values} */
export const summariseFields = (actor, bindings) => overNotes(actor, bindings, ({ read }) => attempt(() => read(actor)));

/**
 * Writes effects on the sheet's fields in one update, and only the fields that change. Those on weapons are left alone.
 * @type {(actor: ActorDoc, bindings: Record<string, Binding>, effects: Effect[], stamper: Stamper, ruleset?: Ruleset) => Promise<void>}
 */
export async function writeFields(actor, bindings, effects, stamper, ruleset) {
  const ofSheet = effects.filter(({ weapon }) => !weapon);
  const own = ofSheet.filter(({ path: [name] }) => !bindings[name] || bindings[name].write);
  stamper.rejected.push(...ofSheet.filter((effect) => !own.includes(effect)));
  if (own.length === 0) return;

  const before = summariseFields(actor, bindings);
  const { fields } = applyEffects({ fields: before, weapons: [] }, own, ruleset).after;
  const [changes, noted] = [{}, {}];
  for (const name of Object.keys(fields).filter((each) => !same(fields[each], before[each]))) {
    const { notes, ...update } = bindings[name]?.write?.(fields[name], actor, fields) ?? { notes: { [name]: fields[name] } };
    Object.assign(changes, update);
    Object.assign(noted, notes);
  }
  await stamper.update(actor, "fields", { ...changes, ...(Object.keys(noted).length > 0 && withNotes(actor, noted)) }, own);
}
