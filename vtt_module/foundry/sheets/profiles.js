// An actor, in any game system, whose whole sheet is a profile in our flag. Some of its numbers may point
// at the system's own fields, which are then the truth.

import { applyEffects } from "../../core/effects.js";
import { profileOf, readProfile } from "../../core/profile.js";
import { flag, hasFlag, readFlag } from "../stored.js";
import { refusal } from "../text.js";
import { count } from "./typed.js";

/** @import {Effect, Profile} from "../../core/types.js" */
/** @import {ActorDoc, Adapter} from "./index.js" */

/**
 * @typedef {object} Pointer
 * @property {string} field Of the profile, or of its `weapon`.
 * @property {string} [weapon]
 * @property {string} path On the actor, or on its `item`.
 * @property {string} [item]
 */

/** A token's badge is drawn with no bridge to describe its ruleset, so it goes by the names that docs/plugins.md promises. */
export const GAUGES = {
  magazine: { left: "loaded", full: "capacity", counts: {} },
  feed: { rows: "bins", key: "gun", count: "rounds", kind: "munition", location: "location" },
  stoppage: { field: "jammed", label: "", short: "" },
  vital: "structure",
  worn: ["hp", "armour", "structure", "bins"],
};

/** @type {(actor: ActorDoc) => Pointer[]} */
export const pointersOf = (actor) => readFlag(actor, "pointers")?.pointers ?? [];

/** @type {(profile: Pick<Profile, "fields"|"weapons">, pointer: Pointer) => Record<string, any>|undefined} */
const holderIn = (profile, { weapon }) => (weapon ? profile.weapons.find(({ id }) => id === weapon) : profile.fields);

/** @type {(actor: ActorDoc, pointer: Pointer) => ActorDoc|Item.Implementation|undefined} */
const documentAt = (actor, { item }) => (item ? actor.items.get(item) : actor);

/** @type {(actor: ActorDoc, pointer: Pointer) => number|null} */
const valueAt = (actor, pointer) => count(foundry.utils.getProperty(documentAt(actor, pointer) ?? {}, pointer.path));

/**
 * The stored profile, with the system's own numbers wherever a pointer still leads to one.
 * @param {ActorDoc} actor
 * @param {{keepLost: boolean}} [options] Whether a pointer that leads nowhere leaves the stored number, or gives null.
 */
export function profileOn(actor, { keepLost } = { keepLost: true }) {
  return followPointers(actor, profileOf(readProfile(readFlag(actor, "profile")?.profile), GAUGES), pointersOf(actor), keepLost);
}

/**
 * @param {ActorDoc} actor
 * @param {Profile} profile Changed in place.
 * @param {Pointer[]} pointers
 */
export function followPointers(actor, profile, pointers, keepLost = true) {
  for (const pointer of pointers) {
    const [holder, value] = [holderIn(profile, pointer), valueAt(actor, pointer)];
    if (holder && (value !== null || !keepLost)) holder[pointer.field] = value;
  }
  return profileOf(profile, GAUGES);
}

/** @type {Adapter} */
export const profiles = {
  reads: (actor) => hasFlag(actor, "profile"),
  summary: (actor) => profileOn(actor, { keepLost: false }),

  read(actor, { role, shot }) {
    const inUse = (/** @type {Pointer} */ { weapon }) => (weapon ? role === "shooter" && weapon === shot?.weapon : role === "target");
    const lost = pointersOf(actor).find((pointer) => inUse(pointer) && valueAt(actor, pointer) === null);
    if (lost) throw refusal("invalid_request", "Sheet.LostPointer", { name: actor.name });
    return profileOn(actor);
  },

  async write(actor, effects, stamper, ruleset) {
    if (effects.length === 0) return;
    const before = profileOn(actor);
    const { after } = applyEffects(before, effects, ruleset);

    /** @type {Map<ActorDoc|Item.Implementation, object>} */
    const updates = new Map([[actor, flag("profile", { profile: after })]]);
    /** @type {Map<Effect, ActorDoc|Item.Implementation>} */
    const pointed = new Map();
    for (const pointer of pointersOf(actor)) {
      const own = effects.filter(({ weapon, path }) => weapon === pointer.weapon && path[0] === pointer.field);
      const document = documentAt(actor, pointer);
      if (!document || own.length === 0) continue;
      updates.set(document, { ...updates.get(document), [pointer.path]: holderIn(after, pointer)?.[pointer.field] });
      for (const effect of own) pointed.set(effect, document);
    }
    for (const [document, changes] of updates) {
      await stamper.update(document, "profile", changes, effects.filter((effect) => (pointed.get(effect) ?? actor) === document));
    }
  },
};
