// Has the bridge read a file, such as a 'Mech's, so that every tabletop shares one parser.
import { Refused } from "../core/refused.js";
import { say } from "../core/words.js";
import { demand } from "./asking.js";

/** @import {Ask, Sheet} from "../core/types.js" */

/** Checked here as well as by the bridge, because a frame past its size limit closes the host's socket. */
const MOST_KILOBYTES = 256;

/**
 * Sends the file's bytes as they are: the bridge works out their encoding.
 * @param {File} file
 * @param {Ask} ask
 * @returns {Promise<{sheet: Omit<Sheet, "id">, notes: string[]}>}
 */
export async function importFile(file, ask) {
  const { name } = file;
  const size = Math.ceil(file.size / 1024);
  if (size > MOST_KILOBYTES) throw new Refused("invalid_request", say("ENFILADE.ui.import.tooBig", { name, size, limit: MOST_KILOBYTES }));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refused("invalid_request", say("ENFILADE.ui.import.unreadable", { name }));
  });
  const data = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return demand(ask, { do: "import", name, data });
}
