// The bridge's tables, as its own pages list and name them.
import { refusedAs } from "../core/refused.js";
import { shortId } from "../core/values.js";
import { fetchWithToken } from "./files.js";
import { pairedTables, signIn } from "./sign-in.js";

/** @typedef {{table: string, seq: number, at: string|null, hosted: boolean, kept?: true, title?: string, ruleset?: string|null, archived?: boolean}} Listed */
/** @typedef {{name: string, label: string}} Game */
/** The last played come first. @typedef {{tables: Listed[], rulesets: Game[]}} Opened */

export const newTableName = () => `table-${shortId()}`;

/** @type {(secret: string, route?: string) => Promise<Opened>} */
export const openedBy = async (secret, route = "/desk/tables") => JSON.parse(await (await fetchWithToken(route, secret)).text());

/** Null if there is no secret, or it opens nothing. @type {(secret: string|null, route?: string) => Promise<Opened|null>} */
export async function openedByOrNull(secret, route) {
  try {
    return secret ? await openedBy(secret, route) : null;
  } catch (error) {
    if (refusedAs(error, "unauthorised")) return null;
    throw error;
  }
}

/** What this browser's pairings open together. Null if none of them still holds. @returns {Promise<Opened|null>} */
export async function openedByPairings() {
  const each = await Promise.all(pairedTables().map(async (table) => openedByOrNull(await signIn({ table }))));
  const paired = each.filter((opened) => opened !== null);
  return paired.length ? { tables: paired.flatMap(({ tables }) => tables), rulesets: paired[0].rulesets } : null;
}
