// Damage in Call of Cthulhu goes through the system's own `dealDamage`, a bullet at a time, so that major wounds, dying,
// the CON roll and Pulp's variations come out as the system has them. An undo, an amendment or a restore brings no
// bullets, only the net change, so the system's conditions are then set and lifted here.

import { changedValue } from "../../core/effects.js";
import { at, notesOn, withNotes } from "./fields.js";
import { count } from "./typed.js";

/** @import {Effect} from "../../core/types.js" */
/** @import {ActorDoc} from "./index.js" */
/** @import {Stamper} from "../stored.js" */

/**
 * The system's own methods. Version 8 sets conditions by the list, and version 7 one at a time.
 * @typedef {ActorDoc & {dealDamage: (amount: number, options: {ignoreArmor: boolean}) => Promise<number>}
 *   & Partial<Record<"conditionsSet"|"conditionsUnset", (names: string[]) => Promise<void>>>
 *   & Record<"setCondition"|"unsetCondition", (name: string) => Promise<void>>} Investigator
 */

/** For each of the rules' conditions, the system's that may come with it. @type {Record<string, string[]>} */
export const BROUGHT_BY = {
  major_wound: ["criticalWounds", "prone", "dying", "dead"],
  down: ["unconscious", "dying", "dead"],
};

/** @type {(actor: ActorDoc, condition: string) => boolean} */
const has = (actor, condition) => at(actor, `conditions.${condition}.value`) === true;

/** @param {ActorDoc} actor */
export const hitPoints = (actor) => count(at(actor, "attribs.hp.value"));

/** On the dead, the system puts that one condition in the place of a major wound. @param {ActorDoc} actor */
export function conditionsOn(actor) {
  return [...(has(actor, "criticalWounds") || has(actor, "dead") ? ["major_wound"] : []), ...(hitPoints(actor) === 0 ? ["down"] : [])];
}

/** @type {(actor: ActorDoc, effects: Effect[], stamper: Stamper) => Promise<void>} */
export async function writeWounds(actor, effects, stamper) {
  // A mark with `was` repeats a condition that the target had already.
  const marked = effects.filter(({ op, was }) => op === "mark" && !was).map(({ value }) => value);
  const lifted = effects.filter(({ op, value }) => op === "unmark" && !marked.includes(value)).map(({ value }) => value);
  if (marked.length > 0) {
    // An undo must not stand up somebody who was prone before the shot.
    const before = marked.map((name) => [name, BROUGHT_BY[name].filter((condition) => has(actor, condition))]);
    await stamper.update(actor, "before", withNotes(actor, Object.fromEntries(before)));
  }
  // The system has not judged every bullet if an earlier host died part-way.
  let judged = effects.some(({ dealt }) => dealt);
  for (const [place, effect] of effects.entries()) {
    const step = `effect ${place}`;
    if (effect.path[0] !== "hp") continue;
    if (stamper.isDone(actor, step)) judged = false;
    else if (effect.dealt) await strike(actor, effect, stamper, step);
    else await stamper.update(actor, step, { "system.attribs.hp.value": changedValue(hitPoints(actor), effect) }, [effect]);
  }
  if (marked.length + lifted.length === 0 || stamper.isDone(actor, "marks")) return;
  await followConditions(actor, judged ? [] : marked, lifted);
  await stamper.update(actor, "marks", {});
}

/**
 * Gives the system's conditions what follows from a change to the rules' own. It can safely be run twice.
 * @type {(actor: ActorDoc, marked: string[], lifted: string[]) => Promise<void>}
 */
async function followConditions(actor, marked, lifted) {
  const now = [...conditionsOn(actor), ...marked].filter((name) => !lifted.includes(name));
  const [wounded, down] = [now.includes("major_wound"), now.includes("down")];
  const pulp = game.settings.get("CoC7", "pulpRuleIgnoreMajorWounds");
  const due = Object.entries({ unconscious: down, dying: down && wounded, criticalWounds: wounded && !pulp, prone: wounded && !pulp });
  const lift = lifted.flatMap((name) => BROUGHT_BY[name].filter((condition) => has(actor, condition) && !notesOn(actor)[name]?.includes(condition)));
  // The dead have no other condition, so one who lives again is given back all that are due.
  const brought = (has(actor, "dead") ? (lift.includes("dead") ? now : []) : marked).flatMap((name) => BROUGHT_BY[name]);
  await setConditions(actor, due.filter(([name, is]) => is && brought.includes(name) && !has(actor, name)).map(([name]) => name), true);
  await setConditions(actor, [...new Set(lift)], false);
}

/** @type {(actor: ActorDoc, names: string[], on: boolean) => Promise<void>} */
async function setConditions(actor, names, on) {
  const system = /** @type {Investigator} */ (actor);
  if (system.conditionsSet) await system[on ? "conditionsSet" : "conditionsUnset"]?.(names);
  else for (const name of names) await system[on ? "setCondition" : "unsetCondition"](name);
}

/**
 * The system makes the update itself, so the stamp is slipped into it on its way to the server.
 * @type {(actor: ActorDoc, bullet: Effect, stamper: Stamper, step: string) => Promise<void>}
 */
async function strike(actor, bullet, stamper, step) {
  const before = hitPoints(actor);
  const hook = Hooks.on("preUpdateActor", (updated, changes) => {
    if (updated.uuid !== actor.uuid || foundry.utils.getProperty(changes, "system.attribs.hp.value") === undefined) return;
    for (const [path, value] of Object.entries(stamper.stampFor(actor, step))) foundry.utils.setProperty(changes, path, value);
  });
  try {
    await /** @type {Investigator} */ (actor).dealDamage(bullet.dealt ?? 0, { ignoreArmor: true });
  } finally {
    Hooks.off("preUpdateActor", hook);
  }
  if (before && hitPoints(actor) === before) stamper.rejected.push(bullet);
  await stamper.update(actor, step, {});
}
