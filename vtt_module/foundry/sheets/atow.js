// BattleTech: A Time of War (`atow-battletech`). Its record sheet is the only one that a 'Mech needs.

import { attempt, parseJson } from "../../core/values.js";
import { notify, refusal, text } from "../text.js";
import { buildOf, learnBuild } from "./atow-build.js";
import { FIELDS, STATUSES, whenWhole } from "./atow-fields.js";
import { takeOverHeat } from "./atow-heat.js";
import { LOCATIONS, slotsOf, SYSTEM } from "./atow-slots.js";
import { readFields, summariseFields, writeFields } from "./bindings.js";
import { notesOn, withNotes } from "./fields.js";
import { profileOn, profiles } from "./profiles.js";

/** @import {Effect} from "../../core/types.js" */
/** @import {Stamper} from "../stored.js" */
/** @import {ActorDoc, Adapter} from "./index.js" */

const EAST_OF_DOWN = 90;

/** What this browser has been told already. @type {Set<string>} */
const told = new Set();

/** @type {(actor: ActorDoc, remarks: string[]) => void} */
function tellOnce({ name }, remarks) {
  const message = text("Atow.About", { name, remarks: remarks.join(" ") });
  if (remarks.length > 0 && !told.has(message)) notify("info", message);
  told.add(message);
}

/** The system's own jam is on the compendium's item, which every such gun shares. @param {ActorDoc} actor */
function weaponsOf(actor) {
  const { jams = [] } = notesOn(actor);
  return (buildOf(actor)?.weapons ?? []).map((weapon) => ({ ...weapon, jammed: jams.includes(weapon.id) }));
}

/** @param {ActorDoc} actor */
function remarksOn(actor) {
  const blank = ["gunnery", "piloting"].filter((skill) => attempt(() => FIELDS[skill].read(actor) === null));
  return [...blank.map((skill) => text(`Atow.Blank.${skill}`)), ...(attempt(() => buildOf(actor)?.notes) ?? [])];
}

/** The slot of a weapon's row, whose key is such as `crit:ra:2:7`. @type {(actor: ActorDoc, key?: string) => import("./atow-slots.js").Slot|undefined} */
const slotAt = (actor, key = "") => slotsOf(actor).find(({ location, index }) => key.startsWith(`crit:${LOCATIONS[location]}:${index}:`));

/** Its id. On a 'Mech that has a profile, that is the profile's weapon of the same kind and place. @type {(actor: ActorDoc, key?: string) => string|null} */
function weaponAt(actor, key) {
  const [slot, build] = [slotAt(actor, key), buildOf(actor)];
  const built = slot && build?.weapons.find(({ gun, id }) => build.fields.slots[slot.location][slot.index] === `${gun}:${id}`);
  if (!build || !built || !profiles.reads(actor)) return built?.id ?? null;
  const alike = profileOn(actor).weapons.filter(({ gun }) => gun === built.gun);
  const there = alike.filter(({ location = built.location }) => location === built.location);
  const place = build.weapons.filter(({ gun, location }) => gun === built.gun && location === built.location).indexOf(built);
  return (alike.find(({ id }) => id === built.id) ?? there[place])?.id ?? null;
}

/** @type {(event: {currentTarget: HTMLElement}) => string|undefined} */
const keyOf = ({ currentTarget }) => /** @type {HTMLElement|null} */ (currentTarget.closest(".we-row"))?.dataset.weaponFireKey;

/** @type {(actor: ActorDoc, effects: Effect[], stamper: Stamper) => Promise<void>} */
async function writeJams(actor, effects, stamper) {
  if (effects.length === 0) return;
  const jams = new Set(notesOn(actor).jams);
  for (const { weapon, value } of effects) jams[value ? "add" : "delete"](weapon);
  await stamper.update(actor, "jams", withNotes(actor, { jams: [...jams] }), effects);
}

