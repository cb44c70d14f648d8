// Heat in `atow-battletech`. Its track shows all that a 'Mech has, and our notes say how much of that is this round's.
// The system would also add heat for moves and engine hits, cool the 'Mech and roll for it. Our rules do all of that.

import { tableName } from "../stored.js";
import { SYSTEM } from "./atow-slots.js";
import { at, notesOn, unlessBlank, withNotes } from "./fields.js";
import { count } from "./typed.js";

/** @import {Binding} from "./bindings.js" */
/** @import {ActorDoc, Wrap} from "./index.js" */

const RATING_A_SINK = 25;
const FREE_SINKS = 10;
const MORE_THAN_ANY_MOVE = 99;

/** @param {ActorDoc} actor */
const track = (actor) => unlessBlank(actor, "Heat", at(actor, "heat.value"), count, 0);

/** @param {ActorDoc} actor */
const made = (actor) => Math.min(track(actor), notesOn(actor).heat_made ?? 0);

/** The system keeps the number in four places, and beside it the penalties for the heat that the round began with. @type {Required<Binding>["write"]} */
function write(_value, _actor, { heat, heat_made }) {
  const { movePenalty, fireMod } = Object(game)[SYSTEM].api?.computeHeatEffects?.(heat) ?? {};
  const total = heat + heat_made;
  return {
    ...Object.fromEntries(["value", "current", "unvented", "effects.unvented"].map((path) => [`system.heat.${path}`, total])),
    ...(fireMod !== undefined && { "system.heat.effects.movePenalty": movePenalty, "system.heat.effects.fireMod": fireMod }),
    notes: { heat_made },
  };
}

/** @type {Record<string, Binding>} */
export const HEAT = { heat: { read: (actor) => track(actor) - made(actor), write }, heat_made: { read: made, write } };

/** @param {ActorDoc} actor */
export const engineRating = (actor) => Number(/\d+/.exec(String(at(actor, "mech.engine")))?.[0] ?? 0);

/** What the sinks inside the engine shed. The sheet's own total is 0 until it is first opened, and falls with damage. @param {ActorDoc} actor */
export function shedByEngine(actor) {
  const { baseSinks, engineSinks, engineSinksUsed, isDouble, sinkType } = Object(at(actor, "heat"));
  const room = engineRating(actor) ? Math.floor(engineRating(actor) / RATING_A_SINK) : (count(baseSinks) ?? FREE_SINKS);
  // Older sheets count only those beyond the first ten.
  const older = count(engineSinksUsed) ?? room;
  const fitted = count(engineSinks) ?? (older <= room - FREE_SINKS ? FREE_SINKS + older : older);
  return Math.min(room, Math.max(fitted, room > FREE_SINKS ? FREE_SINKS : 0)) * (isDouble || sinkType === "double" ? 2 : 1);
}

/** As the system names a turn. @param {ActorDoc} actor */
function turnOf(actor) {
  const combat = game.combats.find(({ started, combatants }) => started && combatants.some(({ token }) => token?.actor === actor));
  return combat && `${combat.id}:${combat.round}:${combat.turn}`;
}

/**
 * Each of those steps has no hook, but first asks a flag whether it has been done this turn. These are the answers.
 * @type {Record<string, (actor: ActorDoc, flag: (key: string) => unknown) => unknown>}
 */
const ALREADY_DONE = {
  heatResolvedStamp: turnOf,
  heatAmmoExplosionCheckStamp: (actor) => `${turnOf(actor)}:${actor.uuid}`,
  engineHeatAppliedStamp: (_actor, flag) => flag("turnStamp"),
  moveHeatStamp: turnOf,
  moveHeatApplied: () => MORE_THAN_ANY_MOVE,
};

/** @type {(wrap: Wrap, isOurs: (actor: ActorDoc) => boolean) => boolean[]} */
export function takeOverHeat(wrap, isOurs) {
  // From the day that a world is paired, the ends of its rounds go to the bridge.
  const byOurRules = (/** @type {ActorDoc} */ actor) => isOurs(actor) && tableName() !== null;

  const answerFor = (/** @type {string} */ kind) => wrap(`CONFIG.${kind}.documentClass.prototype.getFlag`, /** @this {any} */ function (original, scope, key) {
    const answer = scope === SYSTEM && Object.hasOwn(ALREADY_DONE, String(key)) && ALREADY_DONE[String(key)];
    const actor = answer && (kind === "Token" ? this.actor : this);
    return answer && byOurRules(actor) ? answer(actor, (other) => original(scope, other)) : original(scope, key);
  });

  /** The heat of a weapon that the system fires is this round's too. @type {(original: Function, actor: any, heat: unknown) => Promise<unknown>} */
  async function addHeat(original, actor, heat) {
    if (!byOurRules(actor)) return original(actor, heat);
    const [began, total] = [track(actor) - made(actor), await original(actor, heat)];
    await actor.update(withNotes(actor, { heat_made: Math.max(0, track(actor) - began) }));
    return total;
  }
  return [answerFor("Token"), answerFor("Actor"), wrap(`game["${SYSTEM}"].api.addActorPendingHeat`, addHeat)];
}
