// Everything that the module keeps in flags and settings is JSON text with a version. Foundry merges an object into
// what was there and splits its dotted keys, but it replaces text whole, and in the same way in every version.

import { parseJson } from "../core/values.js";
import { refusal, text } from "./text.js";

/** @import {Effect, Stamp} from "../core/types.js" */

export const MODULE = "enfilade";
const VERSION = 1;
/** Every player can read a world setting, so the bridge's token stays in the GM's browser. */
const SCOPES = /** @type {const} */ ({ table: "world", cursor: "world", macros: "world", moved: "world", pairings: "client", choices: "client" });

/** @typedef {{name?: string|null, flags: object, update(changes: object, options?: object): Promise<unknown>}} Flagged */
/** @typedef {keyof typeof SCOPES} Setting */

/** @param {object} value */
const encode = (value) => JSON.stringify({ version: VERSION, ...value });

/** @type {(stored: unknown, where: string) => Record<string, any>|null} */
function decode(stored, where) {
  if (stored == null || stored === "") return null;
  const { version, ...value } = Object(parseJson(stored));
  if (!Number.isInteger(version)) throw refusal("invalid_request", "Stored.Broken", { where });
  if (version > VERSION) throw refusal("invalid_request", "Stored.Newer", { where, version, known: VERSION });
  return value;
}

/** @type {(document: Flagged, key: string) => unknown} */
const rawFlag = (document, key) => foundry.utils.getProperty(document.flags, `${MODULE}.${key}`);

/** @type {(document: Flagged, key: string) => boolean} */
export const hasFlag = (document, key) => Boolean(rawFlag(document, key));

/** @type {(document: Flagged, key: string) => Record<string, any>|null} */
export const readFlag = (document, key) => decode(rawFlag(document, key), `${document.name}`);

/**
 * The part of an update that stores a flag, or with null empties it.
 * @param {string} key
 * @param {object|null} value
 */
export const flag = (key, value) => ({ [`flags.${MODULE}.${key}`]: value ? encode(value) : "" });

/** @param {Setting} key */
export const readSetting = (key) => decode(game.settings.get(MODULE, key), text("Stored.Settings"));

/**
 * @param {Setting} key
 * @param {object} value
 */
export async function writeSetting(key, value) {
  // Throws, sooner than write over what a newer release has stored.
  readSetting(key);
  await game.settings.set(MODULE, key, encode(value));
}

/** @returns {string|null} The world's table at the bridge. Null before the first pairing, and in a copy of a world, which must not share its journal. */
export function tableName() {
  const table = readSetting("table");
  return table?.world === game.world.id ? table.name : null;
}

export function registerSettings() {
  for (const [key, scope] of Object.entries(SCOPES)) {
    game.settings.register(MODULE, /** @type {Setting} */ (key), { scope, config: false, type: String, default: "" });
  }
}

/**
 * A document id that is always the same for the same key, so that two browsers cannot each create one.
 * @param {string} key
 */
export function idFor(key) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(key)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/**
 * Makes each of an event's changes happen once. The stamp goes in the same update as the change, and lists the steps
 * done: one event may change a document several times.
 */
export class Stamper {
  /** Effects whose update Foundry dropped, as it does when another module vetoes it. @type {Effect[]} */
  rejected = [];

  /**
   * @param {string} token An event that names no sheets may reach one actor through two tokens, so a step names its token.
   * @param {Stamp} stamp
   * @param {object} [options] For each update.
   */
  constructor(token, stamp, options) {
    this.options = options;
    this.token = token;
    this.stamp = stamp;
  }

  /** @type {(document: Flagged, step: string) => boolean} */
  isDone(document, step) {
    const stored = readFlag(document, "stamp");
    if (stored?.journal !== this.stamp.journal || stored.seq < this.stamp.seq) return false;
    return stored.seq > this.stamp.seq || stored.steps.includes(`${this.token} ${step}`);
  }

  /** The part of an update that records the step. @type {(document: Flagged, step: string) => object} */
  stampFor(document, step) {
    const stored = readFlag(document, "stamp");
    const done = stored?.journal === this.stamp.journal && stored.seq === this.stamp.seq ? stored.steps : [];
    return flag("stamp", { ...this.stamp, steps: [...done, `${this.token} ${step}`] });
  }

  /** @type {(document: Flagged, step: string, changes: object, effects?: Effect[]) => Promise<void>} */
  async update(document, step, changes, effects = []) {
    if (this.isDone(document, step)) return;
    const updated = await document.update({ ...changes, ...this.stampFor(document, step) }, { ...this.options });
    if (!updated && !this.isDone(document, step)) this.rejected.push(...effects);
  }
}
