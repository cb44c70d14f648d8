// Reads and writes a token's sheet, through whichever adapter understands its actor.

import { applyEffects, wearingOff } from "../../core/effects.js";
import { newProfile } from "../../core/profile.js";
import { Refused } from "../../core/refused.js";
import { attempt } from "../../core/values.js";
import { isStatusEffect, setStatuses, statusesOn } from "../icons.js";
import { readFlag, Stamper } from "../stored.js";
import { leaderOf, tokenAt } from "../tokens.js";
import { atow } from "./atow.js";
import { coc7 } from "./coc7.js";
import { od6s } from "./od6s.js";
import { profiles } from "./profiles.js";

/** @import {Ask, Effect, ReadContext, Ruleset, Sheet, Stamp, Unwritten} from "../../core/types.js" */
/** @import {TokenDoc} from "../tokens.js" */
/** @typedef {Actor.Implementation} ActorDoc */
/** @typedef {Item.Implementation} ItemDoc */
/** @typedef {Record<string, any>} Values */
/** @typedef {Omit<Sheet, "id"|"name">} Contents */

/**
 * @typedef {object} Adapter
 * @property {(actor: ActorDoc) => boolean} reads Whether this is a kind of actor that it understands.
 * @property {(actor: ActorDoc) => Contents} summary Its ruleset and the counts that can be written, whatever else is
 *   wrong with it. One that cannot be read is null. Its weapons are those that a click on the sheet fires.
 * @property {(actor: ActorDoc, context: ReadContext) => Contents} read Refuses, naming the field, what it cannot read.
 * @property {(actor: ActorDoc, effects: Effect[], stamper: Stamper, ruleset?: Ruleset) => Promise<void>} write
 * @property {string[]} [conditions] Those that it reads and writes itself. Any other shows as our icon, if it has one.
 * @property {() => EntryPoint[]} [entryPoints] For the version of the system that is installed.
 * @property {(actor: ActorDoc, ask: Ask) => Promise<void>} [prepare] Asks the bridge for what `summary` and `read` need.
 * @property {(actor: ActorDoc) => string[]} [remarks] What the sheet has or lacks that the GM should know of.
 * @property {object} [updateOptions] For each update that writes an effect.
 * @property {(wrap: Wrap) => boolean[]} [takeOver] Stops what the system would do by itself that the rules do too.
 * @property {(data: Values) => Gun|null} [dropped] The gun that its sheet has dragged to the hotbar, if that is no item.
 * @property {Gaps} [gaps]
 * @property {(actor: ActorDoc, weapon: string, line: Line) => Range} [range]
 * @property {(actor: ActorDoc, weapon: string, line: Line) => Range} [situation] What the targets settle, whatever the range.
 * @property {(token: TokenDoc) => number} [facing] In degrees clockwise from down the screen, if that is not its rotation.
 */

/**
 * A method through which the game system fires a weapon.
 * @typedef {object} EntryPoint
 * @property {string} method Its path from the global scope, as libWrapper takes it.
 * @property {(self: any, ...given: any[]) => Gun|null} gun What a call is about, from its `this` and its arguments. It must
 *   not wait, since the system may need the event as it is. Null leaves the call to the system.
 * @property {(self: any, ask: Ask, ...given: any[]) => Promise<unknown[]>|null} [wait] If the bridge must be asked first.
 *   It gives the arguments to go on with.
 */

/** @typedef {(method: string, wrapper: import("../entry-points.js").Wrapper) => boolean} Wrap */
/** A weapon's id, and the token that its sheet was opened from. @typedef {{actor: ActorDoc|null, weapon: string|null, token?: TokenDoc|null}} Gun */
/** @typedef {{distance: number, units: string, shooter: TokenDoc, targets: TokenDoc[]}} Line The distance is to the farthest. */
/** @typedef {{options: Values, warning?: string}} Range */
/** @typedef {{action: string, mode?: string}} Click With no `mode`, the player has yet to choose one. */

/**
 * What the rules need and a game system's sheet has no place for, or often leaves blank.
 * @typedef {object} Gaps
 * @property {string[]} actor The names of sheet fields, which are kept in our flag.
 * @property {string[]} [overrides] Those of them that, left empty, are read from the sheet.
 * @property {string[]} weapon The names of weapon fields, whose values a `summary` gives.
 * @property {(item: ItemDoc, click: Click) => Values|null} question Likely answers, or null if there is no need to ask.
 * @property {(item: ItemDoc, answers: Values) => object} answered The update that remembers them.
 */

