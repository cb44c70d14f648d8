// Choosing a shooter, a weapon and targets, and pulling the trigger.

import { Refused } from "../../core/refused.js";
import { newId } from "../../core/values.js";
import { attackForm } from "../../ui/attack-form.js";
import { declareForm, isPerWeapon } from "../../ui/declare-form.js";
import { optionsByMode } from "../../ui/fields.js";
import { prompt } from "../../ui/modal.js";
import { firerOf, isOfPair, lasting, oddsQuestion, optionsAt, picked, shotOf, unsaid } from "../aim.js";
import { frameOf } from "../intents.js";
import { isDown } from "../tokens.js";

/** @import {Field, ModeOdds} from "../../core/types.js" */
/** @import {Press} from "../input.js" */
/** @import {View} from "../range.js" */
/** @import {Token} from "../tokens.js" */

/** @param {Press} press */
export function chooseShooter({ view, data }) {
  view.choices.chooseShooter(data.token ?? null);
}

/** The options stay, but for any with which this weapon could not fire at all, such as another gun's munition. @param {Press} press */
export async function chooseWeapon({ range, view, data }) {
  const { ruleset, choices } = view;
  choices.remember(requireWeapon(view).shooter, { weapon: data.weapon });
  const aim = requireWeapon(range.requireView());
  const optional = ruleset.fields.options.filter((field) => !field.required && !isOfPair(field) && field.name in aim.options);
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
  choices.remember(aim.shooter, { options: picked(ruleset, now.options, (field) => !isOfPair(field) && !unfit.includes(field)) });
  range.tell("news", `Cleared, since ${aim.weapon.name} cannot fire that way: ${unfit.map(({ label }) => label).join(", ")}.`);
}

/** Picking a target lets go of those that have fallen, and of the one that the shooter started with, which nobody picked. @param {Press} press */
export function toggleTarget({ view, data }) {
  if (!view.aim || !data.token) throw new Refused("not_allowed", `There is nobody to do the shooting. ${view.user.gm ? "Add a token first." : "Ask the GM for a character."}`);
  const chosen = view.choices.aims.read().of[view.aim.shooter.id]?.targets ? view.aim.targets : [];
  const ids = chosen.map(({ id }) => id);
  const standing = chosen.filter((target) => !isDown(target) && !view.ruleset.one_target).map(({ id }) => id);
  const targets = ids.includes(data.token) ? ids.filter((id) => id !== data.token) : [...standing, data.token];
  view.choices.remember(view.aim.shooter, { targets });
}

/** @param {Press} press */
export function dropOption({ view, data }) {
  const aim = requireWeapon(view);
  const options = picked(view.ruleset, aim.options, ({ name }) => name !== data.option);
  view.choices.remember(aim.shooter, { options: lasting(view.ruleset, options) });
  view.choices.rememberPair(view.ruleset, aim.shooter, { ...shotOf(aim), options });
}

/** A macro fires at once, unless the rules need something that nobody has said yet. @param {Press} press */
export function fire(press) {
  const aim = requireWeapon(press.view);
  const options = optionsByMode(press.view.ruleset, aim.options, firerOf(aim))[press.data.mode ?? ""] ?? aim.options;
  if (unsaid(press.view.ruleset, options)) return openAttack(press);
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
  const form = attackForm({ ...formParts(press), weapon: weapon.id, action: other?.name });
  const open = prompt({
    title: other?.label ?? "Attack",
    form,
    confirm: other?.label ?? "Fire",
    async submit(intent) {
      await range.send(frameOf(intent));
      view.choices.remember(shooter, { weapon: intent.weapon, options: lasting(view.ruleset, intent.options) });
      view.choices.rememberPair(view.ruleset, shooter, intent);
    },
  });
  return range.keepFresh(open, form.refresh);
}

/** Any weapon may be turned on any other standing foe. @param {Press} press */
export function openDeclaration(press) {
  const { range, view: { ruleset, choices, tokens } } = press;
  const { shooter, targets } = requireWeapon(press.view);
  const aims = choices.aims.read();
  const others = tokens.filter((token) => targets.length > 0 && token.side !== shooter.side && !targets.includes(token) && !isDown(token));
  const guns = aims.of[shooter.id]?.guns;
  const parts = { others: others.map(forForm), optionsAt: (/** @type {string} */ target) => optionsAt(aims, shooter.id, target || undefined), weaponOptions: guns };
  /** @type {(options: Record<string, any>, ofWeapon: boolean) => Record<string, any>} */
  const reusable = (options, ofWeapon) => picked(ruleset, options, (field) => !field.once && isPerWeapon(ruleset, field) === ofWeapon);
  const form = declareForm({ ...formParts(press), ...parts, options: {} });
  const open = prompt({
    title: "Declare fire",
    form,
    confirm: "Fire",
    async submit(intent) {
      await range.send(frameOf(intent));
      const { options } = intent.shots.find((shot) => shot.targets[0] === targets[0]?.id) ?? intent.shots[0];
      const fired = Object.fromEntries(intent.shots.map((shot) => [shot.weapon, reusable(shot.options, true)]));
      const carried = { ...reusable(aims.of[shooter.id]?.options ?? {}, true), ...reusable(options, false) };
      choices.remember(shooter, { options: lasting(ruleset, carried), guns: { ...guns, ...fired } });
      for (const shot of intent.shots) choices.rememberPair(ruleset, shooter, shot);
    },
  });
  return range.keepFresh(open, form.refresh);
}

/** @param {Token} token */
const forForm = ({ id, name, fields }) => ({ id, name, fields });

/** @param {Press} press */
function formParts({ range, view, data }) {
  const { shooter, targets, options } = requireWeapon(view);
  return {
    ruleset: view.ruleset,
    shooter: forForm(shooter),
    weapons: shooter.weapons,
    targets: targets.map(forForm),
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
