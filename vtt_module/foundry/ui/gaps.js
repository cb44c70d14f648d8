// Asks for what a game system's sheet lacks.

import { newProfile } from "../../core/profile.js";
import { withoutNulls } from "../../core/values.js";
import { checkedProfile } from "../../ui/asking.js";
import { fieldset } from "../../ui/compound-controls.js";
import { el } from "../../ui/dom.js";
import { changes, fieldsForm } from "../../ui/fields.js";
import { ask } from "../ask.js";
import { notesOn, withNotes } from "../sheets/fields.js";
import { adapterFor } from "../sheets/index.js";
import { text } from "../text.js";
import { answerTo } from "./prompt.js";

/** @import {Ruleset, Sheet} from "../../core/types.js" */
/** @import {ActorDoc, Click, Gaps, ItemDoc, Values} from "../sheets/index.js" */
/** @import {TokenDoc} from "../tokens.js" */

/**
 * A gun's gaps as a form. It saves only what was changed, so that a shot fired while it was open stays spent.
 * @param {ItemDoc} item
 * @param {Ruleset} ruleset
 * @param {Gaps} gaps
 * @param {Values} [likely] Answers to start with.
 */
function weaponForm(item, ruleset, gaps, likely) {
  function current() {
    const weapon = item.actor && adapterFor(item.actor)?.summary(item.actor).weapons.find(({ id }) => id === item.id);
    return Object.fromEntries(gaps.weapon.map((name) => [name, weapon?.[name]]));
  }
  const opened = current();
  const form = fieldsForm(gaps.weapon.flatMap((key) => ruleset.fields.weapon.filter(({ name }) => name === key)), { ...opened, ...likely });
  const save = (/** @type {Values} */ answers) => item.update(gaps.answered(item, { ...current(), ...changes(opened, answers) }));
  return { ...form, save, touched: () => Object.keys(changes(opened, form.draft())).length > 0 };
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
  const { element, read, save } = weaponForm(item, ruleset, gaps, likely);
  await answerTo({
    title: text("Gaps.Title", { name: item.name }),
    about: `${item.uuid} gaps`,
    form: { element: el("div", { class: "enfilade-stack" }, el("p", null, text("Gaps.Help", { name: item.name })), element), read },
    confirm: text("Gaps.Confirm"),
    submit: save,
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
    .map((field) => (gaps.overrides?.includes(field.name) ? { ...field, required: false, default: null, help: text("Gaps.FromSheet") } : field));
  const own = fieldsForm(optional, notesOn(actor));
  const guns = actor.items.filter((item) => sheet.weapons.some(({ id }) => id === item.id));
  const forms = guns.map((item) => weaponForm(item, ruleset, gaps));
  const element = el(
    "div",
    { class: "enfilade-stack" },
    el("p", null, text("Gaps.SheetHelp")),
    adapterFor(actor)?.remarks?.(actor).map((remark) => el("p", { class: "enfilade-help" }, remark)),
    own.element,
    guns.map(({ id, name }, place) => fieldset({ name: id ?? "", label: name, kind: "group" }, forms[place].element)),
  );

  // A gun that nobody has touched here is left as it is, and asked about when it is first fired.
  const read = () => ({ notes: own.read(), edited: forms.filter(({ touched }) => touched()).map((form) => ({ form, answers: form.read() })) });

  /** @param {ReturnType<typeof read>} answered */
  async function submit({ notes, edited }) {
    if (optional.length > 0) {
      await checkedProfile({ ...newProfile(ruleset.name), fields: withoutNulls(notes) }, null, actor.name, ask);
      await actor.update(withNotes(actor, notes));
    }
    for (const { form, answers } of edited) await form.save(answers);
  }
  return { form: { element, read }, submit };
}
