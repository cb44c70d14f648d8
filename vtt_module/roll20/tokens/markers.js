// Conditions as Roll20's status markers. The marker is the truth: taking it off ends the condition.

/** @import { Ruleset } from "../../core/types.js" */

const FITTING = new Map([
  ["down", "dead"],
  ["major_wound", "broken-heart"],
  ["suppressed", "snail"],
  ["pinned", "fishing-net"],
  ["routed", "screaming"],
]);

/** For a plug-in's own conditions, in the order that it lists them. */
const SPARE = [
  ...["red", "blue", "green", "brown", "purple", "pink", "yellow"],
  ...["skull", "sleepy", "half-haze", "cobweb", "padlock"],
];

/**
 * Each condition's marker.
 * @param {Ruleset[]} rulesets
 */
export function markerTable(rulesets) {
  const names = new Set(rulesets.flatMap(({ conditions }) => conditions.map(({ name }) => name)));
  const others = [...names].filter((name) => !FITTING.has(name)).slice(0, SPARE.length);
  return new Map([...FITTING, ...others.map((name, place) => /** @type {const} */ ([name, SPARE[place]]))]);
}

/** A marker may carry a number, as in `snail@2`. @param {string} marker */
const plain = (marker) => marker.split("@")[0];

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
