// Asks for what a game system's sheet lacks.

import { fieldset } from "../../ui/compound-controls.js";
import { el } from "../../ui/dom.js";
import { changes, fieldsForm } from "../../ui/fields.js";
import { notesOn } from "../sheets/fields.js";
import { adapterFor } from "../sheets/index.js";
import { amendedFlag } from "../stored.js";
import { text } from "../text.js";
import { answerTo } from "./prompt.js";

/** @import {Ruleset, Sheet} from "../../core/types.js" */
/** @import {ActorDoc, Click, Gaps, ItemDoc, Values} from "../sheets/index.js" */
/** @import {TokenDoc} from "../tokens.js" */

/**
 * @param {Ruleset} ruleset
 * @param {Values} values
 */
function weaponForm(ruleset, values) {
  return fieldsForm(Object.keys(values).flatMap((key) => ruleset.fields.weapon.filter(({ name }) => name === key)), values);
}

/**
 * Saves only what was changed, so that a shot fired while the form was open stays spent.
 * @param {Gaps} gaps
 * @param {ItemDoc} item
 * @param {Values} opened
 * @param {Values} answers
 */
function saveWeapon(gaps, item, opened, answers) {
  return item.update(gaps.answered(item, { ...gaps.weapon(item), ...changes(opened, answers) }));
}

/**
 * Before a weapon's first use, asks once about it.
 * @param {TokenDoc} token
 * @param {string} weapon
 * @param {Ruleset} ruleset
 * @param {Click} click
 */
export async function fillGaps({ actor }, weapon, ruleset, click) {
  const [gaps, item] = [adapterFor(actor)?.gaps, actor?.items.get(weapon)];
  const likely = item && gaps?.question(item, click);
  if (!gaps || !item || !likely) return;
  const opened = gaps.weapon(item);
  const { element, read } = weaponForm(ruleset, { ...opened, ...likely });
  await answerTo({
    title: text("Gaps.Title", { name: item.name }),
    form: { element: el("div", { class: "enfilade-stack" }, el("p", null, text("Gaps.Help", { name: item.name })), element), read },
    confirm: text("Gaps.Confirm"),
    submit: (answers) => saveWeapon(gaps, item, opened, answers),
  });
}

/**
 * All of an actor's gaps in one form, to change the answers later.
 * @param {ActorDoc} actor
 * @param {Sheet} sheet
 * @param {Ruleset} ruleset
 * @param {Gaps} gaps
 */
export function gapsForm(actor, sheet, ruleset, gaps) {
  const optional = ruleset.fields.sheet
    .filter(({ name }) => gaps.actor.includes(name))
    .map((field) => (field.kind === "dice" ? { ...field, required: false, default: null, help: text("Gaps.FromSheet") } : field));
  const own = fieldsForm(optional, notesOn(actor));
  const weapons = actor.items
    .filter((item) => sheet.weapons.some(({ id }) => id === item.id))
    .map((item) => ({ item, opened: gaps.weapon(item), form: weaponForm(ruleset, gaps.weapon(item)) }));
  const element = el(
    "div",
    { class: "enfilade-stack" },
    el("p", null, text("Gaps.SheetHelp")),
    own.element,
    weapons.map(({ item, form }) => fieldset({ name: item.id ?? "", label: item.name, kind: "group" }, form.element)),
  );

  // A gun that nobody has touched here is left as it is, and asked about when it is first fired.
  const touched = () => weapons.filter(({ opened, form }) => Object.keys(changes(opened, form.draft())).length > 0);
  const read = () => ({ notes: own.read(), guns: touched().map((gun) => ({ ...gun, answers: gun.form.read() })) });

  /** @param {ReturnType<typeof read>} answered */
  async function submit({ notes, guns }) {
    if (optional.length > 0) await actor.update(amendedFlag(actor, "notes", notes));
    for (const { item, opened, answers } of guns) await saveWeapon(gaps, item, opened, answers);
  }
  return { form: { element, read }, submit };
}
