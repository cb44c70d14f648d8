// OpenD6's guns. The system never lowers `ammo`, which serves as the capacity, so what is loaded is in our notes.

import { attempt, withoutNulls } from "../../core/values.js";
import { refusal } from "../text.js";
import { at, need, notesOn, unlessBlank, unreadable, withNotes } from "./fields.js";
import { attributePips, bestSkill, code, config, isVehicle, itemsOf, lowerCase, pipsAt, rollCode, scaleOf } from "./od6s-scores.js";
import { means } from "./od6s-words.js";
import { count } from "./typed.js";

/** @import {MagazineBinding} from "./fields.js" */
/** @import {ActorDoc, Click, ItemDoc, Values} from "./index.js" */

/** @type {Values} */
const DAMAGE_TYPES = { e: "energy", p: "physical" };
/** The system's level of damage from which a weapon is useless. */
const WRECKED = 3;
const SOUNDS_AUTOMATIC = /machine|repeat|assault|(?<!semi-?)automatic/i;

/** @param {ItemDoc} item */
const isMounted = (item) => String(item.type) !== "weapon";

/** @param {ItemDoc} item */
const onlyStuns = (item) => at(item, "stun.stun_only") === true;

/** A launcher has no damage of its own: the system rolls its grenade's. @param {ItemDoc} item */
function isGun(item) {
  const subtype = at(item, "subtype");
  if (means(subtype, "MELEE") || means(subtype, "THROWN") || means(subtype, "EXPLOSIVE")) return false;
  return !means(subtype, "MISSILE") || onlyStuns(item) || at(item, "damage.muscle") === true || Number(at(item, "damage.score")) !== 0;
}

/** A crew fires a vehicle's guns from its own sheets, with the system's roll. @param {ActorDoc} actor */
export function gunsOf(actor) {
  if (!isVehicle(actor)) return itemsOf(actor, "weapon").filter(isGun);
  return at(actor, "embedded_pilot.value") ? [...itemsOf(actor, "vehicle-weapon"), ...itemsOf(actor, "starship-weapon")] : [];
}

/** @param {ItemDoc} item */
const ammoOn = (item) => at(item, isMounted(item) ? "ammo.value" : "ammo");

/** The first release noted the capacity and counted `ammo` down, so with such notes `ammo` is what is loaded. @param {ItemDoc} item */
function magazineOf(item) {
  const notes = notesOn(item);
  const ammo = attempt(() => unlessBlank(item, "Ammo", ammoOn(item), count, 0));
  const capacity = notes.capacity ?? (ammo || null);
  const loaded = notes.loaded ?? (notes.capacity == null ? capacity : ammo);
  return { capacity, loaded, reserve: notes.reserve ?? null, automatic: notes.automatic ?? false };
}

/** A capacity is noted only if it differs from the sheet's, so that an edit there counts. @type {(item: ItemDoc, magazine: Values) => object} */
export const withMagazine = (item, { automatic, capacity, loaded, reserve }) =>
  withNotes(item, { automatic, capacity: capacity === count(ammoOn(item)) ? null : capacity, loaded, reserve });

/** @type {(item: ItemDoc, click: Click) => Values|null} */
export function question(item, { mode = "single" }) {
  if (notesOn(item).automatic != null && magazineOf(item).capacity !== null) return null;
  return { automatic: notesOn(item).automatic ?? (mode !== "single" || SOUNDS_AUTOMATIC.test(item.name)) };
}

/** It reads `automatic` as it was noted, so that a gun which has not been asked about still will be. @type {MagazineBinding} */
export const MAGAZINE = { read: (item) => ({ ...magazineOf(item), automatic: notesOn(item).automatic }), write: withMagazine };

