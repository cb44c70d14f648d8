// Which table a GM's address opens: `#table=NAME`, `#scene=RULESET`, or else the last one.

import { invalid, Refused } from "../../core/refused.js";
import { bridgeToken, pairedTables, signIn } from "../../ui/sign-in.js";
import { newTableName } from "../../ui/tables.js";
import { browserScenes, moveScenesIn } from "./move-in.js";
import { askForTable } from "./table-form.js";
import { listTables, makeTable } from "./tables.js";

/** @import {Game} from "../../ui/tables.js" */
/** @import {Listing} from "./tables.js" */

/**
 * @param {URLSearchParams} address Its `last` is the table that was last open here, which may since have been deleted.
 * @returns {Promise<{table: string, news: string[]}>} A table that is ready to play.
 */
export async function tableToOpen(address) {
  const [named, scene] = [address.get("table"), address.get("scene")];
  const last = address.get("last") || browserScenes().find(({ open }) => open)?.table;
  let listing = await signedIn(named, last);
  const news = await moveScenesIn(listing);
  if (news.length) listing = await signedIn(named, last);
  if (!listing.rulesets.length) throw new Refused("unavailable", "The bridge has no ruleset that works, so there is nothing to play.");
  if (named) return { table: await namedTable(named, listing), news };

  const game = listing.rulesets.find(({ name }) => name === scene);
  if (game) return { table: await readyScene(game, listing), news };
  if (scene) news.push(`The bridge has no ruleset called “${scene}”. It has ${listing.rulesets.map(({ name }) => name).join(", ")}.`);
  return { table: lastOpen(last, listing) ?? (await readyScene(listing.rulesets[0], listing)), news };
}

/** The ready scene of a ruleset, which is set out if there is none. @param {Game} game */
export async function sceneOf(game) {
  return readyScene(game, await signedIn(null));
}

/**
 * Asks for a token or a pairing code, unless this browser has one that will do.
 * @param {string | null} named
 * @param {string} [last]
 */
async function signedIn(named, last) {
  const listing = await listTables();
  if (listing && (listing.all || !named || listing.tables.some(({ table }) => table === named))) return listing;
  const table = named ?? last ?? newTableName();
  await signIn({ table, existing: Boolean(named), suggested: !named, refused: pairedTables().includes(table) || Boolean(await bridgeToken()) });
  return (await listTables()) ?? Promise.reject(new Refused("unauthorised", "The bridge did not take this browser's token. Reload to try again."));
}

/**
 * @param {string} table
 * @param {Listing} listing
 */
async function namedTable(table, { tables, rulesets, all }) {
  const listed = tables.find((each) => each.table === table);
  if (listed?.kept) return table;
  if (!listed) throw invalid(`This bridge has no table called “${table}”. It may have been deleted, or an earlier backup restored.`);
  if (all || listed.seq > 0) throw new Refused("conflict", `The table “${table}” is played in another tabletop. Follow it on the desk.`);
  // A guest's link opens this table alone, so they choose its rules now.
  if (await askForTable(table, rulesets, { ruleset: rulesets[0].name, start: "cast" })) return table;
  throw new Refused("conflict", "Your table has not been made yet. Reload this page to name it and choose its rules.");
}

/**
 * @param {string | undefined} last
 * @param {Listing} listing
 */
function lastOpen(last, { tables, rulesets }) {
  const playable = tables.filter(({ archived, ruleset }) => !archived && rulesets.some(({ name }) => name === ruleset));
  return (playable.find(({ table }) => table === last) ?? playable.at(0))?.table;
}

/**
 * A ready scene is a table that bears its ruleset's name, so renaming or archiving one makes room for a fresh one. The one that
 * this browser brought with it comes first, and then one that a tab set out: a guest's table may have the same name.
 * @param {Game} game
 * @param {Listing} listing
 */
async function readyScene(game, { tables, all }) {
  const name = `scene-${game.name}`;
  const brought = browserScenes().map(({ table }) => table);
  const ready = tables.filter(({ ruleset, title, archived }) => ruleset === game.name && title === game.label && !archived);
  const found = ready.find(({ table }) => brought.includes(table)) ?? ready.find(({ table }) => table.startsWith(name)) ?? ready.at(0);
  if (found) return found.table;
  // A pairing opens one table, so another scene needs another code.
  if (!all) return setOut(tables.find(({ seq }) => seq === 0)?.table ?? newTableName(), game);

  // Two tabs must choose the same name, even if one has half made the table.
  const taken = tables.filter(({ kept, ruleset }) => !kept || ruleset).map(({ table }) => table);
  let table = name;
  for (let copy = 2; taken.includes(table); copy++) table = `${name}-${copy}`;
  return setOut(table, game);
}

/** @type {(table: string, game: Game) => Promise<string>} */
async function setOut(table, { name, label }) {
  await makeTable(table, { title: label, ruleset: name, cast: true });
  return table;
}
