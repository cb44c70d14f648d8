// The shooter panel: weapons, ammunition and the macro buttons.

import { el } from "../../ui/dom.js";
import { magazine } from "./gauges.js";
import { macros } from "./macros.js";
import { tool } from "./parts.js";

/** @import {Field, ModeOdds} from "../../core/types.js" */
/** @import {Aim} from "../aim.js" */
/** @import {View} from "../range.js" */

/**
 * @param {View} view
 * @param {ModeOdds | null} odds
 */
export function shooterPanel(view, odds) {
  const { aim } = view;
  if (!aim) return el("p", { class: "shooter-empty" }, view.user.gm ? "Nobody is on the range. Add a token, or reset the scene." : "The players have no token yet.");
  const { shooter, weapon } = aim;
  const head = el("div", { class: "shooter-head" }, lineOfFire(aim), carried(view, aim));
  if (weapon) return [head, rack(view, aim), magazine(view.ruleset, shooter, weapon), macros(view, odds)];
  return [head, el("p", { class: "shooter-empty" }, `${shooter.name} has no weapon.${view.user.gm ? " Edit the token to add one." : ""}`)];
}

/** @param {Aim} aim */
function lineOfFire({ shooter, targets }) {
  return el("p", { class: "line-of-fire" },
    el("strong", null, shooter.name),
    el("span", null, targets.length ? " aims at " : " has no target"),
    targets.map(({ name }) => name).join(", "),
  );
}

/**
 * The options that the macros carry over from the last dialog, in plain sight.
 * @param {View} view
 * @param {Aim} aim
 */
function carried({ ruleset }, { options }) {
  const chips = ruleset.fields.options.filter(({ name }) => name in options).map((field) =>
    el("span", { class: "chip", "data-key": field.name },
      el("button", { type: "button", "data-do": "openAttack", title: "Change it in the attack dialog" }, optionText(field, options[field.name])),
      !field.required && tool("dropOption", "close", `Clear ${field.label}`, { "data-option": field.name }),
    ));
  return el("div", { class: "chips", role: "group", "aria-label": "Options carried over" }, chips);
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
function optionText({ label, choices }, value) {
  if (value === true) return label;
  return `${label}: ${value === false ? "no" : (choices?.find((choice) => choice.value === value)?.label ?? value)}`;
}

/** @type {(view: View, aim: Aim) => HTMLElement} */
function rack({ ruleset: { gauges: { mount, stoppage } } }, { shooter, weapon }) {
  return el("div", { class: "rack", role: "group", "aria-label": "Weapons" }, shooter.profile.weapons.map((each) =>
    el("button", { type: "button", "data-key": each.id, "data-do": "chooseWeapon", "data-weapon": each.id, "aria-pressed": each.id === weapon?.id },
      each.name,
      mount && each[mount] && el("small", null, ` ${each[mount]}`),
      stoppage && each[stoppage.field] === true && el("span", { class: "stopped" }, ` ${stoppage.label}`),
    )));
}
