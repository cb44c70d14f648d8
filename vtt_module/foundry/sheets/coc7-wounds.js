// Damage in Call of Cthulhu goes through the system's own `dealDamage`, a bullet at a time, so that major wounds, dying,
// the CON roll and Pulp's variations come out as the system has them.

import { changedValue } from "../../core/effects.js";
import { amendedFlag } from "../stored.js";
import { at, notesOn } from "./fields.js";
import { count } from "./typed.js";

/** @import {Effect} from "../../core/types.js" */
/** @import {ActorDoc} from "./index.js" */
/** @import {Stamper} from "./stamper.js" */

/**
 * @typedef {object} SystemMethods
 * @property {(amount: number, options: {ignoreArmor: boolean}) => Promise<number>} dealDamage
 * @property {(names: string[]) => Promise<void>} [conditionsSet] From version 8.
 * @property {(names: string[]) => Promise<void>} conditionsUnset
 * @property {(name: string) => Promise<void>} setCondition Before it.
 * @property {(name: string) => Promise<void>} unsetCondition
 */

/** For each of the rules' conditions, the system's own, then those that it may set as well. @type {Record<string, string[]>} */
const BROUGHT_BY = {
  major_wound: ["criticalWounds", "prone", "dying", "dead"],
  down: ["unconscious", "dying", "dead"],
};

/** @param {ActorDoc} actor */
const methodsOf = (actor) => /** @type {ActorDoc & SystemMethods} */ (actor);

/** @type {(actor: ActorDoc, condition: string) => boolean} */
const has = (actor, condition) => at(actor, `conditions.${condition}.value`) === true;

/** @param {ActorDoc} actor */
export function conditionsOn(actor) {
  const down = count(at(actor, "attribs.hp.value")) === 0;
  return [...(has(actor, "criticalWounds") ? ["major_wound"] : []), ...(down ? ["down"] : [])];
}

/**
 * @param {ActorDoc} actor
 * @param {Effect[]} effects
 * @param {Stamper} stamper
 */
export async function writeWounds(actor, effects, stamper) {
  const steps = effects.map((effect, place) => ({ effect, step: `effect ${place}` })).filter(({ step }) => !stamper.isDone(actor, step));
  // A mark with `was` repeats a condition that the target had already.
  const marks = effects.filter(({ op, value, was }) => op === "mark" && !was && value in BROUGHT_BY).map(({ value }) => value);

  for (const { effect, step } of steps.filter(({ effect }) => !isBullet(effect))) {
    if (effect.op === "unmark") await lift(actor, effect.value, stamper, step);
    if (effect.path[0] !== "hp") continue;
    await stamper.update(actor, step, { "system.attribs.hp.value": changedValue(count(at(actor, "attribs.hp.value")), effect) });
  }
  if (marks.length > 0) {
    // An undo must not stand up somebody who was prone before the shot.
    const before = marks.map((name) => [name, BROUGHT_BY[name].filter((condition) => has(actor, condition))]);
    await stamper.update(actor, "before", amendedFlag(actor, "notes", Object.fromEntries(before)));
  }
  const bullets = steps.filter(({ effect }) => isBullet(effect));
  for (const { effect, step } of bullets) await strike(actor, effect.dealt ?? 0, stamper, step);
  if (marks.length === 0 || stamper.isDone(actor, "marks")) return;

  // The system has not judged every bullet if an earlier host died part-way, or an amended card brings only a difference.
  const judged = bullets.length > 0 && bullets.length === effects.filter(isBullet).length;
  if (!judged) await setConditions(actor, marks.map((name) => BROUGHT_BY[name][0]).filter((name) => !has(actor, name)), true);
  await stamper.update(actor, "marks", {});
}

/** @param {Effect} effect */
const isBullet = ({ path, value, dealt }) => path[0] === "hp" && value <= 0 && Boolean(dealt);

/**
 * @param {ActorDoc} actor
 * @param {string[]} names
 * @param {boolean} on
 */
async function setConditions(actor, names, on) {
  const system = methodsOf(actor);
  if (system.conditionsSet) await (on ? system.conditionsSet(names) : system.conditionsUnset(names));
  else for (const name of names) await (on ? system.setCondition(name) : system.unsetCondition(name));
}

/**
 * The system makes the update itself, so the stamp is slipped into it on its way to the server.
 * @param {ActorDoc} actor
 * @param {number} damage
 * @param {Stamper} stamper
 * @param {string} step
 */
async function strike(actor, damage, stamper, step) {
  const hook = Hooks.on("preUpdateActor", (updated, changes) => {
    if (updated.uuid !== actor.uuid || foundry.utils.getProperty(changes, "system.attribs.hp.value") === undefined) return;
    for (const [path, value] of Object.entries(stamper.stampFor(actor, step))) foundry.utils.setProperty(changes, path, value);
  });
  try {
    await methodsOf(actor).dealDamage(damage, { ignoreArmor: true });
  } finally {
    Hooks.off("preUpdateActor", hook);
  }
  await stamper.update(actor, step, {});
}

/**
 * @param {ActorDoc} actor
 * @param {string} name
 * @param {Stamper} stamper
 * @param {string} step
 */
async function lift(actor, name, stamper, step) {
  const before = notesOn(actor)[name] ?? [];
  const brought = (BROUGHT_BY[name] ?? []).filter((condition) => has(actor, condition) && !before.includes(condition));
  await setConditions(actor, brought, false);
  await stamper.update(actor, step, {});
}
