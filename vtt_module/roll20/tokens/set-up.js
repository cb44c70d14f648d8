// What the panel does to tokens: lists them, opens one, saves it and copies it.

import { keepingPlay, profileOf, readProfile } from "../../core/profile.js";
import { invalid, Refused } from "../../core/refused.js";
import { pause } from "../../core/timing.js";
import { attempt, withoutNulls } from "../../core/values.js";
import { call, findToken } from "../page/client.js";
import { barsOf, barsToUse } from "./bars.js";
import { readNote } from "./notes.js";
import { barsMoved, commonRuleset, linkedToken, rulesetOf, sheetFrom, updateForProfile } from "./sheets.js";

/** @import { Profile } from "../../core/types.js" */
/** @import { Token, Update } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */
/** @import { Game } from "./sheets.js" */
/** @typedef {ReturnType<typeof listed>[number]} Listed */
/** @typedef {Awaited<ReturnType<typeof openToken>>} Opened */

const SQUARE_PX = 70;
const LOADING = { tries: 20, everyMs: 150 };

const deleted = () => new Refused("conflict", "That token has been deleted.");

/** Tokens of one kind have one name, but for a number or a letter at its end. @param {Token} token */
const kindOf = ({ name }) => name.toLowerCase().replace(/[\s#]*\d+$|\s+\p{L}$/u, "");

/** Those that share a name are told apart by where they stand. @param {Token[]} tokens */
export function listed(tokens) {
  const rows = tokens.map((token) => {
    const { id, name, left, top } = token;
    const note = attempt(() => readNote(token));
    const [column, row] = [left, top].map((pixels) => Math.floor(pixels / SQUARE_PX) + 1);
    const label = tokens.some((other) => other.name === name && other.id !== id) ? `${name} (column ${column}, row ${row})` : name;
    const weapons = note?.profile?.weapons.map((weapon) => weapon.name).join(", ") || "no weapon";
    return { id, label, kind: kindOf(token), ready: Boolean(note?.profile), state: note?.profile ? `✓ ${weapons}` : note ? "not set up" : "cannot be read" };
  });
  return rows.sort((one, other) => one.label.localeCompare(other.label, undefined, { numeric: true }));
}

/** A token, once its links have names. @param {string} id */
async function loadedToken(id) {
  const token = await findToken(id, ({ bars }) => Object.values(bars).every(({ link, name }) => !link || name));
  if (!token) throw deleted();
  return token;
}

/** Its profile as it stands, with its markers and the bars that it would be saved with. @type {(token: Token, game: Game) => Profile} */
const standing = (token, game) => profileOf(sheetFrom(token, { ...game, bars: barsToUse(token, game.bars, undefined) }));

/** @param {string} id @param {Game} game */
export async function openToken(id, game) {
  const token = await loadedToken(id);
  return { token, kind: kindOf(token), profile: standing(token, game), usualBars: game.bars, usualRuleset: commonRuleset(call("tokens")) };
}

/** @param {string} id @param {Game} game @param {(token: Token) => Update} updateFor */
async function write(id, game, updateFor) {
  const token = await linkedToken(id, (found) => barsMoved(updateFor(found)), { game });
  if (!token) throw deleted();
  call("save", id, updateFor(token));
}

/**
 * A form that has sat open does not hand back rounds fired since.
 * @param {string} id
 * @param {{opened: Profile, edited: Profile, bars: Partial<Bars>}} form
 * @param {Game} game
 */
export const saveToken = (id, { opened, edited, bars }, game) =>
  write(id, game, (token) => updateForProfile(token, game, readProfile(keepingPlay(opened, edited, standing(token, game))), bars));

/** @param {string} id @param {string[]} others @param {Game} game */
export async function copyToken(id, others, game) {
  if (!others.length) throw invalid("Tick the tokens to copy it to.");
  const source = await loadedToken(id);
  const [profile, like] = [standing(source, game), { ...game, bars: barsOf(source, game) }];
  for (const other of others) {
    await loadedToken(other);
    await write(other, like, (token) => {
      const bars = barsToUse(token, like.bars, rulesetOf(game, profile.ruleset)?.gauges);
      const { hp, max_hp, conditions } = sheetFrom(token, { ...game, bars }, { ruleset: profile.ruleset }).fields;
      const own = withoutNulls({ hp, max_hp, conditions });
      return updateForProfile(token, like, { ...profile, fields: { ...profile.fields, ...own }, full: { ...profile.full, ...withoutNulls({ hp: max_hp ?? hp }) } });
    });
  }
  return others;
}

/** The attributes of a token's character. Roll20 does not say when they have all come, so this waits until no more do. @param {string} id */
export async function attributesOf(id) {
  call("load", id);
  for (let tries = 0, count = 0; tries < LOADING.tries; tries++) {
    const attributes = call("attributes", id);
    if (count && attributes.length === count) return attributes;
    count = attributes.length;
    await pause(LOADING.everyMs);
  }
  throw invalid("That character's sheet is empty, or has not loaded. Open it in Roll20, and import again.");
}
