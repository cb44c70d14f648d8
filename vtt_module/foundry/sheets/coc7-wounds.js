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
 * @property {(names: string[]) => Promise<void>} [conditionsUnset] From version 8.
 * @property {(name: string) => Promise<void>} unsetCondition Before it.
 */

/** For each of the rules' conditions, those that the system may set along with it. @type {Record<string, string[]>} */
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
  const marked = effects.filter(({ op }) => op === "mark").map(({ value }) => value);
  if (marked.length > 0) {
    // An undo must not stand up somebody who was prone before the shot.
    const before = marked.map((name) => [name, BROUGHT_BY[name]?.filter((condition) => has(actor, condition))]);
    await stamper.update(actor, "before", amendedFlag(actor, "notes", Object.fromEntries(before)));
  }
  for (const [place, effect] of effects.entries()) {
    const step = `effect ${place}`;
    if (stamper.isDone(actor, step)) continue;
    if (effect.op === "unmark") await lift(actor, effect.value, stamper, step);
    else if (effect.path[0] !== "hp") continue;
    else if (effect.dealt && effect.value <= 0) await strike(actor, effect.dealt, stamper, step);
    else {
      const hp = changedValue(count(at(actor, "attribs.hp.value")), effect);
      await stamper.update(actor, step, { "system.attribs.hp.value": hp });
    }
  }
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
  const system = methodsOf(actor);
  if (system.conditionsUnset) await system.conditionsUnset(brought);
  else for (const condition of brought) await system.unsetCondition(condition);
  await stamper.update(actor, step, {});
}