/** @type {(actor: ActorDoc, effects: Effect[], stamper: Stamper) => Promise<void>} */
async function writeStatuses(actor, effects, stamper) {
  if (effects.length === 0 || stamper.isDone(actor, "system statuses")) return;
  for (const { op, value } of effects) {
    for (const status of STATUSES[op][value]) await actor.toggleStatusEffect(status, { active: op === "mark" });
  }
  await stamper.update(actor, "system statuses", {});
}

/** @type {Adapter} */
export const atow = {
  reads: (actor) => String(actor.type) === "mech",
  prepare: learnBuild,
  remarks: remarksOn,
  conditions: ["down", "prone", "shut_down", "unconscious"],
  // Without these the system would explode a bin that we mark as hit, and roll the fall for a leg that we take off.
  updateOptions: { atowLocDestroy: true, atowEngineSync: true },
  gaps: { actor: ["moved", "hexes", "spent"], weapon: [], question: () => null, answered: () => ({}) },

  summary: (actor) => ({
    ruleset: "battletech",
    fields: summariseFields(actor, FIELDS),
    weapons: attempt(() => weaponsOf(actor)) ?? [],
    full: attempt(() => whenWhole(actor)) ?? {},
  }),

  read(actor) {
    if (!buildOf(actor)) throw refusal("conflict", "Atow.Refitted", { name: actor.name });
    const contents = { ruleset: "battletech", fields: readFields(actor, FIELDS), weapons: weaponsOf(actor), full: whenWhole(actor) };
    tellOnce(actor, remarksOn(actor));
    return contents;
  },

  async write(actor, effects, stamper, ruleset) {
    await writeFields(actor, FIELDS, effects, stamper, ruleset);
    await writeJams(actor, effects.filter(({ weapon }) => weapon), stamper);
    await writeStatuses(actor, effects.filter(({ path, op, value }) => path[0] === "conditions" && STATUSES[op]?.[value]), stamper);
  },

  /** The system's 0° is east. As in its own attacks, a twisted torso turns the side that is struck. */
  facing(token) {
    const { facing, torsoFacing } = Object(token.flags)[SYSTEM] ?? {};
    return (torsoFacing ?? facing ?? token.rotation) - EAST_OF_DOWN;
  },

  entryPoints: () => [{
    method: `CONFIG.Actor.sheetClasses.mech["${SYSTEM}.AToWMechSheetV2"].cls.prototype._onWeaponAttack`,
    wait({ actor }, ask, event) {
      const slot = slotAt(actor, keyOf(event));
      if (!slot) return null;
      event.preventDefault();
      // An event loses its `currentTarget` once its listeners have returned.
      const kept = { currentTarget: event.currentTarget, preventDefault() {} };
      return learnBuild(actor, ask).then(() => {
        try {
          if (!weaponAt(actor, keyOf(kept))) tellOnce(actor, [text("Atow.LeftToSystem", { weapon: slot.label })]);
        } catch (error) {
          notify("warn", Object(error).message);
        }
        return [kept];
      });
    },
    gun: ({ actor, token }, event) => ({ actor, token, weapon: weaponAt(actor, keyOf(event)) }),
  }],

  takeOver: (wrap) => takeOverHeat(wrap, (actor) => Boolean(actor) && atow.reads(actor) && !profiles.reads(actor)),

  /** A weapon's row drags a macro that the system has made, whose first line says which weapon it is. */
  dropped({ type, uuid }) {
    const command = type === "Macro" ? Object(fromUuidSync(uuid)).command : "";
    const { actorId, tokenId, weaponFireKey } = Object(parseJson(/^const base = (.*);$/m.exec(command ?? "")?.[1]));
    const token = canvas.scene?.tokens.get(tokenId);
    const actor = token?.actor ?? game.actors.get(actorId);
    return actor ? { actor, token, weapon: weaponAt(actor, weaponFireKey) } : null;
  },
};
