// Call of Cthulhu 7th edition, versions 7 and 8 of the game system.

import { withoutNulls } from "../../core/values.js";
import { hasFlag } from "../stored.js";
import { refusal, text } from "../text.js";
import { BROUGHT_BY, conditionsOn, hitPoints, writeWounds } from "./coc7-wounds.js";
import { at, gunsInUse, magazineOf, need, notesOn, roundsIn, withNotes, writeMagazines } from "./fields.js";
import * as typed from "./typed.js";

/** @import {Shot} from "../../core/types.js" */
/** @import {ActorDoc, Adapter, ItemDoc} from "./index.js" */

/** The rules' bands, each with the sheet's row for it and how many base ranges it reaches. */
const BANDS = [
  { band: "base", row: "normal", reach: 1 },
  { band: "long", row: "long", reach: 2 },
  { band: "very_long", row: "extreme", reach: 4 },
];
const FEET_PER_YARD = 3;

/** @type {(item: ItemDoc, ...properties: string[]) => boolean} */
const is = (item, ...properties) => properties.some((property) => at(item, `properties.${property}`) === true);

/** What is thrown or drawn by hand adds a damage bonus, and is left to the system. @param {ActorDoc} actor */
const gunsOf = (actor) =>
  actor.items.filter((item) => String(item.type) === "weapon" && is(item, "rngd") && !is(item, "thrown", "addb", "ahdb"));

/** @param {ItemDoc} item */
const automatic = (item) => (is(item, "auto") ? "full" : is(item, "brst") ? "burst" : "none");

/** The stock guns are not marked as impaling, though all but shotguns do. @param {ItemDoc} item */
const impales = (item) => is(item, "impl") || (!notesOn(item).asked && !is(item, "shotgun"));

/** Of several magazines, the one chosen, or else the smallest that holds what is loaded. @param {ItemDoc} item */
function capacityOf(item) {
  const sizes = typed.capacities(at(item, "bullets")) ?? [];
  const chosen = notesOn(item).capacity;
  if (chosen != null && sizes.length > 1) return chosen;
  return sizes.find((size) => size >= (magazineOf(item).loaded ?? 0)) ?? sizes.at(-1) ?? null;
}

/** @param {ItemDoc} item */
const weaponSummary = (item) => ({ ...magazineOf(item), capacity: capacityOf(item), automatic: automatic(item), impales: impales(item) });

/**
 * A shotgun has a range and a damage for each band: in its three rows, or all in the first as `4D6/2D6/1D6`.
 * @param {ItemDoc} item
 * @param {"value"|"damage"} column
 */
function byBand(item, column) {
  const first = at(item, `range.normal.${column}`);
  const split = typed.parts(first);
  if (split.length > 1 && /^\d/.test(split[0])) return split;
  const rows = BANDS.map(({ row }) => at(item, `range.${row}.${column}`));
  return is(item, "shotgun") && !typed.isBlank(rows[1]) ? rows : [first];
}

/**
 * @param {ItemDoc} item
 * @param {unknown} range
 */
function damageAt(item, range) {
  const damages = byBand(item, "damage");
  const place = damages.length > 1 ? Math.max(0, BANDS.findIndex(({ band }) => band === range)) : 0;
  if (place > 0 && typed.isBlank(damages[place])) throw refusal("not_allowed", "Sheet.NoDamageThatFar", { name: item.name });
  return need(item, "Damage", damages[place], typed.dice);
}

/**
 * @param {ActorDoc} actor
 * @param {ItemDoc} item
 * @param {boolean} single
 */
function skillWith(actor, item, single) {
  const skills = actor.items.filter(({ type }) => String(type) === "skill");
  const linked = (/** @type {string} */ slot) => {
    const [id, name] = [at(item, `skill.${slot}.id`), at(item, `skill.${slot}.name`)];
    const isNamed = (/** @type {ItemDoc} */ skill) =>
      [skill.name, foundry.utils.getProperty(skill, "flags.CoC7.cocidFlag.id")].includes(name);
    return skills.find((skill) => skill.id === id) ?? (name ? skills.find(isNamed) : undefined);
  };
  const skill = (single ? undefined : linked("alternativ")) ?? linked("main");
  if (!skill) throw refusal("invalid_request", "Sheet.NoSkill", { name: item.name, actor: actor.name });
  // Version 7 derives the value on the item itself.
  return need(skill, "Skill", foundry.utils.getProperty(skill, "value") ?? at(skill, "value"), typed.count);
}

