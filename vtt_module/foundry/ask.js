// How any part of the interface reaches the host, from a player's browser or a GM's.

import { demand } from "../ui/asking.js";
import { askGM } from "./asking.js";
import { session } from "./session.js";
import { refusal } from "./text.js";

/** @import {Ask, Description} from "../core/types.js" */

/** @type {Ask} */
export function ask(intent) {
  return session.host?.handle(intent, { id: game.user.id, name: game.user.name, gm: true }) ?? askGM(intent);
}

/** @type {Description|null} */
let remembered = null;

/** @returns {Promise<Description>} The rulesets and the table's settings, as they are now. */
export async function describe() {
  const description = await demand(ask, { do: "describe" });
  remembered = description;
  return description;
}

/** @param {string} name */
const knownRuleset = (name) => (session.host?.description ?? remembered)?.rulesets.find((ruleset) => ruleset.name === name);

/**
 * A ruleset's description, which is asked for only the first time.
 * @param {string} name
 */
export async function rulesetNamed(name) {
  const ruleset = knownRuleset(name) ?? (await describe()).rulesets.find((described) => described.name === name);
  if (!ruleset) throw refusal("invalid_request", "Sheet.NoRuleset", { ruleset: name });
  return ruleset;
}
