// The shooter's bench: weapons, ammunition and the macro buttons.

import { ammunition } from "../../core/gauges.js";
import { el } from "../../ui/dom.js";
import { sheet } from "../tokens.js";
import { macros } from "./macros.js";
import { meter, tool } from "./parts.js";
import { bins, countBox } from "./record.js";

/** @import {Field, ModeOdds, Weapon} from "../../core/types.js" */
/** @import {Aim} from "../aim.js" */
/** @import {View} from "../range.js" */

/** Past this, one drawn cartridge stands for several rounds. */
const MOST_CARTRIDGES = 100;

/**
 * @param {View} view
 * @param {ModeOdds | null} odds
 */
export function bench(view, odds) {
  const { aim } = view;
  if (!aim) return el("p", { class: "bench-empty" }, view.user.gm ? "Nobody is on the range. Add a token, or reset the scene." : "The players have no token yet.");
  const { shooter, weapon } = aim;
  const head = el("div", { class: "bench-head" }, lineOfFire(aim), carried(view, aim));
  if (weapon) return [head, rack(aim), magazine(view, aim, weapon), macros(view, odds)];
  return [head, el("p", { class: "bench-empty" }, `${shooter.name} has no weapon.${view.user.gm ? " Edit the token to add one." : ""}`)];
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
      el("button", { type: "button", "data-do": "openAttack", title: "Change it in the attack dialog" }, spelt(field, options[field.name])),
      !field.required && tool("dropOption", "close", `Clear ${field.label}`, { "data-option": field.name }),
    ));
  return el("div", { class: "chips", role: "group", "aria-label": "Options carried over" }, chips);
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
function spelt({ label, choices }, value) {
  if (value === true) return label;
  return `${label}: ${value === false ? "no" : (choices?.find((choice) => choice.value === value)?.label ?? value)}`;
}

/** @param {Aim} aim */
function rack({ shooter, weapon }) {
  return el("div", { class: "rack", role: "group", "aria-label": "Weapons" }, shooter.profile.weapons.map((each) => {
    const ammo = ammunition(sheet(shooter), each);
    return el("button", { type: "button", "data-key": each.id, "data-do": "chooseWeapon", "data-weapon": each.id, "aria-pressed": each.id === weapon?.id },
      each.name,
      each.location && el("small", null, ` ${each.location}`),
      ammo?.jammed && el("span", { class: "jammed" }, " Jammed"),
    );
  }));
}

/**
 * @param {View} view
 * @param {Aim} aim
 * @param {Weapon} weapon
 */
function magazine(view, { shooter }, weapon) {
  const ammo = ammunition(sheet(shooter), weapon);
  if (!ammo) return null;
  const most = Math.max(ammo.left, ammo.full ?? 0);
  const drawn = Math.min(most, MOST_CARTRIDGES);
  const live = Math.ceil((ammo.left / most) * drawn);
  const own = { "data-token": shooter.id, "data-weapon": weapon.id };
  const keepsReserve = view.ruleset.fields.weapon.some(({ name }) => name === "reserve");
  return el("div", { class: "magazine", "data-key": `${shooter.id} ${weapon.id}`, "data-jammed": ammo.jammed },
    el("div", { class: "belt", ...meter(`${weapon.name}: rounds`, ammo) },
      Array.from({ length: drawn }, (_, round) => el("i", { "data-spent": round >= live }))),
    el("div", { class: "counts" }, "loaded" in weapon
      ? [
        countBox("Loaded", weapon.loaded, { ...own, "data-field": "loaded" }),
        keepsReserve && countBox("Spare", weapon.reserve, { ...own, "data-field": "reserve", placeholder: "∞" }),
      ]
      : bins(view, shooter, weapon)),
  );
}
