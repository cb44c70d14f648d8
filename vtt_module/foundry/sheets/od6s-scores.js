// OpenD6's attributes, skills and scale. A score is a number of pips, usually three to a die.

import { at, need, unreadable } from "./fields.js";
import { isBlank } from "./typed.js";

/** @import {ActorDoc, ItemDoc, Values} from "./index.js" */

/** The rules' scales, by the score that Star Wars gives each. */
const SCALES = Object.entries({ character: 0, speeder: 6, walker: 12, starfighter: 18, capital: 36, death_star: 72 });
const LARGEST_SCALE = 100;

/** The system's tables, with the world's settings worked into them. @returns {Values} */
export const config = () => Object(game)[game.system.id].config;

/** @param {unknown} value */
export const lowerCase = (value) => String(value ?? "").trim().toLowerCase();

/** @param {ActorDoc} actor */
export const isVehicle = (actor) => ["vehicle", "starship"].includes(actor.type);

/** @type {(actor: ActorDoc, type: string) => ItemDoc[]} */
export const itemsOf = (actor, type) => actor.items.filter((item) => String(item.type) === type);

/** Babele translates an item's name, and keeps the one that it had. @param {ItemDoc} item */
export const namesOf = (item) => [item.name, foundry.utils.getProperty(item.flags, "babele.originalName")].filter(Boolean).map(lowerCase);

/** A modifier may be negative, and older sheets hold it as text. @type {(document: ActorDoc|ItemDoc, path: string, typed: unknown) => number} */
function pipsIn(document, path, typed) {
  if (isBlank(typed)) return 0;
  if (Number.isInteger(Number(typed))) return Number(typed);
  throw unreadable(document, "Pips", typed, { path });
}

/** The sum of some scores. @type {(document: ActorDoc|ItemDoc, ...paths: string[]) => number} */
export const pipsAt = (document, ...paths) => paths.reduce((total, path) => total + pipsIn(document, path, at(document, path)), 0);

/** 14 pips are `4D+2`. Those that are `flat` never turn into dice. @param {number} pips */
export function code(pips, flat = 0) {
  const [whole, perDie] = [Math.max(0, pips), config().pipsPerDice];
  const rest = (whole % perDie) + Math.max(0, flat);
  return `${Math.floor(whole / perDie)}D${rest ? `+${rest}` : ""}`;
}

/**
 * The pips of the attribute that `owner` names: by its key, or by the short name that the world gives it, such as DEX.
 * @type {(actor: ActorDoc, owner: ActorDoc|ItemDoc, name: unknown) => number}
 */
export function attributePips(actor, owner, name) {
  const keys = Object.keys(config().attributes);
  const find = () => keys.find((key) => key === lowerCase(name)) ?? keys.find((key) => lowerCase(name) && lowerCase(config().attributes[key].shortName) === lowerCase(name)) ?? null;
  const key = need(owner, "Attribute", name, find);
  return pipsAt(actor, `attributes.${key}.base`, `attributes.${key}.mod`);
}

/** What active effects add to a skill by its name. A specialisation with nothing of its own has its skill's. @type {(actor: ActorDoc, skill: ItemDoc) => number} */
function effectsOn(actor, skill) {
  const { skills = {}, specializations = {} } = Object(at(actor, "customeffects"));
  const added = String(skill.type) === "skill" ? skills[skill.name] : (specializations[skill.name] ?? skills[String(at(skill, "skill"))]);
  return pipsIn(skill, "customeffects", added);
}

/**
 * A roll's code, as the system works it out before wounds and actions.
 * @param {ActorDoc} actor
 * @param {ItemDoc|undefined} skill
 * @param {number} pips The attribute's, and any modifiers.
 */
export function rollCode(actor, skill, pips) {
  const own = skill ? pipsAt(skill, "base", "mod") : 0;
  const others = pips + pipsAt(actor, "roll_mod") + (skill ? effectsOn(actor, skill) : 0);
  return config().flatSkills ? code(others, own) : code(others + own);
}

/** The specialisation of that name, or else the skill. @type {(actor: ActorDoc, specialisation: unknown, skill: unknown) => ItemDoc|undefined} */
export function bestSkill(actor, specialisation, skill) {
  const named = (/** @type {string} */ type, /** @type {unknown} */ name) => itemsOf(actor, type).find((item) => namesOf(item).includes(lowerCase(name)));
  return named("specialization", specialisation) ?? named("skill", skill);
}

/** The nearest of the rules' scales, the larger in a tie. Null for a score of 0, which is unset. @param {ActorDoc|ItemDoc} document */
export function scaleOf(document) {
  const score = pipsAt(document, "scale.score");
  if (score > LARGEST_SCALE) throw unreadable(document, "Scale", score);
  if (score === 0) return null;
  return SCALES.reduce((nearest, next) => (Math.abs(next[1] - score) <= Math.abs(nearest[1] - score) ? next : nearest))[0];
}
