// Call of Cthulhu's weapons and skills, as the game system keeps them.

import { hasFlag } from "../stored.js";
import { refusal } from "../text.js";
import { at, need, notesOn, withNotes } from "./fields.js";
import * as typed from "./typed.js";

/** @import {Shot} from "../../core/types.js" */
/** @import {MagazineBinding} from "./fields.js" */
/** @import {ActorDoc, Gaps, ItemDoc} from "./index.js" */

const ROWS = ["normal", "long", "extreme"];
const MOST_SHOTS = 3;
const MOST_DICE = 2;

/** @type {(item: ItemDoc, ...properties: string[]) => boolean} */
export const is = (item, ...properties) => properties.some((property) => at(item, `properties.${property}`) === true);

/** Guns, bows and explosives. Whips and whatever else is thrown have nothing to load, and are left to the system. @param {ItemDoc} item */
function isGun(item) {
  if (String(item.type) !== "weapon" || !is(item, "rngd")) return false;
  return is(item, "blst") || (!is(item, "thrown") && (!is(item, "addb", "ahdb") || typed.capacities(at(item, "bullets")) !== null));
}

/** @param {ActorDoc} actor */
export const gunsOf = (actor) => actor.items.filter(isGun);

/** The system's own id for a skill is the same in every language. @param {ItemDoc} skill */
const namesOf = (skill) => [foundry.utils.getProperty(skill, "flags.CoC7.cocidFlag.id"), skill.name];

/** @type {(actor: ActorDoc|null, name: string) => ItemDoc|undefined} */
export const skillCalled = (actor, name) => actor?.items.find((item) => String(item.type) === "skill" && namesOf(item).includes(name));

/** Version 7 derives the value on the item itself. @param {ItemDoc} skill */
export const valueOf = (skill) => need(skill, "Skill", foundry.utils.getProperty(skill, "value") ?? at(skill, "value"), typed.count);

/** @type {(item: ItemDoc, slot: "main"|"alternativ") => ItemDoc|undefined} */
function linkedSkill(item, slot) {
  const [id, name] = [at(item, `skill.${slot}.id`), at(item, `skill.${slot}.name`)];
  return item.actor?.items.get(String(id)) ?? (name ? skillCalled(item.actor, String(name)) : undefined);
}

/** The stock machine guns are not marked as automatic, but their skill says what they are. @param {ItemDoc} item */
function automatic(item) {
  if (is(item, "auto", "brst")) return is(item, "auto") ? "full" : "burst";
  const skills = [linkedSkill(item, "main"), linkedSkill(item, "alternativ")].flatMap((skill) => (skill ? namesOf(skill) : []));
  return !notesOn(item).chosen && /machine.?gun/i.test([...skills, at(item, "skill.main.name")].join()) ? "full" : "none";
}

/** The stock guns are not marked as impaling, though all but shotguns do. @param {ItemDoc} item */
const impales = (item) => is(item, "impl") || (!notesOn(item).asked && !is(item, "shotgun", "addb", "ahdb", "blst"));

/** The system has no place for a jam or for spare rounds. @param {ItemDoc} item */
function magazineOf(item) {
  const { reserve = null, jammed = false } = notesOn(item);
  return { loaded: typed.isBlank(at(item, "ammo")) ? 0 : typed.count(at(item, "ammo")), reserve, jammed };
}

/** @type {MagazineBinding} */
export const MAGAZINE = {
  read: magazineOf,
  write: (item, { loaded, reserve, jammed }) => ({ ...(loaded !== null && { "system.ammo": loaded }), ...withNotes(item, { reserve, jammed }) }),
};

/** Of several magazines, the one chosen, or else the smallest that holds what is loaded. @param {ItemDoc} item */
function capacityOf(item) {
  const sizes = typed.capacities(at(item, "bullets")) ?? [];
  const chosen = notesOn(item).capacity;
  if (chosen != null && sizes.length > 1) return chosen;
  return sizes.find((size) => size >= (magazineOf(item).loaded ?? 0)) ?? sizes.at(-1) ?? null;
}

/** @param {ItemDoc} item */
const usesOf = (item) => [at(item, "usesPerRound.max"), at(item, "usesPerRound.normal")].find((uses) => !typed.isBlank(uses)) ?? 1;

/** @param {ItemDoc} item */
export function weaponSummary(item) {
  const uses = typed.usesPerRound(usesOf(item));
  return {
    id: item.id ?? "",
    name: item.name,
    ...magazineOf(item),
    capacity: capacityOf(item),
    automatic: automatic(item),
    impales: impales(item),
    shots_per_round: uses && Math.min(uses, MOST_SHOTS),
    blast_radius: (is(item, "blst") && typed.count(at(item, "blastRadius"))) || null,
  };
}

