// How any part of the interface reaches the host, from a player's browser or a GM's.

import { askOrThrow } from "../ui/asking.js";
import { session } from "./session.js";
import { askGM } from "./socket.js";
import { notify, refusal } from "./text.js";

/** @import {Ask, Description} from "../core/types.js" */

/** @type {Ask} */
export async function ask(intent) {
  const answer = await (session.host?.handle(intent, { id: game.user.id, name: game.user.name, gm: true }) ?? askGM(intent));
  // The host's own tab has been warned already.
  if (answer.ok && answer.result.warning && session.status?.state !== "host") notify("warn", answer.result.warning, { lasting: true });
  return answer;
}

/** @type {Description|null} */
let remembered = null;

/** @returns {Promise<Description>} The rulesets and the table's settings, as they are now. */
export const describe = async () => (remembered = await askOrThrow(ask, { do: "describe" }));

/** A ruleset's description, which is asked for only the first time. @param {string} name */
export async function rulesetNamed(name) {
  const within = (/** @type {Description|null} */ description) => description?.rulesets.find((ruleset) => ruleset.name === name);
  const ruleset = within(session.host?.description ?? remembered) ?? within(await describe());
  if (!ruleset) throw refusal("invalid_request", "Sheet.NoRuleset", { ruleset: name });
  return ruleset;
}
