// Choosing a shooter, a weapon and targets, and pulling the trigger.

import { Refused } from "../../core/refused.js";
import { newId } from "../../core/values.js";
import { attackForm } from "../../ui/attack-form.js";
import { declareForm } from "../../ui/declare-form.js";
import { optionsByMode } from "../../ui/fields.js";
import { prompt } from "../../ui/modal.js";
import { firerOf, lasting, oddsQuestion, picked, shotOf } from "../aim.js";
import { frameOf } from "../intents.js";
import { isDown } from "../tokens.js";

/** @import {Field, ModeOdds, Named} from "../../core/types.js" */
/** @import {Press} from "../input.js" */
/** @import {View} from "../range.js" */

/** @param {Press} press */
export function chooseShooter({ view, data }) {
  view.choices.chooseShooter(data.token ?? null);
}

/** The options stay, but for any with which this weapon could not fire at all, such as another gun's munition. @param {Press} press */
export async function chooseWeapon({ range, view, data }) {
  const { ruleset, choices } = view;
  choices.remember(requireWeapon(view).shooter, { weapon: data.weapon });
  const aim = requireWeapon(range.requireView());
  const optional = ruleset.fields.options.filter(({ name, required }) => !required && name in aim.options);
  if (!ruleset.odds || optional.length === 0) return;

  /** @type {(wanted: (field: Field) => boolean) => Promise<boolean>} */
  const firesWith = async (wanted) => {
    const options = picked(ruleset, aim.options, (field) => field.required || wanted(field));
    const answer = await range.ask({ id: newId(), do: "odds", ...oddsQuestion(ruleset, { ...aim, options }) });
    return answer.ok && /** @type {ModeOdds} */ (answer.result).modes.some(({ odds }) => odds);
  };
  if (await firesWith(() => true) || !(await firesWith(() => false))) return;
  const fits = await Promise.all(optional.map((field) => firesWith((each) => each === field)));
  const unfit = optional.filter((_, place) => !fits[place]);
  const now = range.view?.aim;
  if (unfit.length === 0 || now?.shooter.id !== aim.shooter.id || now.weapon?.id !== aim.weapon.id) return;
  choices.remember(aim.shooter, { options: picked(ruleset, now.options, ({ name }) => !unfit.some((field) => field.name === name)) });
  range.tell("news", `Cleared, since ${aim.weapon.name} cannot fire that way: ${unfit.map(({ label }) => label).join(", ")}.`);
}

/** Picking a new target lets go of those that have fallen. @param {Press} press */
export function toggleTarget({ view, data }) {
  if (!view.aim || !data.token) throw new Refused("not_allowed", `There is nobody to do the shooting. ${view.user.gm ? "Add a token first." : "Ask the GM for a character."}`);
  const ids = view.aim.targets.map(({ id }) => id);
  const standing = view.aim.targets.filter((target) => !isDown(target)).map(({ id }) => id);
  const targets = ids.includes(data.token) ? ids.filter((id) => id !== data.token) : [...standing, data.token];
  view.choices.remember(view.aim.shooter, { targets });
}

/** @param {Press} press */
export function dropOption({ view, data }) {
  const { shooter, options } = requireWeapon(view);
  view.choices.remember(shooter, { options: picked(view.ruleset, options, ({ name }) => name !== data.option) });
}

/** A macro fires at once, unless the rules need something that nobody has said yet. @param {Press} press */
export function fire(press) {
  const aim = requireWeapon(press.view);
  const options = optionsByMode(press.view.ruleset, aim.options, firerOf(aim))[press.data.mode ?? ""] ?? aim.options;
  if (press.view.ruleset.fields.options.some(({ name, required }) => required && !(name in options))) return openAttack(press);
  return press.range.send(frameOf({ do: "act", action: "attack", ...shotOf(aim), options }));
}

/** An action that is not aimed, such as reloading. @param {Press} press */
export function act({ range, view, data }) {
  return range.send({ type: "act", action: data.action ?? "", ...shotOf(requireWeapon(view)), targets: [], options: {} });
}

/** @param {Press} press */
export function openAttack(press) {
  const { range, view, data } = press;
  const { shooter, weapon } = requireWeapon(view);
  const other = view.ruleset.actions.find(({ name }) => name === data.action);
  return prompt({
    title: other?.label ?? "Attack",
    form: attackForm({ ...formParts(press), weapon: weapon.id, action: other?.name }),
    confirm: other?.label ?? "Fire",
    async submit(intent) {
      await range.send(frameOf(intent));
      view.choices.remember(shooter, { weapon: intent.weapon, options: lasting(view.ruleset, intent.options) });
    },
  });
}

/** @param {Press} press */
export function openDeclaration(press) {
  return prompt({
    title: "Declare fire",
    form: declareForm(formParts(press)),
    confirm: "Fire",
    submit: (intent) => press.range.send(frameOf(intent)),
  });
}

/** A form is given only the targets' names, so it has no number to give away. @param {Press} press */
function formParts({ range, view, data }) {
  const { shooter, targets, options } = requireWeapon(view);
  const named = (/** @type {Named} */ { id, name }) => ({ id, name });
  return {
    ruleset: view.ruleset,
    shooter: { ...named(shooter), fields: shooter.fields },
    weapons: shooter.weapons,
    targets: targets.map(named),
    options: data.mode ? { ...options, mode: data.mode } : options,
    gm: view.user.gm,
    dice: view.description.settings.table.players_dice,
    ask: range.ask,
  };
}

/** @param {View} view */
function requireWeapon({ aim }) {
  if (!aim?.weapon) throw new Refused("not_allowed", "Choose a shooter who has a weapon first.");
  return { ...aim, weapon: aim.weapon };
}
