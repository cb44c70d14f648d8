// Points a profile's hit points and ammunition at the game system's own fields.

import { explain } from "../../ui/asking.js";
import { labelled, select } from "../../ui/controls.js";
import { el, fill, fold } from "../../ui/dom.js";
import { warning } from "../../ui/odds-view.js";
import { pointersOf } from "../sheets/profiles.js";
import { count } from "../sheets/typed.js";
import { text } from "../text.js";

/** @import {Description, Field, Profile} from "../../core/types.js" */
/** @import {ActorDoc, ItemDoc} from "../sheets/index.js" */
/** @import {Pointer} from "../sheets/profiles.js" */

const OF_SHEET = ["hp", "max_hp"];
const OF_WEAPON = ["loaded", "capacity", "reserve"];

/** @type {(place: {item?: string|null, path: string}) => string} */
const keyOf = ({ item, path }) => JSON.stringify({ item: item ?? undefined, path });

/**
 * Every number that the actor and its items store, to choose from.
 * @param {ActorDoc} actor
 */
function numbersOn(actor) {
  /** @type {(ActorDoc|ItemDoc)[]} */
  const documents = [actor, ...actor.items];
  return documents.flatMap((document) =>
    Object.entries(foundry.utils.flattenObject({ system: document.toObject().system }))
      .filter(([, value]) => !Array.isArray(value) && count(value) !== null)
      .map(([path, value]) => ({
        value: keyOf({ item: document === actor ? null : document.id, path }),
        label: `${document.name}: ${path.replace("system.", "")} (${value})`,
      })),
  );
}

/**
 * @param {Description} description
 * @param {Profile} profile
 * @returns {(Pick<Pointer, "field"|"weapon"> & {label: string})[]}
 */
function pointable({ rulesets }, profile) {
  const { sheet = [], weapon = [] } = rulesets.find(({ name }) => name === profile.ruleset)?.fields ?? {};
  const among = (/** @type {Field[]} */ fields, /** @type {string[]} */ names) => fields.filter(({ name }) => names.includes(name));
  return [
    ...among(sheet, OF_SHEET).map(({ name, label }) => ({ field: name, label })),
    ...profile.weapons.flatMap((gun) => among(weapon, OF_WEAPON).map(({ name, label }) => ({ field: name, weapon: gun.id, label: `${gun.name}: ${label}` }))),
  ];
}

/**
 * The list is drawn each time that it is unfolded, since the weapons above it may have changed.
 * @param {ActorDoc} actor
 * @param {Description} description
 * @param {() => Profile} profile As its form now stands.
 */
export function pointersForm(actor, description, profile) {
  const choices = [{ value: "", label: text("Pointers.None") }, ...numbersOn(actor)];
  const list = el("div", { class: "enfilade-stack" });
  const element = fold(text("Pointers.Title"), el("small", { class: "enfilade-help" }, text("Pointers.Help")), list);
  let pointers = pointersOf(actor);

  /** @type {(one: Partial<Pointer>, other: Partial<Pointer>) => boolean} */
  const alike = (one, other) => one.field === other.field && one.weapon === other.weapon;

  /** @param {ReturnType<typeof pointable>[number]} row */
  function draw({ label, ...from }) {
    const pointer = pointers.find((one) => alike(one, from));
    const input = select(choices, pointer ? keyOf(pointer) : "");
    input.addEventListener("change", () => {
      pointers = [...pointers.filter((one) => !alike(one, from)), ...(input.value ? [{ ...from, ...JSON.parse(input.value) }] : [])];
    });
    return labelled({ name: `pointer-${from.field}`, label, kind: "choice" }, input);
  }

  element.hidden = choices.length === 1 && pointers.length === 0;
  element.addEventListener("toggle", () => {
    try {
      if (element.open) fill(list, pointable(description, profile()).map(draw));
    } catch (error) {
      fill(list, warning(explain(error)));
    }
  });
  const read = () => pointers.filter((pointer) => pointable(description, profile()).some((row) => alike(row, pointer)));
  return { element, read };
}
