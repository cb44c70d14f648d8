// People edit bars by hand, so a bar outranks the copy of its count in the token's profile.

import { ammunition, feedOf, health, isDestroyed } from "../../core/gauges.js";
import { Refused } from "../../core/refused.js";

/** @import { Gauges } from "../../core/gauges.js" */
/** @import { Sheet, Weapon } from "../../core/types.js" */
/** @import { Token } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

/** A token that has no ruleset still has a bar of hit points. */
const NEVER_SET_UP = { health: [{ label: "", title: "", fields: ["hp"], full: "max_hp" }] };

/**
 * The bar's value and maximum, each undefined if it is blank.
 * @param {Token} token
 * @param {number|null} bar
 * @param {string} holds
 */
function countsOn(token, bar, holds) {
  if (bar === null) return [];
  return [token.bars[bar].value, token.bars[bar].max].map((text) => {
    if (text === "") return undefined;
    // Hit points are often taken below zero by hand.
    if (/^[+-]?\d{1,9}$/.test(text)) return Math.max(0, Number(text));
    throw new Refused(
      "invalid_request",
      `Bar ${bar} of ${token.name} has “${text}”. It is for ${holds}, so it must hold a whole number or nothing.`,
    );
  });
}

/**
 * @param {Sheet} sheet Changed in place.
 * @param {Token} token
 * @param {number|null} bar
 */
export function readHitPoints(sheet, token, bar) {
  const [hp, max] = countsOn(token, bar, "hit points");
  if (hp !== undefined) sheet.fields.hp = hp;
  if (max) sheet.fields.max_hp = max;
}

/**
 * @param {Sheet} sheet Changed in place.
 * @param {Weapon} weapon One of its weapons.
 * @param {Token} token
 * @param {number|null} bar
 * @param {Gauges} [gauges]
 */
export function readAmmunition(sheet, weapon, token, bar, gauges) {
  const stored = ammunition(sheet, weapon, gauges);
  if (!gauges || !stored) return;
  const [left = stored.left, max] = countsOn(token, bar, "ammunition");
  if (typeof weapon.loaded === "number") return void Object.assign(weapon, { loaded: left }, max && { capacity: max });

  // One bar stands for all of a gun's bins. Rounds added by hand go into the first, and those taken come out in order.
  let change = left - stored.left;
  for (const bin of feedOf(sheet.fields, weapon, gauges).filter(({ location }) => !isDestroyed(sheet.fields, location, gauges))) {
    const step = Math.max(change, -bin.rounds);
    bin.rounds += step;
    change -= step;
  }
}

/**
 * What the chosen bars should show.
 * @param {Sheet} sheet
 * @param {Weapon|undefined} weapon
 * @param {Bars} bars
 * @param {Partial<Gauges>} [gauges]
 * @returns {Record<number, {value: number, max?: number}>}
 */
export function barsFor(sheet, weapon, bars, gauges = NEVER_SET_UP) {
  const shown = [
    { bar: bars.hp, gauge: health(sheet, gauges) },
    { bar: bars.ammo, gauge: weapon && ammunition(sheet, weapon, gauges) },
  ];
  return Object.fromEntries(
    shown.flatMap(({ bar, gauge }) =>
      bar && gauge ? [[bar, { value: gauge.left, ...(gauge.full && { max: gauge.full }) }]] : [],
    ),
  );
}
