// An intent may come from a player's browser. The bridge judges what it asks; this checks only what the host itself uses.

import { invalid } from "./refused.js";
import { isRecord, isText, withoutNulls } from "./values.js";
import { say } from "./words.js";

/** @import {Intent} from "./types.js" */

/** Those that need no reading of a sheet, so that a standby can ask the bridge itself. */
const QUERIES = /** @type {const} */ (["describe", "check", "record", "actions", "import", "card"]);
/** @typedef {Extract<Intent, {do: typeof QUERIES[number]}>} Query */

const MOST = { length: 200, targets: 50, shots: 30, modes: 30, cards: 200, depth: 8 };

/** @param {unknown} value */
const isId = (value) => isText(value) && value !== "" && value.length <= MOST.length;

/** @type {(value: unknown, most: number, fits: (item: any) => boolean) => boolean} */
const isList = (value, most, fits) => Array.isArray(value) && value.length <= most && value.every(fits);

/** @type {Record<string, (value: any) => boolean>} */
const FITS = {
  // The bridge numbers a declaration's shots after a "#".
  id: (id) => isId(id) && !id.includes("#"),
  do: (verb) => isText(verb) && Object.hasOwn(USES, verb),
  shooter: isId,
  weapon: isId,
  token: isId,
  targets: (targets) => isList(targets ?? [], MOST.targets, isId),
  shots: (shots) => isList(shots, MOST.shots, (shot) => FITS.weapon(shot?.weapon) && FITS.targets(shot.targets)),
  ruleset: isId,
  cards: (cards) => isList(cards, MOST.cards, Number.isInteger) && cards.length > 0,
  options_by_mode: (modes) => isRecord(modes ?? {}) && isList(Object.values(modes ?? {}), MOST.modes, isRecord),
  combatants: (tokens) => isList(tokens, Infinity, isId),
};

/** What the host uses of each intent, besides its id. @type {Record<string, string[]>} */
const USES = {
  act: ["shooter", "weapon", "targets"],
  odds: ["shooter", "weapon", "targets", "options_by_mode"],
  declare: ["shooter", "shots"],
  forecast: ["shooter", "shots"],
  perform: ["ruleset", "targets"],
  apply: ["targets"],
  apply_all: ["cards"],
  react: ["token"],
  end_turn: ["combatants"],
  ...Object.fromEntries([...QUERIES, "approve", "amend", "decline", "undo", "restore", "settings"].map((verb) => [verb, []])),
};

/** @type {(intent: Intent) => intent is Query} */
export const isQuery = (intent) => QUERIES.some((verb) => verb === intent.do);

/** Those that need the host's readings, but change nothing. @param {{do: string}} intent */
export const asksOdds = (intent) => intent.do === "odds" || intent.do === "forecast";

/**
 * @param {unknown} raw
 * @returns {Intent} A copy, without its null fields.
 */
export function readIntent(raw) {
  if (!isRecord(raw) || !isPlainJson(raw, MOST.depth)) throw invalid(say("ENFILADE.Host.NotAnIntent", MOST));
  const field = ["id", "do"].find((name) => !FITS[name](raw[name])) ?? USES[raw.do].find((name) => !FITS[name](raw[name]));
  if (field) {
    const allowed = say(`ENFILADE.Host.Allowed.${field}`, { ...MOST, verbs: Object.keys(USES).join(", ") });
    const value = JSON.stringify(raw[field] ?? null).replace(/(?<=^.{40}).+/s, "…");
    throw invalid(say("ENFILADE.Host.BadIntent", { field, value, allowed }));
  }
  return /** @type {Intent} */ (structuredClone(withoutNulls(raw)));
}

/** The bridge's refusal of a deeply nested frame has no id, so it would answer nobody. @type {(value: unknown, depth: number) => boolean} */
function isPlainJson(value, depth) {
  if (value == null || isText(value) || typeof value === "boolean" || Number.isFinite(value)) return true;
  return typeof value === "object" && depth > 0 && Object.values(value).every((item) => isPlainJson(item, depth - 1));
}
