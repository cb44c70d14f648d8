// The critical slots of an `atow-battletech` 'Mech, and which of them are hit.

import { at, notesOn } from "./fields.js";

/** @import {ActorDoc, Values} from "./index.js" */
/** @typedef {{name: string, location: string, index: number, label: string, first: boolean, rear: boolean, destroyed: boolean}} Slot */

export const SYSTEM = "atow-battletech";

/** The system's key for each location. @type {Record<string, string>} */
export const LOCATIONS = { HD: "head", CT: "ct", LT: "lt", RT: "rt", LA: "la", RA: "ra", LL: "ll", RL: "rl" };

/** The sheet also has a row of dots for each of these, which the system's own rolls go by. */
const DOTS = {
  engine: { label: /engine$/i, most: 3 },
  gyro: { label: /gyro$/i, most: 2 },
  sensor: { label: /^sensors$/i, most: 2 },
  lifeSupport: { label: /^life support$/i, most: 1 },
};

/** @type {(times: number, label: string) => string[]} */
const several = (times, label) => Array(times).fill(label);

/** What the sheet shows in slots that have never been stored. @type {(actor: ActorDoc) => Record<string, string[]>} */
function frameOf(actor) {
  const { engine, smallCockpit, compactGyro, xlGyro } = Object(at(actor, "mech"));
  const is = (/** @type {string} */ kind) => new RegExp(`(?<![a-z])(${kind})(?![a-z])`, "i").test(engine ?? "");
  const [side, clanSide] = is("light fusion|lf") ? [2, 2] : is("xxl") ? [6, 4] : is("xl") ? [3, 2] : [0, 0];
  const torso = several(isClan(actor) ? clanSide : side, "Engine");
  const gyro = compactGyro ? ["Gyro", "Gyro", "", ""] : several(xlGyro ? 6 : 4, "Gyro");
  const arm = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"];
  const leg = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"];
  return {
    HD: ["Life Support", "Sensors", "Cockpit", ...(smallCockpit ? ["Sensors"] : ["", "Sensors", "Life Support"])],
    CT: [...several(3, "Engine"), ...gyro, ...several(is("compact") ? 0 : 3, "Engine")],
    LT: torso, RT: torso, LA: arm, RA: arm, LL: leg, RL: leg,
  };
}

/** @param {ActorDoc} actor */
export const isClan = (actor) => /clan/i.test(String(at(actor, "mech.techBase")));

/** Each is named as the rules name it: `RT-1` is the system's `rt` 0. @type {(actor: ActorDoc) => Slot[]} */
export function slotsOf(actor) {
  const [frame, crit] = [frameOf(actor), Object(at(actor, "crit"))];
  return Object.entries(LOCATIONS).flatMap(([location, key]) =>
    Array.from({ length: ["HD", "LL", "RL"].includes(location) ? 6 : 12 }, (_, index) => {
      const stored = crit[key]?.slots?.[index] ?? {};
      const part = crit[key]?.slots?.[stored.partOf ?? index] ?? stored;
      const label = String(part.label ?? frame[location][index] ?? "").trim();
      return { name: `${location}-${index + 1}`, location, index, label, first: stored.partOf == null, rear: Boolean(part.rearMounted), destroyed: Boolean(stored.destroyed) };
    }));
}

/** Those that are crossed out, and one more for each dot that was filled in without its slot. @type {(actor: ActorDoc) => Slot[]} */
function crossedOut(actor) {
  const slots = slotsOf(actor);
  const dotted = Object.entries(DOTS).flatMap(([row, { label }]) => {
    const own = slots.filter((slot) => label.test(slot.label));
    const whole = own.filter(({ destroyed }) => !destroyed);
    return whole.slice(0, Math.max(0, (Number(at(actor, `critHits.${row}`)) || 0) - (own.length - whole.length)));
  });
  return slots.filter((slot) => slot.label && (slot.destroyed || dotted.includes(slot)));
}

/**
 * The system crosses out every slot of a destroyed location, so our notes say which of those were hit before it went.
 * @type {(actor: ActorDoc, structure: Values|null) => string[]}
 */
export function criticalsOf(actor, structure) {
  const { buried = [] } = notesOn(actor);
  return crossedOut(actor).filter(({ name, location }) => structure?.[location] !== 0 || buried.includes(name)).map(({ name }) => name);
}

/** The update that crosses out what is hit or lost, and nothing else. @type {(actor: ActorDoc, fields: Values) => Values} */
export function withSlotsHit(actor, { criticals, structure }) {
  const slots = slotsOf(actor);
  const isLost = (/** @type {Slot} */ { location }) => structure?.[location] === 0;
  const [before, after] = [crossedOut(actor), slots.filter((slot) => slot.label && (isLost(slot) || criticals.includes(slot.name)))];
  /** @type {Values} */
  const update = { notes: { buried: after.filter((slot) => isLost(slot) && criticals.includes(slot.name)).map(({ name }) => name) } };

  for (const slot of slots.filter((each) => each.label && each.destroyed !== after.includes(each))) {
    const path = `crit.${LOCATIONS[slot.location]}.slots`;
    const [stored, destroyed] = [at(actor, path), !slot.destroyed];
    // Some are stored as a list, which Foundry can only replace whole.
    if (Array.isArray(stored)) (update[`system.${path}`] ??= structuredClone(stored))[slot.index] = { ...stored[slot.index], destroyed };
    else update[`system.${path}.${slot.index}.destroyed`] = destroyed;
  }
  for (const [row, { label, most }] of Object.entries(DOTS)) {
    const [was, now] = [before, after].map((hit) => hit.filter((slot) => label.test(slot.label)).length);
    if (was !== now) update[`system.critHits.${row}`] = Math.min(now, most);
  }
  return update;
}