const SYSTEMS = new Map([
  ["atow-battletech", atow],
  ["CoC7", coc7],
  ["od6s", od6s],
  ["nonex-ist-od6s", od6s],
]);

export const systemAdapter = () => SYSTEMS.get(game.system.id);

/**
 * @param {ActorDoc|null|undefined} actor
 * @returns {Adapter|null} Null if it is in no system that we know, and has been given no profile.
 */
export function adapterFor(actor) {
  if (!actor) return null;
  if (profiles.reads(actor)) return profiles;
  const adapter = systemAdapter();
  return adapter?.reads(actor) ? adapter : null;
}

/** @param {Combat.Implementation} combat */
export const hasSheets = (combat) => combat.combatants.some(({ token }) => Boolean(adapterFor(token?.actor)));

/** @type {(token: TokenDoc) => Sheet|null} */
export function sheetSummary({ actor, uuid, name }) {
  const contents = actor && adapterFor(actor)?.summary(actor);
  return contents ? { ...contents, id: uuid, name } : null;
}

/**
 * A linked actor is the sheet of all its tokens, on every scene, and outlives them. Its UUID is the sheet's id.
 * @type {(token: string, sheetId?: string) => ActorDoc|null|undefined}
 */
function actorOf(token, sheetId) {
  const actor = sheetId ? game.actors.find(({ uuid }) => uuid === sheetId) : tokenAt(token)?.actor;
  // A stamp from a newer release is refused now, before anything is spent that could not then be written.
  for (const document of actor ? [actor, ...actor.items] : []) readFlag(document, "stamp");
  return actor;
}

/** Call it before a sheet's weapons are needed. @type {(token: string, ask: Ask, sheetId?: string) => Promise<void>} */
export async function prepareSheet(token, ask, sheetId) {
  const actor = attempt(() => actorOf(token, sheetId));
  if (actor) await adapterFor(actor)?.prepare?.(actor, ask);
}

/** @type {(token: string, context: ReadContext, rulesets: Ruleset[]) => Sheet|null} */
export function readSheet(id, context, rulesets) {
  const [token, actor] = [tokenAt(id), actorOf(id, context.sheetId)];
  if (!actor) return token && !context.sheetId ? { id, name: token.name, ruleset: "", fields: {}, weapons: [] } : null;
  const borne = rulesets.flatMap((described) => statusesOn(actor, described));
  const otherwise = (context.role === "target" && context.ruleset) || (context.role === "combatant" && wearingOff(rulesets, borne)) || "";
  const { ruleset, fields, weapons, full } = adapterFor(actor)?.read(actor, context) ?? newProfile(otherwise);
  const statuses = statusesOn(actor, rulesets.find((described) => described.name === ruleset));
  const conditions = [...new Set([...(fields.conditions ?? []), ...statuses])];
  const leader = token && leaderOf(token);
  const sheetId = context.sheetId ?? (token?.actorLink ? actor.uuid : undefined);
  return { id, name: (token ?? actor).name, sheetId, ruleset, fields: { ...fields, conditions }, weapons, full, links: leader ? { leader: leader.uuid } : {} };
}

/** @type {(token: string, effects: Effect[], stamp: Stamp, rulesets: Ruleset[]) => Promise<Unwritten>} */
export async function writeSheet(token, effects, stamp, rulesets) {
  const stamper = new Stamper(token, stamp, systemAdapter()?.updateOptions);
  try {
    const actor = actorOf(token, effects[0].sheet);
    if (!actor) return { effects };
    const adapter = adapterFor(actor);
    const sheet = adapter?.summary(actor) ?? newProfile("");
    const ruleset = rulesets.find(({ name }) => name === sheet.ruleset);
    const statuses = effects.filter((effect) => isStatusEffect(effect) && !adapter?.conditions?.includes(effect.value));
    const others = effects.filter((effect) => !statuses.includes(effect));
    const { lost } = applyEffects(sheet, others, ruleset);
    if (adapter !== profiles) lost.push(...others.filter(({ path, value }) => path[0] === "conditions" && !adapter?.conditions?.includes(value)));

    await setStatuses(actor, statuses, stamper);
    await adapter?.write(actor, others.filter((effect) => !lost.includes(effect)), stamper, ruleset);
    return { effects: effects.filter((effect) => lost.includes(effect) || stamper.rejected.includes(effect)) };
  } catch (error) {
    // A damaged flag is met before anything is written, and trying again would not mend it.
    if (error instanceof Refused) return { effects, reason: error.message };
    throw error;
  }
}
