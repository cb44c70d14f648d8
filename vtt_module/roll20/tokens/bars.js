// Which of a token's bars Enfilade may write to. One that is linked or filled is the GM's until they give it to us.

import { invalid } from "../../core/refused.js";
import { hasHitPoints } from "./display.js";
import { readNote } from "./notes.js";

/** @import { Ruleset } from "../../core/types.js" */
/** @import { Token } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

const SPARE_BAR = 4;
const HIT_POINTS = /^(hp|hit_?points|health)$/i;
/** What Call of Cthulhu tables keep on their bars, and neither a wound nor a shot may come off. */
const OTHER_COUNTS = /^(san|sanity|mp|magic_?points|luck)$/i;

/** @param {Token["bars"][number]} bar */
export const isFree = ({ value, max, link }) => !value && !max && !link;

/** @param {Token["bars"][number]} bar */
export const holdsCount = ({ value, link }) => !link && /^[+-]?\d+$/.test(value);

/** Whether an attribute is plainly not the count that its bar is meant to show. @type {(count: string, attribute: string) => boolean} */
const isOtherCount = (count, attribute) => OTHER_COUNTS.test(attribute) || (count === "ammo" && HIT_POINTS.test(attribute));

/** The attributes behind these bars that are ours only if the GM has picked them. @type {(token: Token, bars: Bars) => string[]} */
export const otherCounts = (token, bars) =>
  Object.entries(bars).flatMap(([count, bar]) => {
    const attribute = (bar && token.bars[bar].name) || "";
    return isOtherCount(count, attribute) ? [attribute] : [];
  });

/** @param {Bars} bars */
export function refuseOneBarForBoth({ hp, ammo }) {
  if (hp && hp === ammo) throw invalid(`Bar ${hp} cannot show both. Pick another for one of them.`);
}

/**
 * Of the bars that a token was saved with, those that are still ours. One may have been linked to Sanity since, or taken
 * unasked by the first release. A link that was given for one ruleset's count is not given for another's.
 * @param {Token} token
 * @param {Ruleset} [ruleset] The one that it is about to be saved with.
 * @returns {Partial<Bars>}
 */
function keptBars(token, ruleset) {
  const { bars, picked = [], profile } = readNote(token);
  const sameRules = !ruleset || ruleset.name === profile?.ruleset;
  /** @type {(count: string, bar: Token["bars"][number]) => boolean} */
  const ours = (count, { link, name = "" }) => !link || (sameRules && (!isOtherCount(count, name) || picked.includes(name)));
  return Object.fromEntries(Object.entries(bars ?? {}).filter(([count, bar]) => !bar || ours(count, token.bars[bar])));
}

/** A warning for each bar that a token was saved with and that is no longer ours. @param {Token} token */
export function barsLeftAlone(token) {
  const kept = keptBars(token);
  return Object.entries(readNote(token).bars ?? {}).flatMap(([count, bar]) => {
    if (!bar || count in kept) return [];
    const what = count === "hp" ? "hit points" : "ammunition";
    const cause = `Bar ${bar} of ${token.name} is linked to ${token.bars[bar].name}, so Enfilade leaves it alone and counts the token's ${what} in its GM notes.`;
    return `${cause} To see that count on a bar, open the token in Enfilade's panel, check “Show ${what} in” and press “Save to the token”.`;
  });
}

/**
 * The bars to save a token with: those picked for it, then those that it has, then whichever do no harm.
 * @param {Token} token
 * @param {Bars} usual The game's.
 * @param {Ruleset|undefined} ruleset
 * @param {Partial<Bars>} [chosen]
 * @returns {Bars}
 */
export function barsToUse(token, usual, ruleset, chosen = {}) {
  const given = { ...keptBars(token, ruleset), ...chosen };
  /** @type {(bar: number|null, other?: number|null) => number|null} */
  const free = (bar, other) =>
    bar && ([bar, SPARE_BAR].find((each) => each !== other && !token.bars[each].absent && isFree(token.bars[each])) ?? null);
  const { hp = (hasHitPoints(ruleset?.gauges) && hitPointsBar(token, usual)) || free(usual.hp, given.ammo) } = given;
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
  return namedHitPoints(bars) ?? (holdsCount(bars[hp]) ? hp : null);
}

/** @param {Token["bars"]} bars */
const namedHitPoints = (bars) => Object.keys(bars).map(Number).find((bar) => HIT_POINTS.test(bars[bar].name ?? ""));

/**
 * The bars that a token was saved with. One that was never set up has the game's, unless that would take its wounds off its Sanity.
 * @type {(token: Token, game: {bars: Bars}) => Bars}
 */
export function barsOf(token, { bars }) {
  if (readNote(token).bars) return { hp: null, ammo: null, ...keptBars(token) };
  const misplaced = bars.hp && OTHER_COUNTS.test(token.bars[bars.hp].name ?? "");
  return misplaced ? { hp: namedHitPoints(token.bars) ?? null, ammo: null } : bars;
}

/** What a bar holds, in words. @param {Token["bars"][number]} bar */
export function describeBar(bar) {
  if (isFree(bar)) return "empty";
  const counts = [bar.value, bar.max].filter(Boolean).join("/");
  return [counts, bar.link && `linked to ${bar.name || "the sheet"}`].filter(Boolean).join(", ");
}
