// The attack dialog: a weapon, its options and their odds.
import { withoutEmpty, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { facesForm } from "./compound-controls.js";
import { asChoices, flagControl, labelled, select } from "./controls.js";
import { el, fill, fold } from "./dom.js";
import { fieldsForm } from "./fields.js";
import { modeField, modePicker } from "./mode-picker.js";
import { liveOdds, oddsView } from "./odds.js";

/** @import {Ask, Faces, Named, Ruleset, Shot} from "../core/types.js" */
/** @import {Form, Values} from "./fields.js" */

/**
 * @typedef {object} Attack
 * @property {Ruleset} ruleset
 * @property {Named} shooter
 * @property {Named[]} weapons
 * @property {Named[]} targets
 * @property {Values} [options] What the form starts with.
 * @property {boolean} [gm]
 * @property {Ask} ask
 */

/**
 * @param {Attack & {weapon?: string, action?: string, optionsFor?: (weapon: string) => Values}} attack
 *   The action is any that is aimed. `optionsFor` stands in for `options` if they depend on the weapon.
 * @returns {Form<{do: "act", action: string, shooter: string, dice?: Faces, secret?: boolean} & Shot>}
 */
export function attackForm({ ruleset, shooter, weapons, weapon, targets, options = {}, optionsFor = () => options, gm = false, ask, action = "attack" }) {
  const hasOdds = ruleset.odds && action === "attack";
  const first = weapons.find(({ id }) => id === weapon) ?? weapons[0];
  const picker = select(asChoices(weapons), first?.id ?? "");
  let fields = optionsForm(ruleset, optionsFor(picker.value), targets);
  const holder = el("div", null, fields.element);
  const odds = el("section", { class: "enfilade-odds", "aria-label": say("ENFILADE.ui.odds.title"), "aria-live": "polite" });
  const secret = secretControl();
  const faces = facesForm(ruleset.queues);

  const shot = () => ({
    shooter: shooter.id,
    weapon: picker.value,
    targets: targets.map(({ id }) => id),
    options: withoutNulls(fields.read()),
  });

  /** What the player has chosen by hand, which outlasts a change of weapon. @type {Values} */
  const chosen = {};
  picker.addEventListener("input", () => {
    Object.assign(chosen, fields.draftEdits());
    fields = optionsForm(ruleset, { ...optionsFor(picker.value), ...chosen }, targets);
    fill(holder, fields.element);
  });

  if (hasOdds) {
    const refresh = liveOdds({
      ask,
      shot,
      region: odds,
      show(result) {
        fields.modes?.show(result);
        fill(odds, oddsView(result, ruleset, targets.length > 1 ? targets[0].name : undefined));
      },
    });
    for (const part of [picker, holder]) part.addEventListener("input", refresh);
    refresh();
  }

  const element = el("div", { class: "enfilade enfilade-form enfilade-attack", dataset: { odds: hasOdds } },
    lineOfFire(weapons.length === 1 ? say("ENFILADE.ui.attack.with", { shooter: shooter.name, weapon: first.name }) : shooter.name, targets),
    weapons.length > 1 && labelled({ name: "weapon", label: say("ENFILADE.ui.attack.weapon"), kind: "choice" }, picker),
    holder,
    hasOdds && odds,
    gm && ruleset.queues.length > 0 && handRolled(faces.element),
    gm && secret.element,
  );

  const read = () => ({ do: /** @type {const} */ ("act"), action, ...shot(), ...withoutEmpty({ dice: faces.read(), secret: secret.read() }) });
  return { element, read };
}

/**
 * The fire modes as tiles, then the other options.
 * @param {Ruleset} ruleset
 * @param {Values} values
 * @param {Named[]} targets
 */
function optionsForm(ruleset, values, targets) {
  const mode = modeField(ruleset);
  const modes = mode && modePicker(mode, values.mode);
  const others = ruleset.fields.options.filter((field) => field !== mode);
  return { ...fieldsForm(mode ? [mode, ...others] : others, values, { targets, controls: modes && { mode: modes } }), modes };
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

export function secretControl() {
  return flagControl({ name: "secret", label: say("ENFILADE.ui.attack.secret") });
}
