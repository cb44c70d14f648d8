// How an `atow-battletech` 'Mech is built. Only the bridge knows equipment by name, so the sheet's slots go to it as a
// MegaMek file. This browser remembers the answer for as long as those slots stay the same.

import { Refused } from "../../core/refused.js";
import { askOrThrow } from "../../ui/asking.js";
import { base64Of } from "../../ui/files.js";
import { LOCATIONS, slotsOf, SYSTEM } from "./atow-slots.js";
import { at, need } from "./fields.js";
import { count } from "./typed.js";

/** @import {Ask, Weapon} from "../../core/types.js" */
/** @import {ActorDoc, Values} from "./index.js" */
/** @typedef {{fields: Values, weapons: Weapon[], notes: string[]}} Build */

const HEADINGS = ["Head", "Center Torso", "Left Torso", "Right Torso", "Left Arm", "Right Arm", "Left Leg", "Right Leg"];
const ARMOUR = [...Object.keys(LOCATIONS), "RTC", "RTL", "RTR"];

/** By file. @type {Map<string, Build|Refused>} */
const builds = new Map();

/** Keeps what somebody typed from being read as a key or a comment. @param {unknown} typed */
const line = (typed) => String(typed ?? "").replace(/[\s:#]+/g, " ").trim();

/** @param {ActorDoc} actor */
export const tonsOf = (actor) => need(actor, "Tonnage", at(actor, "mech.tonnage"), (typed) => {
  const tons = count(typed) ?? 0;
  return tons >= 10 && tons <= 100 && tons % 5 === 0 ? tons : null;
});

/** It has no name, armour or sinks in the engine: the sheet is asked for those each time. @param {ActorDoc} actor */
function fileOf(actor) {
  const { armorType, engine, smallCockpit, heavyDutyGyro } = Object(at(actor, "mech"));
  const slots = slotsOf(actor);
  const held = (/** @type {string} */ location) =>
    slots.filter((slot) => slot.location === location).map(({ label, rear }) => (line(label) ? line(label) + (rear ? " (R)" : "") : "-Empty-"));
  return [
    `generator:${SYSTEM}`, "chassis:It", "config:Biped", `mass:${tonsOf(actor)}`, "heat sinks:0 Single",
    `armor:${armorType === "hardened" ? "" : line(armorType)}`, `engine:${line(engine)}`,
    `cockpit:${smallCockpit ? "Small" : ""}`, `gyro:${heavyDutyGyro ? "Heavy Duty" : ""}`,
    ...ARMOUR.map((facing) => `${facing} armor:0`),
    ...Object.keys(LOCATIONS).flatMap((location, place) => [`${HEADINGS[place]}:`, ...held(location)]),
    "",
  ].join("\n");
}

/** Throws only if the bridge cannot be asked. What is wrong with the sheet waits for `buildOf`. @type {(actor: ActorDoc, ask: Ask) => Promise<void>} */
export async function learnBuild(actor, ask) {
  let file = "";
  try {
    if (builds.has((file = fileOf(actor)))) return;
    const name = `${SYSTEM}.mtf`;
    const { sheet, notes } = await askOrThrow(ask, { do: "import", name, data: await base64Of(new Blob([file]), name) });
    // The first note says that a file has no pilot.
    builds.set(file, { fields: sheet.fields, weapons: sheet.weapons, notes: notes.slice(1) });
  } catch (error) {
    if (!(error instanceof Refused) || error.code !== "invalid_request") throw error;
    if (file) builds.set(file, error);
  }
}

/** @type {(actor: ActorDoc) => Build|undefined} Undefined until it has been learnt. */
export function buildOf(actor) {
  const build = builds.get(fileOf(actor));
  if (build instanceof Refused) throw build;
  return build;
}
