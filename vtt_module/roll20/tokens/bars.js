// Which of a token's bars Enfilade may write to. One that is linked or filled is the GM's until they give it to us.

import { hasHitPoints } from "./display.js";
import { readNote } from "./notes.js";

/** @import { Gauges } from "../../core/gauges.js" */
/** @import { Token } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

const SPARE_BAR = 4;
const HIT_POINTS = /^(hp|hit_?points|health)$/i;
const NOT_HIT_POINTS = /^(san|sanity|mp|luck)$/i;

/** @param {Token["bars"][number]} bar */
export const isFree = ({ value, max, link }) => !value && !max && !link;

/**
 * The bars to save a token with: those picked for it, then those that it has, then whichever do no harm.
 * @param {Token} token
 * @param {Bars} usual The game's.
 * @param {Gauges|undefined} gauges
 * @param {Partial<Bars>} [chosen]
 * @returns {Bars}
 */
export function barsToUse(token, usual, gauges, chosen = {}) {
  const given = { ...readNote(token).bars, ...chosen };
  /** @type {(bar: number|null, other?: number|null) => number|null} */
  const free = (bar, other) =>
    bar && ([bar, SPARE_BAR].find((each) => each !== other && !token.bars[each].absent && isFree(token.bars[each])) ?? null);
  const { hp = (hasHitPoints(gauges) && hitPointsBar(token, usual)) || free(usual.hp, given.ammo) } = given;
  const { ammo = free(usual.ammo, hp) } = given;
  return { hp, ammo };
}

/**
 * The bar that holds hit points already. Its number is read into the form, so saving does not change it.
 * @param {Token} token
 * @param {Bars} usual
 */
function hitPointsBar({ bars }, { hp }) {
  if (hp === null) return null;
  return namedHitPoints(bars) ?? (!bars[hp].link && /^[+-]?\d+$/.test(bars[hp].value) ? hp : null);
}

/** @param {Token["bars"]} bars */
const namedHitPoints = (bars) => Object.keys(bars).map(Number).find((bar) => HIT_POINTS.test(bars[bar].name ?? ""));

/**
 * The bars that a token was saved with. One that was never set up has the game's, unless that would take its wounds off its Sanity.
 * @type {(token: Token, game: {bars: Bars}) => Bars}
 */
export function barsOf(token, { bars }) {
  const misplaced = bars.hp && NOT_HIT_POINTS.test(token.bars[bars.hp].name ?? "");
  return readNote(token).bars ?? (misplaced ? { hp: namedHitPoints(token.bars) ?? null, ammo: null } : bars);
}

/** What a bar holds, in words. @param {Token["bars"][number]} bar */
export function describeBar(bar) {
  if (isFree(bar)) return "empty";
  const counts = [bar.value, bar.max].filter(Boolean).join("/");
  return [counts, bar.link && `linked to ${bar.name || "the sheet"}`].filter(Boolean).join(", ");
}
