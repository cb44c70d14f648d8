// The rules judge every wound and call for every CON roll, so that each can be undone. The game system is only shown the
// result: its own `dealDamage` and `conditionsSet` would judge it again, and post a CON card that no undo could reach.

import { idFor } from "../stored.js";
import { countAt } from "./bindings.js";
import { at, notesOn } from "./fields.js";
import { count } from "./typed.js";

/** @import {Binding} from "./bindings.js" */
/** @import {ActorDoc, Values} from "./index.js" */

export const CONDITIONS = ["major_wound", "down", "con_roll_due", "unconscious", "dying", "dead", "dived"];
const SYSTEMS_CONDITIONS = ["criticalWounds", "prone", "unconscious", "dying", "dead"];
const HIT_POINTS = countAt("attribs.hp.value", "HitPoints");

/** The first release let the system judge, and noted under each of these names what the actor had before. */
const ONCE_BROUGHT_BY = { major_wound: ["prone", "dying", "dead"], down: ["dying", "dead"] };

/** @type {(actor: ActorDoc, condition: string) => boolean} */
const has = (actor, condition) => at(actor, `conditions.${condition}.value`) === true;

/** A sheet whose characteristics are blank has 0 of 0, and keeps no count. @param {ActorDoc} actor */
const keepsNoCount = (actor) => at(actor, "attribs.hp.max") === 0 && at(actor, "attribs.hp.value") === 0;

/** The sheet is the truth. Our note has what it lacks, and what a graver condition hides on it. @param {ActorDoc} actor */
function conditionsOn(actor) {
  const noted = (/** @type {string} */ name) => (notesOn(actor).conditions ?? ["major_wound"]).includes(name);
  const [dead, down] = [has(actor, "dead"), count(at(actor, "attribs.hp.value")) === 0 && !keepsNoCount(actor)];
  const dying = dead ? noted("dying") : has(actor, "dying");
  /** @type {Values} */
  const held = {
    major_wound: dead ? noted("major_wound") : has(actor, "criticalWounds"),
    down,
    con_roll_due: noted("con_roll_due") && !dead && !has(actor, "unconscious"),
    unconscious: dead || dying || down ? noted("unconscious") : has(actor, "unconscious"),
    dying,
    dead,
    dived: noted("dived"),
  };
  return CONDITIONS.filter((name) => held[name]);
}

/** As the system would have them: the dying are unconscious too, and the dead are nothing else. @param {string[]} held */
function shown(held) {
  const alive = (/** @type {string[]} */ ...names) => !held.includes("dead") && names.some((name) => held.includes(name));
  return { criticalWounds: alive("major_wound"), unconscious: alive("unconscious", "dying", "down"), dying: alive("dying"), dead: held.includes("dead") };
}

/** @type {(after: string[], actor: ActorDoc) => Values} */
function withConditions(after, actor) {
  const [before, notes] = [conditionsOn(actor), notesOn(actor)];
  const lifted = (/** @type {string} */ name) => before.includes(name) && !after.includes(name);
  const old = Object.entries(ONCE_BROUGHT_BY).filter(([name]) => notes[name] && lifted(name));
  const gone = old.flatMap(([name, brought]) => brought.filter((condition) => !notes[name].includes(condition)));
  const conditions = after.filter((name) => !gone.includes(name));

  // A major wound knocks its victim down. An undo must not stand up somebody who was prone before it.
  const falls = after.includes("major_wound") && !before.includes("major_wound");
  const rises = (lifted("major_wound") && notes.felled) || gone.includes("prone");
  const felled = falls ? !has(actor, "prone") : Boolean(notes.felled) && !rises;
  const values = { ...shown(conditions), prone: falls || (has(actor, "prone") && !rises) };
  const outdated = Object.keys(ONCE_BROUGHT_BY).filter((name) => before.includes(name) !== after.includes(name));
  return {
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [`system.conditions.${name}.value`, value])),
    notes: { conditions, felled, ...Object.fromEntries(outdated.map((name) => [name, undefined])) },
  };
}

/** @type {Record<string, Binding>} */
export const WOUNDS = {
  hp: { ...HIT_POINTS, read: (actor) => (keepsNoCount(actor) ? null : HIT_POINTS.read(actor)) },
  conditions: { read: conditionsOn, write: withConditions },
};

/** Makes the system's active effects agree with the sheet. It can safely be run again from any point. @param {ActorDoc} actor */
export async function matchIcons(actor) {
  for (const name of SYSTEMS_CONDITIONS) {
    const id = idFor(`CoC7 ${name}`);
    const icons = actor.effects.filter((effect) => effect.statuses.has(name) || effect.id === id);
    if (!has(actor, name)) for (const icon of icons) await icon.delete();
    else if (!icons.some(({ statuses }) => statuses.has(name))) await addIcon(actor, name, id);
  }
}

/**
 * The system acts on an effect that is made with a status, so this one is made with none and then given it.
 * @type {(actor: ActorDoc, name: string, _id: string) => Promise<void>}
 */
async function addIcon(actor, name, _id) {
  if (!game.settings.get("CoC7", "enableStatusIcons") || !Object.values(CONFIG.statusEffects).some(({ id }) => id === name)) return;
  const { documentClass } = CONFIG.ActiveEffect;
  const usual = await documentClass.fromStatusEffect(name);
  const blank = { ...usual.toObject(), _id, statuses: [], flags: { core: { overlay: name === "dead" } } };
  const icon = actor.effects.get(_id) ?? (await documentClass.create(blank, { parent: actor, keepId: true }));
  await icon?.update({ statuses: [name] });
}
