import { labelled, select } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { reporting, text } from "../text.js";
import { roundsLeft } from "./badge.js";
import { answerTo } from "./prompt.js";

/** @import {Sheet, Weapon} from "../../core/types.js" */

/**
 * @param {Sheet} sheet
 * @param {Weapon} first
 */
function picker(sheet, first) {
  const choices = sheet.weapons.map((weapon) => ({ value: weapon.id, label: `${weapon.name} (${roundsLeft(sheet, weapon)})` }));
  const input = select(choices, first.id);
  const element = labelled({ name: "weapon", label: text("Attack.Weapon"), kind: "choice" }, input);
  return { input, element, read: () => sheet.weapons.find(({ id }) => id === input.value) ?? first };
}

/**
 * @param {HTMLElement} form
 * @param {Sheet} sheet
 * @param {Weapon} first
 * @param {(weapon: Weapon) => Promise<void>} draw If it refuses, the picker goes back to the weapon that the form shows.
 */
export function withWeaponPicker(form, sheet, first, draw) {
  if (sheet.weapons.length === 1) return form;
  const { input, element, read } = picker(sheet, first);
  let shown = first;
  input.addEventListener("change", async () => {
    const weapon = read();
    await reporting(async () => {
      await draw(weapon);
      shown = weapon;
    });
    input.value = shown.id;
  });
  return el("div", { class: "enfilade-stack" }, element, form);
}

/**
 * @param {Sheet} sheet
 * @param {"reload"|"clear_jam"} action
 */
export function askWhichWeapon(sheet, action) {
  const label = text(`Action.${action}`);
  return answerTo({ title: label, form: picker(sheet, sheet.weapons[0]), confirm: label, submit: (weapon) => weapon });
}
