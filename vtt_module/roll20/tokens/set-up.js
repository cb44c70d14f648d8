// What the panel does to tokens: lists them, opens one, saves it and copies it.

import { keepingPlay, profileOf, readProfile } from "../../core/profile.js";
import { invalid, Refused } from "../../core/refused.js";
import { pause } from "../../core/timing.js";
import { attempt, withoutNulls } from "../../core/values.js";
import { call, findToken } from "../page/client.js";
import { barsOf, barsToUse, holdsCount } from "./bars.js";
import { hasHitPoints } from "./display.js";
import { readNote } from "./notes.js";
import { barsMoved, commonRuleset, linkedToken, rulesetOf, sheetFrom, updateForProfile } from "./sheets.js";

/** @import { Gauges } from "../../core/gauges.js" */
/** @import { Profile, Weapon } from "../../core/types.js" */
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
    const state = note?.profile ? `✓ ${weapons}` : note ? "not set up" : "cannot be read";
    return { id, label, kind: kindOf(token), ruleset: note?.profile?.ruleset, state };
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
const currentProfile = (token, game) => profileOf(sheetFrom(token, { ...game, bars: barsToUse(token, game.bars, undefined) }));

/** @param {string} id @param {Game} game */
export async function openToken(id, game) {
  const token = await loadedToken(id);
  return { token, kind: kindOf(token), profile: currentProfile(token, game), usualBars: game.bars, usualRuleset: commonRuleset(call("tokens")) };
}

/** @param {string} id @param {Game} game */
export function currentSheet(id, game) {
  const token = call("token", id);
  if (!token) throw deleted();
  return sheetFrom(token, game);
}

/**
 * A form that has sat open does not hand back rounds fired since.
 * @param {string} id
 * @param {{opened: Profile, edited: Profile, bars: Partial<Bars>}} form
 * @param {Game} game
 */
export async function saveToken(id, { opened, edited, bars }, game) {
  const updateFor = (/** @type {Token} */ token) => updateForProfile(token, game, readProfile(keepingPlay(opened, edited, currentProfile(token, game))), bars);
  const token = await linkedToken(id, (found) => barsMoved(updateFor(found)), { game });
  if (!token) throw deleted();
  call("save", id, updateFor(token));
}

/** @type {(weapon: Weapon, gauges: Gauges) => Weapon} */
const readyToFire = (weapon, { magazine, stoppage }) => ({
  ...weapon,
  ...(magazine && weapon[magazine.full] && { [magazine.left]: weapon[magazine.full] }),
  ...(stoppage && weapon[stoppage.field] && { [stoppage.field]: false }),
});

/**
 * Gives a token another's set-up, with its guns ready to fire. It keeps its own hit points and markers, and its character sheet is left alone.
 * @param {Token} token
 * @param {Token} source
 * @param {Game} game
 * @returns {Update}
 */
export function updateForCopy(token, source, game) {
  const [current, like] = [currentProfile(source, game), barsOf(source, game)];
  const ruleset = rulesetOf(game, current.ruleset);
  const profile = ruleset ? { ...current, weapons: current.weapons.map((weapon) => readyToFire(weapon, ruleset.gauges)) } : current;
  // The source's bar says where this token has its hit points only if both hold a plain number there.
  const alike = like.hp && [source, token].every(({ bars }) => holdsCount(bars[Number(like.hp)]));
  const usual = { hp: alike ? like.hp : game.bars.hp, ammo: like.ammo };
  const bars = barsToUse(token, usual, ruleset);
  const own = sheetFrom(token, { ...game, bars }, { ruleset: profile.ruleset }).fields;
  const { hp: left, max_hp: most } = profile.fields;
  const hp = own.hp ?? most ?? left;
  const max_hp = own.max_hp ?? (most && Math.max(most, hp));
  /** @type {Profile["fields"]} */
  const fields = { ...profile.fields, conditions: own.conditions, ...(hasHitPoints(ruleset?.gauges) && withoutNulls({ hp, max_hp })) };
  const update = updateForProfile(token, game, { ...profile, fields, full: { ...profile.full, ...withoutNulls({ hp: fields.max_hp ?? fields.hp }) } }, bars);
  return { ...update, bars: Object.fromEntries(Object.entries(update.bars).filter(([bar]) => !token.bars[Number(bar)].link)) };
}

/** @param {string} id @param {string[]} others @param {Game} game */
export async function copyToken(id, others, game) {
  if (!others.length) throw invalid("Tick the tokens to copy it to.");
  const source = await loadedToken(id);
  // All are worked out before any is written, so that a refusal leaves none half done.
  const updates = await Promise.all(others.map(async (other) => updateForCopy(await loadedToken(other), source, game)));
  others.forEach((other, place) => call("save", other, updates[place]));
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
