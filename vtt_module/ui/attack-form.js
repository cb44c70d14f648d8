// The attack dialog: a weapon, its options and their odds.
import { same, withoutEmpty, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { askOrThrow } from "./asking.js";
import { facesForm } from "./compound-controls.js";
import { asChoices, BadField, flagControl, labelled, select } from "./controls.js";
import { domId, el, fill, fold } from "./dom.js";
import { applicable, fieldsForm, modeField } from "./fields.js";
import { headline, liveAnswer, mean, oddsView, reason } from "./odds.js";

/** @import {Ask, Faces, Field, Named, Odds, Ruleset, Shot} from "../core/types.js" */
/** @import {DrawControl} from "./controls.js" */
/** @import {Form, Values} from "./fields.js" */
/** @import {OddsResult} from "./odds.js" */

/** With those of its fields that say what options apply. @typedef {Named & {fields?: Values}} Target */

/**
 * @typedef {object} Attack
 * @property {Ruleset} ruleset
 * @property {Named & {fields?: Values}} shooter
 * @property {Named[]} weapons With their fields, which say what options apply to each.
 * @property {Target[]} targets
 * @property {Values} [options] What the form starts with.
 * @property {boolean} [gm]
 * @property {boolean} [dice] Whether a player may type in their own dice.
 * @property {Ask} ask
 */

/**
 * @param {Attack & {weapon?: string, action?: string, optionsFor?: (weapon: string) => Values}} attack
 *   The action is any that is aimed. `optionsFor` stands in for `options` if they depend on the weapon.
 * @returns {Form<{do: "act", action: string, shooter: string, dice?: Faces, secret?: boolean} & Shot>}
 */
export function attackForm({ ruleset, shooter, weapons, weapon, targets, options = {}, optionsFor = () => options, gm = false, dice = false, ask, action = "attack" }) {
  const hasOdds = ruleset.odds && action === "attack";
  const first = weapons.find(({ id }) => id === weapon) ?? weapons[0];
  const picker = select(asChoices(weapons), first?.id ?? "");
  let given = optionsFor(picker.value);
  const applying = () => applicable(ruleset, { shooter: shooter.fields, target: targets[0]?.fields, weapon: weapons.find(({ id }) => id === picker.value) });
  let offered = applying();
  let fields = optionsForm(ruleset, offered, given, targets);
  const holder = el("div", null, fields.element);
  const odds = el("section", { class: "enfilade-odds", "aria-label": say("ENFILADE.ui.odds.title"), "aria-live": "polite" });
  const secret = secretControl();
  const faces = ownDice(ruleset, gm, dice);

  const shot = () => ({
    shooter: shooter.id,
    weapon: picker.value,
    targets: targets.map(({ id }) => id),
    options: withoutNulls(fields.read()),
  });

  /** What the player has chosen by hand, which outlasts a change of weapon. @type {Values} */
  const chosen = {};
  picker.addEventListener("input", () => {
    const before = [given, offered];
    [given, offered] = [optionsFor(picker.value), applying()];
    if (same([given, offered], before)) return;
    Object.assign(chosen, fields.draftEdits());
    fields = optionsForm(ruleset, offered, { ...given, ...chosen }, targets);
    fill(holder, fields.element);
  });

  const question = () => askOrThrow(ask, { do: "odds", ...shot(), options_by_mode: fields.byMode().options });
  const live = liveAnswer(question, odds, (result) => {
    fields.modes?.show(result, fields.byMode().problems);
    fill(odds, oddsView(result, ruleset, targets.length > 1 ? targets[0].name : undefined));
  });
  const refresh = () => hasOdds && live.refresh();
  for (const part of [picker, holder]) part.addEventListener("input", refresh);
  refresh();

  const element = el("div", { class: "enfilade enfilade-form enfilade-attack", dataset: { odds: hasOdds } },
    lineOfFire(weapons.length === 1 ? say("ENFILADE.ui.attack.with", { shooter: shooter.name, weapon: first.name }) : shooter.name, targets),
    weapons.length > 1 && labelled({ name: "weapon", label: say("ENFILADE.ui.attack.weapon"), kind: "choice" }, picker),
    holder,
    hasOdds && odds,
    faces.element,
    gm && secret.element,
  );

  const read = () => ({ do: /** @type {const} */ ("act"), action, ...shot(), ...withoutEmpty({ dice: faces.read(), secret: secret.read() }) });
  return { element, read, refresh };
}

/**
 * The fire modes as tiles, then the other options.
 * @param {Ruleset} ruleset
 * @param {Field[]} offered
 * @param {Values} values
 * @param {Named[]} targets
 */
function optionsForm(ruleset, offered, values, targets) {
  const mode = offered.find(({ name }) => name === modeField(ruleset)?.name);
  const modes = mode && modePicker(mode, values.mode);
  const others = offered.filter((field) => field !== mode);
  const form = fieldsForm(mode ? [mode, ...others] : others, values, { targets, controls: modes && { mode: modes } });

  /** What choosing each mode would send, or else the bad field that choosing it would bring into play. */
  function byMode() {
    /** @type {{options: Record<string, Values>, problems: Record<string, string>}} */
    const found = { options: {}, problems: {} };
    for (const { value } of mode?.choices ?? []) {
      try {
        found.options[value] = withoutNulls(form.readIf({ mode: value }));
      } catch (error) {
        if (!(error instanceof BadField)) throw error;
        found.problems[value] = error.message;
      }
    }
    return found;
  }

  return { ...form, modes, byMode };
}

/**
 * The fire modes side by side, each with its odds. One that would be refused can still be picked, so that the player can read why.
 * @type {DrawControl<unknown, {show: (result: OddsResult, problems: Record<string, string>) => void}>}
 */
function modePicker(field, value) {
  const choices = field.choices ?? [];
  const chosen = choices.some((choice) => choice.value === value) ? value : (field.default ?? choices[0]?.value);
  const name = domId();
  const tiles = choices.map(({ value: mode, label }) => {
    const summary = el("span", { id: domId(), class: "enfilade-mode-odds" });
    const input = el("input", { type: "radio", name, value: mode, checked: mode === chosen, "aria-label": label, "aria-describedby": summary.id });
    return { input, summary, element: el("label", { class: "enfilade-mode", dataset: { mode } }, input, el("b", null, label), summary) };
  });
  const props = { class: "enfilade-modes", role: "radiogroup", "aria-label": field.label, dataset: { field: field.name } };
  return {
    element: el("div", props, tiles.map((tile) => tile.element)),
    read: () => tiles.find(({ input }) => input.checked)?.input.value,
    show(result, problems) {
      for (const { input, summary, element } of tiles) {
        const entry = "answer" in result ? result.answer.modes.find(({ mode }) => mode === input.value) : undefined;
        const refused = entry && (problems[input.value] ?? reason(entry.error));
        element.toggleAttribute("data-refused", Boolean(refused));
        element.title = refused ?? "";
        fill(summary, (refused ? [refused] : lines(entry?.odds)).map((line) => el("span", null, line, " ")));
      }
    },
  };
}

/** @param {Odds} [odds] */
function lines(odds) {
  if (!odds) return [];
  return [
    headline(odds),
    say("ENFILADE.ui.mode.damage", { damage: mean(odds.damage) }),
    say(mean(odds.rounds) === "1" ? "ENFILADE.ui.mode.round" : "ENFILADE.ui.mode.rounds", { rounds: mean(odds.rounds) }),
  ];
}

/**
 * Who fires at whom.
 * @param {string} shooter
 * @param {Named[]} targets
 */
export function lineOfFire(shooter, targets) {
  const chips = targets.map(({ name }) => el("span", { class: "enfilade-chip" }, name));
  const nobody = el("span", { class: "enfilade-help" }, say("ENFILADE.ui.attack.nobody"));
  return el("p", { class: "enfilade-line-of-fire" },
    el("b", null, shooter), " ", el("span", { class: "enfilade-help" }, say("ENFILADE.ui.attack.at")), " ", chips.length ? chips : nobody);
}

/** @param {HTMLElement} faces */
export function handRolled(faces) {
  return fold(say("ENFILADE.ui.faces.title"), el("small", { class: "enfilade-help" }, say("ENFILADE.ui.faces.help")), faces);
}

/**
 * Where the GM, or a player who may, types in real dice. A player has only those that the shooter rolls.
 * @param {Ruleset} ruleset
 * @param {boolean} gm
 * @param {boolean} allowed
 */
export function ownDice(ruleset, gm, allowed) {
  const queues = ruleset.queues.filter((queue) => !queue.on_applying && (gm || (allowed && queue.shooters)));
  const { element, read } = facesForm(queues);
  const help = el("small", { class: "enfilade-help" }, say("ENFILADE.ui.faces.ownHelp"));
  return { element: queues.length > 0 && (gm ? handRolled(element) : fold(say("ENFILADE.ui.faces.ownTitle"), help, element)), read };
}

export function secretControl() {
  return flagControl({ name: "secret", label: say("ENFILADE.ui.attack.secret") });
}
