// What a token's bars cannot hold lives in a paragraph at the end of its GM notes.

import { readProfile } from "../../core/profile.js";
import { invalid, reasonOf } from "../../core/refused.js";
import { attempt, isRecord } from "../../core/values.js";
import { pack, unpack } from "../packed.js";
import { checkVersion } from "../settings.js";

/** @import { Profile, Stamp } from "../../core/types.js" */

/** Which bar shows what; null for none. @typedef {{ammo: number|null, hp: number|null}} Bars */
/**
 * @typedef {object} Note
 * @property {Profile} [profile]
 * @property {Bars} [bars] Those that the profile was saved with.
 * @property {string[]} [picked] Attributes such as Sanity, if the GM has picked their bars all the same.
 * @property {string} [weapon] The one whose rounds the bar shows.
 * @property {Stamp} [stamp]
 */

const VERSION = 1;

// Roll20 stores notes as escape()d HTML, and its editor rewrites the markup. A run of these characters survives both.
const BLOCK = /enfilade\.v(\d+)\.([\w-]*)(\.end)?/;
const OPENING = escape("<p>Enfilade keeps this token's set-up in the next line.</p><p>");
const CLOSING = escape("</p>");

/**
 * @param {{name: string, gmnotes: string}} token
 * @returns {Note}
 */
export function readNote({ name, gmnotes }) {
  const [block, version, data, end] = gmnotes.match(BLOCK) ?? [];
  if (!block) return {};
  try {
    checkVersion({ version: Number(version) }, VERSION, "It");
    const note = end && attempt(() => unpack(data));
    if (!isRecord(note)) throw invalid("Its line in the token's GM notes is damaged: delete that line, and set the token up again.");
    return { ...note, ...(note.profile && { profile: readProfile(note.profile) }) };
  } catch (error) {
    throw invalid(`Enfilade cannot read the set-up of ${name}. ${reasonOf(error)}`);
  }
}

/**
 * The GM's notes, with ours put in and theirs left exactly as they were.
 * @param {string} gmnotes
 * @param {Note} note
 */
export function withNote(gmnotes, note) {
  const block = `enfilade.v${VERSION}.${pack(note)}.end`;
  return BLOCK.test(gmnotes) ? gmnotes.replace(BLOCK, block) : gmnotes + OPENING + block + CLOSING;
}