/**
 * A shotgun has a range and a damage in each of the rows that it reaches. Any other weapon has only the first.
 * @type {(item: ItemDoc, column: "value"|"damage") => string[]}
 */
export function rowsOf(item, column) {
  const rows = ROWS.slice(0, is(item, "shotgun") ? ROWS.length : 1).map((row) => String(at(item, `range.${row}.${column}`) ?? "").trim());
  const blank = rows.findIndex(typed.isBlank);
  return blank < 0 ? rows : rows.slice(0, blank);
}

/** In the rules' notation, which they read and refuse themselves. @type {(item: ItemDoc, range: unknown) => string} */
function damageOf(item, range) {
  const bonus = is(item, "addb") ? "+DB" : is(item, "ahdb") ? "+half DB" : "";
  // After a slash, a bare number would divide.
  const rows = rowsOf(item, "damage").map((row, place) => (place > 0 && /^\d+(?![\d\s]*[dw])/i.test(row) ? `(${row})` : row) + bonus);
  const damage = need(item, "Damage", at(item, "range.normal.damage"), () => rows.join("/") || null);
  const far = range === "long" || range === "very_long";
  if (far && is(item, "shotgun") && !damage.includes("/")) throw refusal("not_allowed", "Sheet.NoDamageThatFar", { name: item.name });
  const remarks = ["burn", "stun"].filter((property) => is(item, property));
  return remarks.length > 0 ? `${damage} (${remarks.join(", ")})` : damage;
}

/** Active effects put these on a weapon or on its main skill. @param {ItemDoc} item */
function bonusDice(item) {
  const own = [item, linkedSkill(item, "main")].map((each) => (each ? need(each, "BonusDice", at(each, "bonusDice") ?? 0, typed.signed) : 0));
  return Math.max(-MOST_DICE, Math.min(own[0] + own[1], MOST_DICE));
}

/** @type {(actor: ActorDoc, item: ItemDoc, options: Shot["options"]) => ReturnType<typeof weaponSummary> & Record<string, unknown>} */
export function weaponOf(actor, item, { mode = "single", range }) {
  const skill = (mode === "single" ? undefined : linkedSkill(item, "alternativ")) ?? linkedSkill(item, "main");
  if (!skill) throw refusal("invalid_request", "Sheet.NoSkill", { name: item.name, actor: actor.name });
  const summary = weaponSummary(item);
  return {
    ...summary,
    loaded: need(item, "Ammo", at(item, "ammo"), () => summary.loaded),
    capacity: need(item, "Capacity", at(item, "bullets"), () => summary.capacity),
    shots_per_round: need(item, "Uses", usesOf(item), () => summary.shots_per_round),
    blast_radius: is(item, "blst") ? need(item, "BlastRadius", at(item, "blastRadius"), () => summary.blast_radius) : null,
    skill: valueOf(skill),
    bonus_dice: bonusDice(item),
    damage: damageOf(item, range),
    malfunction: need(item, "Malfunction", at(item, "malfunction"), typed.malfunction),
  };
}

/** @type {Omit<Gaps, "actor">} */
export const gunGaps = {
  weapon: ["automatic", "capacity", "loaded", "reserve", "impales"],

  question(item, { action, mode }) {
    const unused = action === "attack" && magazineOf(item).loaded === 0 && !hasFlag(item, "stamp");
    const unmarked = action === "attack" && !is(item, "auto", "brst") && !notesOn(item).asked;
    const doubted = automatic(item) === "none" && mode !== "single";
    const unsized = typed.isBlank(at(item, "bullets")) || typed.count(at(item, "bullets")) === 0;
    if (!unsized && !(unmarked && (unused || doubted))) return null;
    const wanted = mode === "full_auto" ? "full" : mode === "burst" && "burst";
    return { ...(unmarked && doubted && wanted && { automatic: wanted }), ...(unused && { loaded: capacityOf(item) }) };
  },

  answered: (item, { automatic: kind, capacity, loaded, reserve, impales: impl }) => ({
    "system.properties": { auto: kind === "full", brst: kind === "burst" || (kind === "full" && is(item, "brst")), impl },
    "system.ammo": loaded,
    // Version 7 can hold a list of magazines, which stays as it was written.
    ...((typed.capacities(at(item, "bullets"))?.length ?? 0) < 2 && { "system.bullets": capacity }),
    // The first release noted only `asked`, and offered "None" for a machine gun, so that answer was nobody's choice.
    ...withNotes(item, { asked: true, chosen: true, capacity, reserve }),
  }),
};
