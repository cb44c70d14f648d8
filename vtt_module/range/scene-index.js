// Which scenes this browser has. Each is a table of its own on the bridge, under a name that no other browser shares.

import { newId } from "../core/values.js";
import { StoredValue } from "./storage.js";

/** It is stored under the name that the first release gave it. @type {StoredValue<{id: string, rulesets: string[], open: string | null}>} */
const sceneIndex = new StoredValue("shelf", () => ({ id: shortId(), rulesets: [], open: null }));

export function shortId() {
  return newId().slice(0, 10);
}

/**
 * The scene to open on: the one asked for if it has been played here, or else the last one open. Null on a first visit.
 * @param {string | null} asked
 */
export function sceneToOpen(asked) {
  const { rulesets, open } = sceneIndex.read();
  return asked !== null && rulesets.includes(asked) ? asked : open;
}

/**
 * Notes a scene as the open one, and names its table. Tables are numbered, because a first visit must join one to
 * learn which rulesets there are.
 * @param {string | null} ruleset Null for whichever turns out to be first.
 */
export function openScene(ruleset) {
  const { id, rulesets } = sceneIndex.read();
  if (ruleset !== null && !rulesets.includes(ruleset)) rulesets.push(ruleset);
  sceneIndex.write({ id, rulesets, open: ruleset });
  return `range-${id}-${ruleset === null ? 1 : rulesets.indexOf(ruleset) + 1}`;
}
