// The rules' wound levels, Stunned and Knocked out, as OpenD6 keeps them. Levels are rows of a table that depends on the
// world's deadliness for that type of actor. Rows and levels do not match one to one, so our `wounds` flag keeps the trail
// of rows that an actor has been through, and an undo returns to the very row that it left.

import { changedValue } from "../../core/effects.js";
import { showCondition } from "../icons.js";
import { flag, readFlag } from "../stored.js";
import { at, unlessBlank, unreadable } from "./fields.js";
import { config, isVehicle, pipsAt } from "./od6s-scores.js";
import { bareKey } from "./od6s-words.js";
import { count } from "./typed.js";

/** @import {Effect} from "../../core/types.js" */
/** @import {Binding} from "./bindings.js" */
/** @import {ActorDoc, Values} from "./index.js" */
/** @import {Stamper} from "../stored.js" */
/** A stored value, and the rules' level for it: "" for none. @typedef {{row: number|string, level: string}} Step */

const LEVELS = ["wounded", "wounded_twice", "incapacitated", "mortally_wounded", "killed"];
const OUT_OF_THE_FIGHT = LEVELS.slice(2);
export const CONDITIONS = [...LEVELS, "stunned", "knocked_out", "down"];

/** The rules' level for each of the system's. Its Stunned row costs no dice. A vehicle's go by the damage that they take. @type {Values} */
const LEVEL_OF = {
  WOUNDS_HEALTHY: "",
  WOUNDS_STUNNED: "",
  WOUNDS_WOUNDED: "wounded",
  WOUNDS_SEVERELY_WOUNDED: "wounded_twice",
  WOUNDS_INCAPACITATED: "incapacitated",
  WOUNDS_MORTALLY_WOUNDED: "mortally_wounded",
  WOUNDS_DEAD: "killed",
  NO_DAMAGE: "",
  DAMAGE_NONE: "",
  DAMAGE_VERY_LIGHT: "",
  DAMAGE_LIGHT: "wounded",
  DAMAGE_HEAVY: "incapacitated",
  DAMAGE_SEVERE: "mortally_wounded",
  DAMAGE_DESTROYED: "killed",
};

/** The choices of the system's `bodypoints` setting. */
const [LEVELS_ONLY, LEVELS_FROM_POINTS] = [0, 1];
/** With body points, every actor has this table. */
const POINTS_DEADLINESS = 3;

/** @param {ActorDoc} actor */
export const takesLevels = (actor) => isVehicle(actor) || config().woundConfig === LEVELS_ONLY;

/** @param {ActorDoc} actor */
const followsPoints = (actor) => !isVehicle(actor) && config().woundConfig === LEVELS_FROM_POINTS;

/** @param {ActorDoc} actor */
const levelPath = (actor) => (isVehicle(actor) ? "damage.value" : "wounds.value");

/** @type {(actor: ActorDoc) => Step[]} Unhurt first. */
function rowsFor(actor) {
  if (isVehicle(actor)) return Object.keys(config().vehicle_damage).map((row) => ({ row, level: LEVEL_OF[bareKey(row)] }));
  const table = config().deadliness[followsPoints(actor) ? POINTS_DEADLINESS : config().deadlinessLevel[actor.type]];
  return Object.entries(table).map(([row, { core }]) => ({ row: Number(row), level: LEVEL_OF[bareKey(core)] }));
}

/** 0 of 0 means that they were never filled in. @type {Binding} */
export const bodyPoints = {
  read(actor) {
    if (takesLevels(actor)) return null;
    const [current, max] = ["current", "max"].map((part) => unlessBlank(actor, "BodyPoints", at(actor, `wounds.body_points.${part}`), count, 0));
    return current || max ? current : null;
  },

  write(left, actor) {
    const points = { "system.wounds.body_points.current": left };
    if (!followsPoints(actor)) return points;
    const level = Object(actor).getWoundLevelFromBodyPoints(left);
    const row = Object.values(config().deadliness[POINTS_DEADLINESS]).findIndex(({ core }) => core === level);
    return { ...points, "system.wounds.value": row };
  },
};

/** It ends with where the actor is now. A row that was set by hand starts a new trail. @type {(actor: ActorDoc) => Step[]} */
function trailOf(actor) {
  const row = /** @type {Step["row"]} */ (at(actor, levelPath(actor)));
  const trail = readFlag(actor, "wounds")?.trail ?? [];
  if (takesLevels(actor) && trail.length > 0 && String(trail.at(-1).row) === String(row)) return trail;
  const level = isVehicle(actor) ? LEVEL_OF[bareKey(row)] : rowsFor(actor).find((step) => step.row === Number(row))?.level;
  if (level === undefined) throw unreadable(actor, isVehicle(actor) ? "VehicleDamage" : "WoundLevel", row);
  return [{ row, level }];
}

