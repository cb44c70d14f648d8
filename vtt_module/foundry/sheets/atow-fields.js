// Where the record sheet of an `atow-battletech` 'Mech holds each of the rules' fields.

import { binsOf, withRounds } from "./atow-ammo.js";
import { buildOf, tonsOf } from "./atow-build.js";
import { engineRating, HEAT, shedByEngine } from "./atow-heat.js";
import { criticalsOf, isClan, LOCATIONS, slotsOf, SYSTEM, withSlotsHit } from "./atow-slots.js";
import { at, need, unlessBlank } from "./fields.js";
import { count } from "./typed.js";

/** @import {Binding} from "./bindings.js" */
/** @import {ActorDoc, Values} from "./index.js" */

/** @type {Record<string, string>} */
const FACINGS = { ...LOCATIONS, CTR: "back", LTR: "lback", RTR: "rback" };
/** The system adds a skill to the dice, and needs this. The rules want the number that the dice need. */
const TARGET_NUMBER = 8;
/** The box that is ticked under Consciousness, by hits on the pilot. */
const CONSCIOUSNESS = ["", "3", "5", "7", "10", "11"];
/** @type {Record<string, number>} */
const SHED_BY = { heat_sink: 1, double_heat_sink: 2 };

/** The system's statuses that a condition sets, and that losing it lifts. @type {Record<string, Record<string, string[]>>} */
export const STATUSES = {
  mark: { down: ["dead"], prone: ["prone"] },
  unmark: { down: ["dead", "defeated"], prone: ["prone"], unconscious: ["defeated"] },
};

/** @type {(keys: Record<string, string>, points: (key: string, place: string) => number) => Values} */
const byPlace = (keys, points) => Object.fromEntries(Object.entries(keys).map(([place, key]) => [place, points(key, place)]));

/** A pip of hardened armour takes two points. @param {ActorDoc} actor */
function fullArmour(actor) {
  const each = at(actor, "mech.armorType") === "hardened" ? 2 : 1;
  return byPlace(FACINGS, (key) => each * need(actor, "MechArmour", at(actor, `armor.${key}.max`), count));
}

/** The system fills it in from the tonnage when the sheet is first opened. @param {ActorDoc} actor */
const fullStructure = (actor) =>
  byPlace(LOCATIONS, (key, place) => unlessBlank(actor, "Structure", at(actor, `structure.${key}.max`), count, 0) || buildOf(actor)?.fields.structure[place]);

/**
 * The system counts the points that are lost, and the rules those that are left.
 * @type {(layer: string, keys: Record<string, string>, fullOf: (actor: ActorDoc) => Values) => {read: (actor: ActorDoc) => Values, write: (left: Values, actor: ActorDoc) => Values}}
 */
function points(layer, keys, fullOf) {
  function read(/** @type {ActorDoc} */ actor) {
    const full = fullOf(actor);
    return byPlace(keys, (key, place) => Math.max(0, full[place] - unlessBlank(actor, "PointsLost", at(actor, `${layer}.${key}.dmg`), count, 0)));
  }
  function write(/** @type {Values} */ left, /** @type {ActorDoc} */ actor) {
    const [full, before] = [fullOf(actor), read(actor)];
    const changed = Object.keys(keys).filter((place) => left[place] !== before[place]);
    return Object.fromEntries(changed.map((place) => [`system.${layer}.${keys[place]}.dmg`, Math.max(0, full[place] - left[place])]));
  }
  return { read, write };
}

const structure = points("structure", LOCATIONS, fullStructure);

/** @type {(name: string) => Binding} */
const skill = (name) => ({
  read(actor) {
    const level = unlessBlank(actor, "PilotSkill", at(actor, `pilot.${name}`), count, null);
    return level === null ? null : Math.max(0, TARGET_NUMBER - level);
  },
});

/** @param {ActorDoc} actor */
function conditionsOf(actor) {
  const unconscious = at(actor, "pilot.consciousness") === "Unconscious";
  const has = {
    // The system also marks a 'Mech as defeated while its pilot is out.
    down: actor.statuses.has("dead") || (actor.statuses.has("defeated") && !unconscious),
    prone: actor.statuses.has("prone"),
    shut_down: at(actor, "heat.shutdown") || foundry.utils.getProperty(actor.flags, `${SYSTEM}.shutdownManual`),
    unconscious,
  };
  return Object.entries(has).filter(([, met]) => met).map(([name]) => name);
}