/**
 * @param {ActorDoc} actor
 * @param {ItemDoc} item
 * @param {Shot["options"]} options
 */
function weaponOf(actor, item, { mode = "single", range }) {
  return {
    ...weaponSummary(item),
    loaded: roundsIn(item),
    capacity: need(item, "Capacity", at(item, "bullets"), () => capacityOf(item)),
    skill: skillWith(actor, item, mode === "single"),
    damage: damageAt(item, range),
    malfunction: need(item, "Malfunction", at(item, "malfunction"), typed.malfunction),
  };
}

/** @param {ActorDoc} actor */
function targetOf(actor) {
  const { resists, impalable } = notesOn(actor);
  return {
    ...withoutNulls({ resists, impalable }),
    hp: hitPoints(actor),
    max_hp: typed.count(at(actor, "attribs.hp.max")) || null,
    armour: need(actor, "Armour", at(actor, "attribs.armor.value"), typed.armour),
    conditions: conditionsOn(actor),
  };
}

/** @type {Adapter} */
export const coc7 = {
  reads: (actor) => ["character", "npc", "creature"].includes(actor.type),
  entryPoints: () => [{ method: "CONFIG.Actor.documentClass.prototype.weaponRoll", gun: (actor, item) => ({ actor, weapon: item?.id }) }],
  conditions: Object.keys(BROUGHT_BY),
  summary: (actor) => ({ ruleset: "coc", fields: { hp: hitPoints(actor) }, weapons: gunsOf(actor).map(weaponSummary) }),

  read: (actor, context) => ({
    ruleset: "coc",
    fields: context.role === "target" ? targetOf(actor) : {},
    weapons: gunsInUse(gunsOf(actor), context).map((item) => weaponOf(actor, item, context.shot?.options ?? {})),
  }),

  async write(actor, effects, stamper) {
    await writeMagazines(actor, effects, stamper);
    await writeWounds(actor, effects, stamper);
  },

  range(actor, weapon, { distance, units }) {
    const item = actor.items.get(weapon);
    const yards = typed.inYards(distance, units);
    if (!item || yards === null) return { options: {} };
    const characteristic = (/** @type {string} */ name) => typed.count(at(actor, `characteristics.${name}.value`));
    // Rounded, so that a target exactly on a limit is inside it.
    const within = (/** @type {number} */ limit) => yards <= limit + 1e-6;
    if (within((characteristic("dex") ?? 0) / 5 / FEET_PER_YARD)) return { options: { range: "point_blank" } };

    const ranges = byBand(item, "value");
    if (typed.isBlank(ranges[0])) return { options: {} };
    const read = (/** @type {unknown} */ range) => need(item, "Range", range, () => typed.yards(range, characteristic));
    const found = BANDS.find(({ reach }, place) => within(typed.isBlank(ranges[place]) ? read(ranges[0]) * reach : read(ranges[place])));
    if (found) return { options: { range: found.band } };
    return { options: { range: "very_long" }, warning: text("Attack.OutOfRange", { name: item.name, yards: Math.round(yards) }) };
  },

  gaps: {
    actor: ["resists", "impalable"],
    weapon: ["automatic", "capacity", "loaded", "reserve", "impales"],

    question(item, { action, mode }) {
      const unused = action === "attack" && magazineOf(item).loaded === 0 && !hasFlag(item, "stamp");
      const unmarked = action === "attack" && automatic(item) === "none" && !notesOn(item).asked;
      const unsized = typed.isBlank(at(item, "bullets")) || typed.count(at(item, "bullets")) === 0;
      if (!unsized && !(unmarked && (unused || mode !== "single"))) return null;
      const wanted = mode === "full_auto" ? "full" : mode === "burst" && "burst";
      return { ...(unmarked && wanted && { automatic: wanted }), ...(unused && { loaded: capacityOf(item) }) };
    },

    answered: (item, { automatic: kind, capacity, loaded, reserve, impales: impl }) => ({
      "system.properties": { auto: kind === "full", brst: kind === "burst" || (kind === "full" && is(item, "brst")), impl },
      "system.ammo": loaded,
      // A list of magazines stays as it was written.
      ...((typed.capacities(at(item, "bullets"))?.length ?? 0) < 2 && { "system.bullets": capacity }),
      ...withNotes(item, { asked: true, capacity, reserve }),
    }),
  },
};
