// Reads and writes a token's sheet, through whichever adapter understands its actor.

import { hasFlag, readFlag } from "../stored.js";
import { coc7 } from "./coc7.js";
import { od6s } from "./od6s.js";
import { profiles } from "./profiles.js";
import { leaderOf } from "./squads.js";
import { Stamper } from "./stamper.js";
import { isStatusEffect, setStatuses, statusesOn } from "./statuses.js";

/** @import {Effect, ReadContext, Ruleset, Sheet, Stamp} from "../../core/types.js" */
/** @import {TokenDoc} from "../tokens.js" */
/** @typedef {Actor.Implementation} ActorDoc */
/** @typedef {Item.Implementation} ItemDoc */
/** @typedef {Record<string, any>} Values */
/** @typedef {Omit<Sheet, "id"|"name">} Contents */

/**
 * @typedef {object} Adapter
 * @property {(actor: ActorDoc) => Contents} glance Its ruleset and its guns' ammunition, whatever else is wrong with it.
 * @property {(actor: ActorDoc, context: ReadContext) => Contents} read Refuses, naming the field, what it cannot read.
 * @property {(actor: ActorDoc, effects: Effect[], stamper: Stamper, rulesets: Ruleset[]) => Promise<void>} write
 * @property {Gaps} [gaps]
 * @property {(actor: ActorDoc, weapon: string, length: {distance: number, units: string}) => Range} [range]
 */

/** @typedef {{options: Values, warning?: string}} Range */
/** @typedef {{action: string, mode?: string}} Click With no `mode`, the player has yet to choose one. */

/**
 * What the rules need and a game system's sheet has no place for, or often leaves blank.
 * @typedef {object} Gaps
 * @property {string[]} actor The names of sheet fields, which are kept in our flag.
 * @property {(item: ItemDoc) => Values} weapon The weapon's fields to ask about, as they stand.
 * @property {(item: ItemDoc, click: Click) => Values|null} question Likely answers, or null if there is no need to ask.
 * @property {(item: ItemDoc, answers: Values) => object} answered The update that remembers them.
 */

/** Each game system's adapter, and the types of actor that it can read. */
const SYSTEMS = new Map([
  ["CoC7", coc7],
  ["od6s", od6s],
  ["nonex-ist-od6s", od6s],
]);
const PEOPLE = ["character", "npc", "creature"];

/**
 * @param {ActorDoc|null|undefined} actor
 * @returns {Adapter|null} Null if it is in no system that we know, and has been given no profile.
 */
export function adapterFor(actor) {
  if (!actor) return null;
  if (hasFlag(actor, "profile")) return profiles;
  return (PEOPLE.includes(actor.type) && SYSTEMS.get(game.system.id)) || null;
}

/**
 * @param {TokenDoc} token
 * @returns {Sheet|null}
 */
export function glanceAt({ actor, uuid, name }) {
  const contents = actor && adapterFor(actor)?.glance(actor);
  return contents ? { ...contents, id: uuid, name } : null;
}

/**
 * @param {TokenDoc} token
 * @param {ReadContext} context
 * @param {Ruleset[]} rulesets
 * @returns {Sheet}
 */
export function readSheet(token, context, rulesets) {
  const { actor, uuid: id, name } = token;
  if (!actor) return { id, name, ruleset: "", fields: {}, weapons: [] };
  // A stamp from a newer release is refused now, before anything is spent that could not then be written.
  for (const document of [actor, ...actor.items]) readFlag(document, "stamp");

  const { ruleset, fields, weapons } = adapterFor(actor)?.read(actor, context) ?? bare(actor, context, rulesets);
  const statuses = statusesOn(actor, rulesets.find((described) => described.name === ruleset));
  const conditions = [...new Set([...(fields.conditions ?? []), ...statuses])];
  const leader = leaderOf(token);
  return { id, name, ruleset, fields: { ...fields, conditions }, weapons, links: leader ? { leader: leader.uuid } : {} };
}

/**
 * A token with no sheet can still be pinned down, and must get up again when its turn is over.
 * @param {ActorDoc} actor
 * @param {ReadContext} context
 * @param {Ruleset[]} rulesets
 * @returns {Contents}
 */
function bare(actor, { role, ruleset }, rulesets) {
  const wearing = rulesets.find((one) => one.conditions.some(({ name, wears_off }) => wears_off && statusesOn(actor, one).includes(name)));
  return { ruleset: (role === "target" && ruleset) || (role === "combatant" && wearing?.name) || "", fields: {}, weapons: [] };
}

/**
 * @param {TokenDoc} token
 * @param {Effect[]} effects
 * @param {Stamp} stamp
 * @param {Ruleset[]} rulesets They give the defaults of fields that a profile leaves out.
 */
export async function writeSheet({ actor, uuid }, effects, stamp, rulesets) {
  if (!actor) return;
  const adapter = adapterFor(actor);
  const stamper = new Stamper(uuid, stamp);
  // Call of Cthulhu has conditions of its own for a character who is down.
  const statuses = adapter === coc7 ? [] : effects.filter(isStatusEffect);
  await setStatuses(actor, statuses, stamper);
  await adapter?.write(actor, effects.filter((effect) => !statuses.includes(effect)), stamper, rulesets);
}
