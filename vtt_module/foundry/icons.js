// Our icons, and the conditions that show as them. The icon is the truth, so a GM can also set and lift one by hand.

import { MODULE } from "./stored.js";

/** @import {Effect, Ruleset} from "../core/types.js" */
/** @import {ActorDoc} from "./sheets/index.js" */
/** @import {Stamper} from "./stored.js" */

export const CONDITIONS = ["suppressed", "pinned", "routed", "down"];
const ICONS = [...CONDITIONS, "aim", "clear_jam", "leader", "record", "reload", "rounds-1", "rounds-2", "rounds-3", "sheet"];

/** @param {string} condition */
const statusId = (condition) => `${MODULE}-${condition}`;

/** A plug-in's own action has no icon of ours, so it gets one of Foundry's. @param {string} name */
export const iconAt = (name) => (ICONS.includes(name) ? `modules/${MODULE}/foundry/icons/${name}.svg` : "icons/svg/combat.svg");

/** Call it after the game system has set its own: some replace the whole list. */
export function registerStatuses() {
  for (const condition of CONDITIONS) {
    const id = statusId(condition);
    const status = { id, name: `ENFILADE.Foundry.Status.${condition}`, img: iconAt(condition) };
    if (game.release.generation >= 14) Object.assign(CONFIG.statusEffects, { [id]: status });
    else CONFIG.statusEffects.push(status);
  }
}

/** @param {ActorDoc} actor */
export const isDown = (actor) => actor.statuses.has(statusId("down"));

/** @type {(actor: ActorDoc, condition: string, active: boolean) => Promise<unknown>} */
export const showCondition = (actor, condition, active) => actor.toggleStatusEffect(statusId(condition), { active });

/** @param {Effect} effect */
export const isStatusEffect = ({ path, value }) => path[0] === "conditions" && CONDITIONS.includes(value);

/**
 * @param {ActorDoc} actor
 * @param {Ruleset} [ruleset] Only its conditions count: a GM may mark a 'Mech as suppressed for reasons of their own.
 */
export function statusesOn(actor, ruleset) {
  return ruleset?.conditions.map(({ name }) => name).filter((name) => actor.statuses.has(statusId(name))) ?? [];
}

/**
 * An icon is a document of its own, so the stamp follows it. Setting one again after a crash between the two is harmless.
 * @param {ActorDoc} actor
 * @param {Effect[]} effects
 * @param {Stamper} stamper
 */
export async function setStatuses(actor, effects, stamper) {
  if (effects.length === 0 || stamper.isDone(actor, "statuses")) return;
  for (const { op, value } of effects) await showCondition(actor, value, op === "mark");
  await stamper.update(actor, "statuses", {});
}
