// The bridge's kept tables: finding them, making them, and working on one that this tab does not have open.

import { Connection } from "../../core/connection.js";
import { socketUrl } from "../../core/pairing.js";
import { refusedAs } from "../../core/refused.js";
import { base64Of } from "../../ui/files.js";
import { bridgeToken, signIn } from "../../ui/sign-in.js";
import { openedByOrNull, openedByPairings } from "../../ui/tables.js";

/** @import {Opened} from "../../ui/tables.js" */
/** `all`: this browser has the bridge's own token, not pairings with single tables. @typedef {Opened & {all: boolean}} Listing */
/** @typedef {Connection["send"]} Send */

/** @returns {Promise<Listing | null>} The last played first. Null if this browser has no token that opens anything. */
export async function listTables() {
  const whole = await openedByOrNull(await bridgeToken());
  if (whole) return { ...whole, all: true };
  const paired = await openedByPairings();
  return paired && { ...paired, all: false };
}

/** Packed, the largest table fits in a frame. @type {(file: Blob, name: string) => Promise<string>} */
export const packed = (file, name) => base64Of(new Response(file.stream().pipeThrough(new CompressionStream("gzip"))), name);

/** Ends the warning before a scene is replaced. @param {import("../range.js").View} view */
export function waitingLost({ cards }) {
  const { length } = cards.filter(({ status }) => status === "waiting");
  return length ? ` ${length === 1 ? "1 attack that waits" : `${length} attacks that wait`} for you will be declined.` : "";
}

/**
 * Joins a table as its GM for as long as `work` takes.
 * @template T
 * @param {string} table
 * @param {(send: Send) => Promise<T>} work
 * @param {{kept?: true, adopt?: true}} [hello] With `kept`, the table is made if there is none.
 */
export async function atTable(table, work, hello) {
  const connection = new Connection({ url: socketUrl(location.origin), token: await signIn({ table }), table });
  Object.assign(connection.hello, hello);
  connection.start();
  try {
    return await work((frame) => connection.send(frame));
  } finally {
    connection.stop();
  }
}

/**
 * Makes a table. One whose contents are refused is not left behind, empty.
 * @template T
 * @param {string} table
 * @param {(send: Send) => Promise<T>} fill
 */
export function atNewTable(table, fill) {
  return atTable(table, (send) => fill(send).catch(async (error) => {
    if (refusedAs(error, "invalid_request")) await send({ type: "delete_table" });
    throw error;
  }), { kept: true });
}

/**
 * The commands' ids are fixed, so two tabs that make one table at once set it out once.
 * @param {string} table
 * @param {{title: string, ruleset: string, cast: boolean}} wanted
 */
export function makeTable(table, { title, ruleset, cast }) {
  return atNewTable(table, async (send) => {
    await send({ type: "set_table", id: "first-title", title });
    await send({ type: "set_scene", id: "first-scene", ruleset, cast });
  });
}
