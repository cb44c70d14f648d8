// OpenD6, and its fork.

import { changedValue } from "../../core/effects.js";
import { withoutNulls } from "../../core/values.js";
import { at, gunsInUse, magazineOf, need, notesOn, roundsIn, withNotes, writeMagazines } from "./fields.js";
import * as typed from "./typed.js";

/** @import {ActorDoc, Adapter, ItemDoc} from "./index.js" */

/** The skills that the rules roll, each with the attribute that stands in for it. */
const SKILLS = { dodge: "agi", willpower: "kno", command: "per" };
/** The pips that armour loses at each of the system's levels of damage. */
const ARMOUR_LOST = [0, 1, 3, Infinity, Infinity];
const BODY_POINTS = "wounds.body_points";

/** @param {unknown} value */
const lower = (value) => String(value ?? "").trim().toLowerCase();

/** A modifier may be negative, and older sheets hold it as text. @param {unknown} value */
const pips = (value) => Number(value) || 0;

/** @type {(actor: ActorDoc, type: string) => ItemDoc[]} */
const itemsOf = (actor, type) => actor.items.filter((item) => String(item.type) === type);

/** @type {(actor: ActorDoc, type: string, name: unknown) => ItemDoc|undefined} */
const itemNamed = (actor, type, name) => itemsOf(actor, type).find((item) => lower(item.name) === lower(name));

/** @param {ActorDoc} actor */
const gunsOf = (actor) => itemsOf(actor, "weapon").filter((item) => !/melee|thrown|explosive/.test(lower(at(item, "subtype"))));

/**
 * @param {ActorDoc} actor
 * @param {ItemDoc|undefined} skill
 * @param {unknown} fallback The attribute to use without the skill.
 * @returns {string|null} Null if the actor has no such attribute.
 */
function codeFor(actor, skill, fallback) {
  const attribute = `attributes.${lower(skill && at(skill, "attribute")) || lower(fallback)}`;
  if (at(actor, attribute) == null) return null;
  const base = pips(at(actor, `${attribute}.base`)) + pips(at(actor, `${attribute}.mod`));
  if (!skill) return typed.code(base);
  return typed.code(pips(at(skill, "base")) + pips(at(skill, "mod")) + (at(skill, "isAdvancedSkill") ? 0 : base));
}

/**
 * The actor's own `er` and `pr` include Strength, which these rules leave out.
 * @param {ActorDoc} actor
 * @param {"er"|"pr"} kind
 */
function armourOf(actor, kind) {
  const worn = itemsOf(actor, "armor").filter((item) => at(item, "equipped.value"));
  const left = worn.map((item) => Math.max(0, pips(at(item, kind)) - (ARMOUR_LOST[pips(at(item, "damaged"))] ?? 0)));
  return typed.code(left.reduce((total, piece) => total + piece, 0));
}

/** 0 of 0 means that the table does not use body points. @param {ActorDoc} actor */
function bodyPoints(actor) {
  const [current, max] = ["current", "max"].map((part) => typed.count(at(actor, `${BODY_POINTS}.${part}`)));
  return current || max ? (current ?? 0) : null;
}

/** @param {ActorDoc} actor */
function fieldsOf(actor) {
  const skills = Object.entries(SKILLS).map(([name, attribute]) => [name, codeFor(actor, itemNamed(actor, "skill", name), attribute)]);
  return {
    ...Object.fromEntries(skills),
    ...withoutNulls(notesOn(actor)),
    armour: { energy: armourOf(actor, "er"), physical: armourOf(actor, "pr") },
    hp: bodyPoints(actor),
  };
}

/** @param {ItemDoc} item */
function weaponSummary(item) {
  const { capacity = null, automatic = false } = notesOn(item);
  // The system has 0 for a range or a stun damage that the weapon lacks.
  const ranges = ["short", "medium", "long"].map((band) => [`${band}_range`, typed.count(at(item, `range.${band}`)) || null]);
  const stun = pips(at(item, "stun.score"));
  const extras = { ...Object.fromEntries(ranges), stun_damage: stun > 0 ? typed.code(stun) : null, stun_only: at(item, "stun.stun_only") === true || null };
  return { ...magazineOf(item), capacity, automatic, ...withoutNulls(extras) };
}

/**
 * @param {ActorDoc} actor
 * @param {ItemDoc} item
 */
function weaponOf(actor, item) {
  const attribute = at(item, "stats.attribute");
  const skill =
    itemNamed(actor, "specialization", at(item, "stats.specialization")) ?? itemNamed(actor, "skill", at(item, "stats.skill"));
  return {
    ...weaponSummary(item),
    loaded: roundsIn(item),
    capacity: need(item, "Capacity", notesOn(item).capacity, typed.count),
    skill: need(item, "Attribute", attribute, () => codeFor(actor, skill, attribute)),
    damage: typed.code(need(item, "DamageScore", at(item, "damage.score"), typed.count)),
    damage_type: lower(at(item, "damage.type")).startsWith("p") ? "physical" : "energy",
  };
}

/** @type {Adapter} */
export const od6s = {
  reads: (actor) => ["character", "npc", "creature"].includes(actor.type),
  summary: (actor) => ({ ruleset: "d6", fields: { hp: bodyPoints(actor) }, weapons: gunsOf(actor).map(weaponSummary) }),

  read: (actor, context) => ({
    ruleset: "d6",
    fields: fieldsOf(actor),
    weapons: gunsInUse(gunsOf(actor), context).map((item) => weaponOf(actor, item)),
  }),

  async write(actor, effects, stamper) {
    await writeMagazines(actor, effects, stamper);
    const wounds = effects.filter(({ weapon, path }) => !weapon && path[0] === "hp");
    if (wounds.length === 0) return;
    const left = wounds.reduce(changedValue, bodyPoints(actor));
    await stamper.update(actor, "body points", { [`system.${BODY_POINTS}.current`]: left }, wounds);
  },

  gaps: {
    // The three skills are for a world that calls them by other names.
    actor: ["rapid_shot", "leadership", "scale", ...Object.keys(SKILLS)],
    weapon: ["automatic", "capacity", "loaded", "reserve"],

    question(item, { mode = "single" }) {
      if (notesOn(item).capacity != null) return null;
      return { automatic: mode !== "single", capacity: magazineOf(item).loaded || null };
    },

    answered: (item, { automatic, capacity, loaded, reserve }) => ({
      "system.ammo": loaded,
      ...withNotes(item, { automatic, capacity, reserve }),
    }),
  },
};
