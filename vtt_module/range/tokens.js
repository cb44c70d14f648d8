// A token on the range: a sheet as the bridge sends it, with the side that it is on and the figure that stands for it.

/** @import {Ruleset, Sheet} from "../core/types.js" */
/** @typedef {"player" | "foe"} Side */
/** `yours`: this user may act for it. `partial`: it came without some numbers. @typedef {Sheet & {side: Side, figure?: string, yours?: boolean, partial?: boolean}} Token */

export const SIDES = [
  { value: "player", label: "Players" },
  { value: "foe", label: "Foes" },
];

/** The drawings in art/figures.svg, each with the names of tokens or weapons that suggest it. */
export const FIGURES = [
  { value: "bare", label: "Bare head", suits: /civilian|bystander/i },
  { value: "hat", label: "Hat", suits: /detective|lookout|gangster|investigator|thompson|revolver|shotgun/i },
  { value: "cap", label: "Peaked cap", suits: /leader|sergeant|lieutenant|captain|officer|commander/i },
  { value: "helmet", label: "Helmet", suits: /trooper|soldier|guard/i },
  { value: "goggles", label: "Goggles", suits: /pilot|rebel|scout|blaster/i },
  { value: "beast", label: "Beast", suits: /deep one|ghoul|beast|horror|\bthing\b|scaled|spawn/i },
  { value: "hood", label: "Hood", suits: /cult|priest|acolyte|zealot|monk/i },
  { value: "walker", label: "Walker", suits: /mech\b|walker/i },
];

/**
 * The figure for a token that has not been given one.
 * @type {(sheet: Pick<Token, "name" | "fields" | "weapons" | "partial">, ruleset: Ruleset) => string}
 */
export function figureFor({ name, fields, weapons, partial }, { gauges: { vital } }) {
  if (vital && (partial || fields[vital])) return "walker";
  const clues = [name, ...weapons.map((weapon) => weapon.name)];
  return clues.flatMap((clue) => FIGURES.filter(({ suits }) => suits.test(clue))).at(0)?.value ?? "bare";
}

/** @param {Token} token @returns {string[]} */
export const conditionsOf = ({ fields }) => fields.conditions ?? [];

/** @param {Token} token */
export const isDown = (token) => conditionsOf(token).includes("down");