/** A starship's are in space units, and one like `STR+1` is rolled: with those the shooter chooses the range. @param {ItemDoc} item */
function rangesOf(item) {
  const bands = ["short", "medium", "long"].map((band) => [`${band}_range`, at(item, `range.${band}`)]);
  const isRolled = bands.some(([, typed]) => Object.keys(config().attributes).some((key) => lowerCase(typed).startsWith(key)));
  if (isRolled || String(item.type) === "starship-weapon") return {};
  // The books give a band as `3-10`, and the system has 0 for one that the weapon lacks.
  const farthest = (/** @type {unknown} */ typed) => count(lowerCase(typed).replace(/^\d+\s*[-–]\s*|\s*m$/g, ""));
  return Object.fromEntries(bands.map(([name, typed]) => [name, unlessBlank(item, "Metres", typed, farthest, 0) || null]));
}

/** @param {ItemDoc} item */
function stunOf(item) {
  const pips = pipsAt(item, "stun.score");
  return { stun_damage: pips > 0 ? code(pips) : null, stun_only: onlyStuns(item) || null };
}

/** @param {ItemDoc} item */
export function gunSummary(item) {
  const extras = { ...attempt(() => rangesOf(item)), ...attempt(() => stunOf(item)) };
  return { id: item.id ?? "", name: item.name, ...magazineOf(item), ...withoutNulls(extras) };
}

/** @type {(actor: ActorDoc, item: ItemDoc) => string} */
function skillWith(actor, item) {
  const stat = (/** @type {string} */ name) => at(item, isMounted(item) ? `${name}.value` : `stats.${name}`);
  const skill = bestSkill(actor, stat("specialization"), stat("skill"));
  const owner = skill && String(skill.type) === "specialization" ? skill : null;
  const attribute = attributePips(actor, owner ?? item, owner ? at(owner, "attribute") : stat("attribute"));
  const aids = isMounted(item) ? pipsAt(item, "fire_control.score") + pipsAt(actor, "ranged.score") : pipsAt(actor, "ranged.mod");
  // The rules have no difficulty of a weapon's own, so each point of it costs a pip.
  return rollCode(actor, skill, attribute + aids + pipsAt(item, "mods.attack") - pipsAt(item, "mods.difficulty"));
}

/** @type {(actor: ActorDoc, item: ItemDoc) => string} */
function damageOf(actor, item) {
  const wear = pipsAt(item, "damaged");
  if (wear >= WRECKED) throw refusal("not_allowed", "Sheet.Wrecked", { name: item.name });
  const { stun_damage: stun } = stunOf(item);
  if (onlyStuns(item) && stun) return stun;
  const pips = pipsAt(item, "damage.score") + (at(item, "damage.muscle") ? pipsAt(actor, "strengthdamage.score") : 0);
  if (pips <= 0) throw unreadable(item, "DamageScore", code(pips));
  return code(pips + pipsAt(item, "mods.damage") - (config().weaponDamage[wear]?.penalty ?? 0));
}

/**
 * @param {ActorDoc} actor
 * @param {ItemDoc} item
 * @param {{stun?: boolean}} options
 * @param {string} scale The shooter's, for a weapon that has none of its own.
 */
export function readGun(actor, item, { stun }, scale) {
  const subtype = at(item, "subtype");
  if (!isMounted(item) && !means(subtype, "RANGED") && !means(subtype, "MISSILE")) throw unreadable(item, "WeaponType", subtype);
  const gun = gunSummary(item);
  if (gun.loaded === null || gun.capacity === null) throw unreadable(item, "Ammo", ammoOn(item));
  const stunType = (stun || onlyStuns(item)) && pipsAt(item, "stun.score") > 0 && DAMAGE_TYPES[lowerCase(at(item, "stun.type"))];
  return {
    ...gun,
    ...withoutNulls(rangesOf(item)),
    skill: skillWith(actor, item),
    damage: damageOf(actor, item),
    damage_type: stunType || need(item, "DamageType", at(item, "damage.type"), (typed) => DAMAGE_TYPES[lowerCase(typed)[0]] ?? null),
    scale: scaleOf(item) ?? scale,
  };
}