/** @type {(fields: Values) => Values} */
const withPilot = ({ pilot_hits, conditions }) => ({
  "system.pilot.hitsTaken": pilot_hits,
  "system.pilot.consciousness": pilot_hits >= CONSCIOUSNESS.length ? "Dead" : conditions.includes("unconscious") ? "Unconscious" : CONSCIOUSNESS[pilot_hits],
});

/** @type {Required<Binding>["write"]} */
function withConditions(conditions, actor, fields) {
  const changed = (/** @type {string} */ name) => conditions.includes(name) !== conditionsOf(actor).includes(name);
  const off = conditions.includes("shut_down");
  return {
    ...(changed("unconscious") && withPilot(fields)),
    ...(changed("shut_down") && { "system.heat.shutdown": off, "system.heat.effects.shutdown.active": off, [`flags.${SYSTEM}.shutdownManual`]: false }),
  };
}

/** The bins that the rules know, each under the name of its slot. @param {ActorDoc} actor */
function knownBins(actor) {
  const { slots, bins = [] } = buildOf(actor)?.fields ?? {};
  return binsOf(actor).flatMap(({ id, rounds, capacity }) => {
    const [location, number] = id.split("-");
    const bin = bins.find((/** @type {Values} */ each) => slots[location][Number(number) - 1] === `bin:${each.id}`);
    return bin ? [{ ...bin, id, rounds, capacity }] : [];
  });
}

/** @param {ActorDoc} actor */
function knownSlots(actor) {
  const slots = buildOf(actor)?.fields.slots;
  const named = (/** @type {string} */ location) =>
    slots[location].map((/** @type {string} */ part, /** @type {number} */ index) => (part.startsWith("bin:") ? `bin:${location}-${index + 1}` : part));
  return slots ? Object.fromEntries(Object.keys(LOCATIONS).map((location) => [location, named(location)])) : null;
}

/** With every sink whole. The bridge has counted a partial wing. @param {ActorDoc} actor */
function heatShed(actor) {
  const { slots = {}, heat_shed = 0 } = buildOf(actor)?.fields ?? {};
  return [...new Set(Object.values(slots).flat())].reduce((shed, part) => shed + (SHED_BY[part.split(":")[0]] ?? 0), heat_shed + shedByEngine(actor));
}

/** @type {Record<string, Binding>} */
export const FIELDS = {
  ...HEAT,
  gunnery: skill("gunnery"),
  piloting: skill("piloting"),
  pilot_hits: { read: (actor) => unlessBlank(actor, "PilotHits", at(actor, "pilot.hitsTaken"), count, 0), write: (_hits, _actor, fields) => withPilot(fields) },
  conditions: { read: conditionsOf, write: withConditions },
  armour: points("armor", FACINGS, fullArmour),
  structure: { ...structure, write: (left, actor, fields) => ({ ...structure.write(left, actor), ...withSlotsHit(actor, fields) }) },
  criticals: { read: (actor) => criticalsOf(actor, structure.read(actor)), write: (_slots, actor, fields) => withSlotsHit(actor, fields) },
  bins: { read: knownBins, write: withRounds },
  slots: { read: knownSlots },
  heat_shed: { read: heatShed },
  full_armour: { read: fullArmour },
  tons: { read: tonsOf },
  clan_case: { read: isClan },
  // The sheet's own movement points fall with damage, which the rules take off themselves.
  walk: { read: (actor) => Math.floor(engineRating(actor) / tonsOf(actor)) || null },
  jump: { read: (actor) => slotsOf(actor).filter(({ first, label }) => first && /jump jet/i.test(label)).length },
};

/** As it is unharmed. @param {ActorDoc} actor */
export const whenWhole = (actor) => ({
  armour: fullArmour(actor),
  structure: fullStructure(actor),
  bins: knownBins(actor).map((bin) => ({ ...bin, rounds: bin.capacity })),
});
