// What a token shows: counts as bars, and conditions as status markers. People edit both by hand, so they outrank the
// copies in its profile.

import { ammunition, feedOf, health, isDestroyed } from "../../core/gauges.js";
import { invalid } from "../../core/refused.js";

/** @import { Gauges, Level } from "../../core/gauges.js" */
/** @import { Ruleset, Sheet, Weapon } from "../../core/types.js" */
/** @import { Token } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

/** A token that has no ruleset still has a bar of hit points. */
const NEVER_SET_UP = { health: [{ label: "", title: "", fields: ["hp"], full: "max_hp" }] };

const FITTING = new Map([
  ["down", "dead"],
  ["major_wound", "broken-heart"],
  ["con_roll_due", "stopwatch"],
  ["dying", "arrowed"],
  ["dead", "angel-outfit"],
  ["dived", "bolt-shield"],
  ["suppressed", "snail"],
  ["pinned", "fishing-net"],
  ["routed", "screaming"],
  ["stunned", "pummeled"],
  ["wounded", "half-heart"],
  ["wounded_twice", "bleeding-eye"],
  ["incapacitated", "back-pain"],
  ["mortally_wounded", "death-zone"],
  ["killed", "broken-skull"],
  ["knocked_out", "interdiction"],
  ["prone", "tread"],
  ["shut_down", "lightning-helix"],
  ["unconscious", "drink-me"],
]);

/** A plug-in gets our marker for these alone. Adding to them would change what its tokens' stored markers mean. */
const SHARED = ["down", "major_wound", "suppressed", "pinned", "routed"];

/** Every game has these, and the red cross. */
const DOTS = ["red", "blue", "green", "brown", "purple", "pink", "yellow"];

/** For a plug-in's own conditions, in the order that it lists them. */
const SPARE = [...DOTS, "skull", "sleepy", "half-haze", "cobweb", "padlock"];

/** @param {Pick<Gauges, "health">} [gauges] */
export const hasHitPoints = (gauges = NEVER_SET_UP) => gauges.health.some(({ fields }) => fields.includes("hp"));

/**
 * The bar's value and maximum, each undefined if it is blank.
 * @param {Token} token
 * @param {number|null} bar
 * @param {string} holds
 * @param {boolean} needed If not, text that is no number counts as blank.
 */
function countsOn(token, bar, holds, needed) {
  if (bar === null) return [];
  return [token.bars[bar].value, token.bars[bar].max].map((text) => {
    if (text === "") return undefined;
    // Hit points are often taken below zero by hand.
    if (/^[+-]?\d{1,9}$/.test(text)) return Math.max(0, Number(text));
    if (!needed) return undefined;
    const rule = `It is for ${holds}, so it must hold a whole number or nothing.`;
    throw invalid(`Bar ${bar} of ${token.name} has “${text}”. ${rule}`);
  });
}

/**
 * Lays a token's bars over the counts in its sheet.
 * @param {Sheet} sheet Changed in place.
 * @param {Weapon|undefined} weapon The one of its weapons that the ammunition bar shows.
 * @param {Token} token
 * @param {Bars} bars
 * @param {Gauges|undefined} gauges
 * @param {boolean} firing Whether its ammunition matters now.
 */
export function readBars({ fields }, weapon, token, bars, gauges, firing) {
  const [hp, mostHp] = hasHitPoints(gauges) ? countsOn(token, bars.hp, "hit points", true) : [];
  Object.assign(fields, hp !== undefined && { hp }, mostHp && { max_hp: mostHp });
  const stored = weapon && ammunition({ fields }, weapon, gauges);
  if (!gauges || !stored) return;
  const [left = stored.left, max] = countsOn(token, bars.ammo, "ammunition", firing);
  if (typeof weapon.loaded === "number") return void Object.assign(weapon, { loaded: left }, max && { capacity: max });

  // One bar stands for all of a gun's bins. Rounds added by hand go into the first, and those taken come out in order.
  let change = left - stored.left;
  for (const bin of feedOf(fields, weapon, gauges).filter(({ location }) => !isDestroyed(fields, location, gauges))) {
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
  const [hp, ammo] = [health(sheet, gauges), weapon && ammunition(sheet, weapon, gauges)];
  const shown = (/** @type {Level} */ { left, full }) => ({ value: left, ...(full && { max: full }) });
  return { ...(bars.hp && hp && { [bars.hp]: shown(hp) }), ...(bars.ammo && ammo && { [bars.ammo]: shown(ammo) }) };
}

/**
 * Each condition's marker.
 * @param {Ruleset[]} rulesets
 */
export function markerTable(rulesets) {
  const own = rulesets.flatMap(({ conditions, built_in }) => conditions.filter(({ name }) => !(built_in ? FITTING.has(name) : SHARED.includes(name))));
  const others = [...new Set(own.map(({ name }) => name))].slice(0, SPARE.length);
  return new Map([...FITTING, ...others.map((name, place) => /** @type {const} */ ([name, SPARE[place]]))]);
}

/** A marker may carry a number, as in `snail@2`. @param {string} marker */
const plain = (marker) => marker.split("@")[0];

/**
 * A warning for each marker that a token is gaining and the game cannot draw.
 * @param {Token} token
 * @param {string[]} markers All that it will have.
 * @param {string[]|null} drawn Those in the game's sets, if that is known.
 * @param {Ruleset[]} rulesets
 */
export function unseenMarkers(token, markers, drawn, rulesets) {
  const unseen = drawn ? markers.filter((marker) => ![...token.markers, ...drawn, ...DOTS, "dead"].includes(marker)) : [];
  return unseen.map((marker) => {
    const [name] = conditionsIn([marker], rulesets);
    const label = rulesets.flatMap(({ conditions }) => conditions).find((each) => each.name === name)?.label ?? name;
    const cure = "The condition still counts. To see it, add Roll20's default token marker set in the game's settings.";
    return `${token.name} is ${label}, but this game has no “${marker}” marker. ${cure}`;
  });
}

/** @param {string[]} markers @param {Ruleset[]} rulesets */
export const conditionsIn = (markers, rulesets) =>
  [...markerTable(rulesets)].filter(([, marker]) => markers.map(plain).includes(marker)).map(([name]) => name);

/**
 * The markers after a change of conditions, or undefined if they stay as they are. The GM's own markers are left alone.
 * @param {string[]} markers
 * @param {Map<string, string>} table
 * @param {string[]} [before]
 * @param {string[]} [after]
 */
export function updatedMarkers(markers, table, before = [], after = []) {
  const ended = before.filter((name) => !after.includes(name)).map((name) => table.get(name));
  const kept = markers.filter((marker) => !ended.includes(plain(marker)));
  const begun = after.flatMap((name) => table.get(name) ?? []).filter((marker) => !kept.map(plain).includes(marker));
  return begun.length || kept.length < markers.length ? [...kept, ...begun] : undefined;
}