/** @type {(actor: ActorDoc) => string} */
function levelOf(actor) {
  const hasLevel = takesLevels(actor) || (followsPoints(actor) && bodyPoints.read(actor) !== null);
  return hasLevel ? (trailOf(actor).at(-1)?.level ?? "") : "";
}

/** @type {(actor: ActorDoc) => string[]} */
export function conditionsOn(actor) {
  const level = levelOf(actor);
  const isOut = OUT_OF_THE_FIGHT.includes(level);
  const stunned = isVehicle(actor) ? actor.statuses.has("stunned") : pipsAt(actor, "stuns.current") > 0;
  // The system itself makes the incapacitated unconscious, which is part of that level and goes with it.
  const knockedOut = actor.statuses.has("unconscious") && (!isOut || readFlag(actor, "wounds")?.knockedOut === true);
  const others = Object.entries({ stunned, knocked_out: knockedOut, down: isOut || knockedOut || bodyPoints.read(actor) === 0 });
  return [level, ...others.filter(([, holds]) => holds).map(([name]) => name)].filter(Boolean);
}

/** The trail on to a level, or back to it. One that the table lacks shows as the next worse, but a second light hit stays light. @type {(actor: ActorDoc, level: string) => Step[]} */
function trailTo(actor, level) {
  const trail = trailOf(actor);
  const back = trail.findIndex((step) => step.level === level);
  if (back >= 0) return trail.slice(0, back + 1);
  const shown = isVehicle(actor) && level === "wounded_twice" ? "wounded" : level;
  const { row } = rowsFor(actor).filter((step) => LEVELS.indexOf(step.level) >= LEVELS.indexOf(shown))[0];
  return [...trail, { row, level }];
}

/** @type {(actor: ActorDoc, status: string, active: boolean) => Promise<unknown>} */
const showStatus = (actor, status, active) => actor.toggleStatusEffect(status, { active });

/**
 * Call it before body points are written: the system answers a new level by changing its icons, and must not be raced.
 * Each step can safely be run twice.
 * @type {(actor: ActorDoc, effects: Effect[], stamper: Stamper) => Promise<void>}
 */
export async function writeConditions(actor, effects, stamper) {
  if (effects.length === 0 || stamper.isDone(actor, "level")) return;
  const after = /** @type {string[]} */ (effects.reduce(changedValue, conditionsOn(actor)));
  const touched = (/** @type {string} */ name) => effects.some(({ value }) => value === name);
  const level = LEVELS.findLast((name) => after.includes(name)) ?? "";
  const [stunned, knockedOut, isOut] = [after.includes("stunned"), after.includes("knocked_out"), OUT_OF_THE_FIGHT.includes(level)];

  if (touched("stunned")) {
    const stuns = { current: stunned ? Math.max(1, pipsAt(actor, "stuns.current")) : 0, rounds: Number(stunned) };
    if (!isVehicle(actor)) await stamper.update(actor, "stun", { "system.stuns": stuns }, effects.filter(({ value }) => value === "stunned"));
    await showStatus(actor, "stunned", stunned);
  }
  if (knockedOut || !isOut) await showStatus(actor, "unconscious", knockedOut);
  // A wound level has an icon of the system's own.
  if (touched("down") && !(takesLevels(actor) && after.includes("down"))) await showCondition(actor, "down", after.includes("down"));
  if (!takesLevels(actor)) return;

  const trail = trailTo(actor, level);
  const kept = trail.length > 1 || (knockedOut && isOut) ? { trail, knockedOut } : null;
  const [path, row] = [levelPath(actor), trail.at(-1)?.row];
  const moved = row !== at(actor, path) && { [`system.${path}`]: row };
  await stamper.update(actor, "level", { ...moved, ...flag("wounds", kept) }, effects.filter(({ value }) => LEVELS.includes(value)));
}

/**
 * Lifts the icons that the system leaves behind: it does nothing on a return to Healthy, and never wakes the incapacitated.
 * @type {(actor: ActorDoc, before: string[]) => Promise<void>}
 */
export async function liftStaleIcons(actor, before) {
  if (isVehicle(actor) || !(takesLevels(actor) || followsPoints(actor))) return;
  const isOut = (/** @type {string[]} */ conditions) => OUT_OF_THE_FIGHT.some((level) => conditions.includes(level));
  if (isOut(before) && !isOut([levelOf(actor)]) && !before.includes("knocked_out")) await showStatus(actor, "unconscious", false);
  if (pipsAt(actor, "wounds.value") !== 0) return;
  const stale = Object.values(config().woundsId).filter((id) => actor.statuses.has(id) && !(id === "stunned" && pipsAt(actor, "stuns.current") > 0));
  for (const id of stale) await showStatus(actor, id, false);
}
