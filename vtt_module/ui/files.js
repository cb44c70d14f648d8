// Files to and from the bridge.
import { bridgeDown, invalid, refusedFrom } from "../core/refused.js";
import { say } from "../core/words.js";
import { askOrThrow } from "./asking.js";
import { el } from "./dom.js";

/** @import {Ask, Sheet} from "../core/types.js" */

/** The bridge's limit. Checked here too, since a far larger file would not fit in a frame. */
const MOST_KILOBYTES = 256;

/**
 * Has the bridge read a token's file, such as a 'Mech's, so that every tabletop shares one parser.
 * @param {File} file
 * @param {Ask} ask
 * @param {Omit<Sheet, "id"|"name">} [sheet] As it stands. The rules say what it keeps.
 * @returns {Promise<{sheet: Omit<Sheet, "id">, notes: string[]}>}
 */
export async function importFile(file, ask, sheet) {
  const { name } = file;
  const size = Math.ceil(file.size / 1024);
  if (size > MOST_KILOBYTES) throw invalid(say("ENFILADE.ui.import.tooBig", { name, size, limit: MOST_KILOBYTES }));
  return askOrThrow(ask, { do: "import", name, data: await base64Of(file, name), ...(sheet && { sheet }) });
}

/**
 * @param {Blob|Response} file
 * @param {string} name
 */
export async function base64Of(file, name) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw invalid(say("ENFILADE.ui.import.unreadable", { name }));
  });
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  // The download reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Asks one of the bridge's routes. The token goes in a header, never in a URL.
 * @param {string} url
 * @param {string} token
 * @param {BodyInit} [body] To post.
 */
export async function fetchWithToken(url, token, body) {
  const down = () => {
    throw bridgeDown();
  };
  // A header takes bytes, and a token set by hand may hold any letter.
  const headers = { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}` };
  const response = await fetch(url, { headers, method: body === undefined ? "GET" : "POST", body }).catch(down);
  if (response.ok) return response.blob().catch(down);
  const { error } = await response.json().catch(down);
  throw refusedFrom(error);
}
