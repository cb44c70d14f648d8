// The first release kept its scenes in the browser. Each moves to the bridge once, and the browser's copy stays as it is.

import { Refused } from "../../core/refused.js";
import { attempt } from "../../core/values.js";
import { StoredValue } from "../storage.js";
import { atTable, packed } from "./tables.js";

/** @import {Listing} from "./tables.js" */
/** @typedef {{ruleset: string, table: string, open: boolean}} BrowserScene */

/** @type {StoredValue<{id: string, rulesets: string[], open: string | null} | null>} */
const sceneIndex = new StoredValue("shelf", () => null);

/** @type {(scene: BrowserScene, part: string) => StoredValue<any>} */
const stored = ({ table }, part) => new StoredValue(`${table}.${part}`, () => null);

/** A scene's table has the name under which its journal is already on the bridge. @returns {BrowserScene[]} */
export function browserScenes() {
  const { id, rulesets = [], open } = attempt(() => sceneIndex.read()) ?? {};
  return rulesets.map((ruleset, place) => ({ ruleset, table: `range-${id}-${place + 1}`, open: ruleset === open }));
}

/**
 * @param {Listing} listing
 * @returns {Promise<string[]>} What to tell the GM. A scene that cannot move is tried again next time.
 */
export async function moveScenesIn(listing) {
  const [moved, notes] = /** @type {string[][]} */ ([[], []]);
  for (const scene of browserScenes()) {
    const label = listing.rulesets.find(({ name }) => name === scene.ruleset)?.label ?? scene.ruleset;
    try {
      const event = await moveIn(scene, listing);
      if (!event) continue;
      moved.push(label);
      notes.push(...(event.notes ?? []));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      notes.push(`The ${label} scene stays in this browser for now. ${error.message}`);
    }
  }
  return moved.length ? [`This browser's scenes are now tables on the bridge, where players can join them: ${moved.join(", ")}.`, ...notes] : notes;
}

/**
 * The command's id is fixed, so the bridge takes a scene once, however many tabs send it. The mark only keeps a deleted
 * table from coming back: one that a backup has restored to before its move is moved again.
 * @param {BrowserScene} scene
 * @param {Listing} listing
 */
async function moveIn(scene, { tables, rulesets, all }) {
  const listed = tables.find(({ table }) => table === scene.table);
  const mark = () => attempt(() => stored(scene, "moved").write(true));
  if (listed?.ruleset) return void mark();
  if (!listed && (!all || stored(scene, "moved").read())) return;

  const [tokens, combat, cursor, log] = ["tokens", "combat", "cursor", "log"].map((part) => stored(scene, part).read());
  if (!tokens) return;
  if (!rulesets.some(({ name }) => name === scene.ruleset)) throw new Refused("unavailable", "The bridge no longer has that ruleset.");
  const cards = log?.map((/** @type {any} */ entry) => entry.card.card);
  const whole = new Blob([JSON.stringify({ ruleset: scene.ruleset, tokens, combat, cursor, cards })]);
  const frame = { type: "move_in", id: "move-in", data: await packed(whole, scene.ruleset) };
  const event = await atTable(scene.table, (send) => send(frame), { kept: true, adopt: true });
  mark();
  return event;
}
