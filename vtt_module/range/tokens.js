// A token on the range: a sheet, the side that it is on, and the figure that stands for it.

import { profileOf } from "../core/profile.js";
import { shortId } from "./storage.js";

/** @import {Profile, Ruleset, Sheet, Stamp, User} from "../core/types.js" */
/** @typedef {"player" | "foe"} Side */
/** @typedef {{id: string, name: string, side: Side, figure: string, profile: Profile, stamp?: Stamp}} Token */

export const SIDES = [
  { value: "player", label: "Players" },
  { value: "foe", label: "Foes" },
];

/** The drawings in art/figures.svg, each with the names of tokens or weapons that suggest it. */
export const FIGURES = [
  { value: "bare", label: "Bare head", suits: /civilian|bystander/i },
  { value: "hat", label: "Hat", suits: /detective|gangster|investigator|thompson|revolver|shotgun/i },
  { value: "cap", label: "Peaked cap", suits: /leader|sergeant|lieutenant|captain|officer|commander/i },
  { value: "helmet", label: "Helmet", suits: /trooper|soldier|guard/i },
  { value: "goggles", label: "Goggles", suits: /pilot|rebel|scout|blaster/i },
  { value: "beast", label: "Beast", suits: /deep one|ghoul|beast|horror|scaled|spawn/i },
  { value: "hood", label: "Hood", suits: /cult|priest|acolyte|zealot|monk/i },
  { value: "walker", label: "Walker", suits: /mech\b|walker/i },
];

/** @type {(user: User, token?: Token) => boolean} */
export const controls = (user, token) => user.gm || token?.side === "player";

/**
 * @param {Sheet} from
 * @param {Side} side
 * @param {Ruleset} ruleset
 * @returns {Token}
 */
export function tokenOf(from, side, ruleset) {
  return { id: from.id, name: from.name, side, figure: figureFor(from, ruleset), profile: profileOf(from, ruleset.gauges) };
}

/** @type {(from: Pick<Sheet, "name" | "fields" | "weapons">, ruleset: Ruleset) => string} */
export function figureFor({ name, fields, weapons }, { gauges: { vital } }) {
  if (vital && fields[vital]) return "walker";
  const clues = [name, ...weapons.map((weapon) => weapon.name)];
  return clues.flatMap((clue) => FIGURES.filter(({ suits }) => suits.test(clue))).at(0)?.value ?? "bare";
}

/**
 * The same tokens under new ids, so that no old card can undo or apply anything on them.
 * @param {Token[]} tokens
 * @returns {Token[]}
 */
export function withNewIds(tokens) {
  const ids = new Map(tokens.map(({ id }) => [id, shortId()]));
  return tokens.map(({ id, name, side, figure, profile }) => ({
    id: ids.get(id) ?? id,
    name,
    side,
    figure,
    profile: relinked(profile, (linked) => ids.get(linked)),
  }));
}

/**
 * @param {Profile} profile
 * @param {(id: string) => string | undefined} now Who a linked token is now; nobody ends the link.
 * @returns {Profile}
 */
export function relinked(profile, now) {
  const links = Object.entries(profile.links ?? {}).map(([role, id]) => [role, now(id)]);
  return { ...profile, links: Object.fromEntries(links.filter(([, id]) => id)) };
}

/**
 * "Cultist 2" where there is a Cultist already.
 * @param {string} name
 * @param {Token[]} tokens
 */
export function freeName(name, tokens) {
  let free = name;
  for (let copy = 2; tokens.some((token) => token.name === free); copy++) free = `${name} ${copy}`;
  return free;
}

/** @param {Token} token @returns {string[]} */
export const conditionsOf = ({ profile }) => profile.fields.conditions ?? [];

/** @param {Token} token */
export const isDown = (token) => conditionsOf(token).includes("down");
