// A Roll20 token as a sheet, and a changed sheet as one update to the token. Tokens whose bars link to one of a
// character's attributes share that count's history.

import { applyEffects, isStamped, wearingOff } from "../../core/effects.js";
import { newProfile, profileOf, sheetOf } from "../../core/profile.js";
import { invalid } from "../../core/refused.js";
import { attempt, same } from "../../core/values.js";
import { call, findToken } from "../page/client.js";
import { barsOf, barsToUse, otherCounts, refuseOneBarForBoth } from "./bars.js";
import { barsFor, conditionsIn, hasHitPoints, markerTable, readBars, updatedMarkers } from "./display.js";
import { readNote, withNote } from "./notes.js";

/** @import { Effect, Profile, ReadContext, Ruleset, Sheet, Stamp } from "../../core/types.js" */
/** @import { Token, Update } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

/** The bridge's rulesets, and the bars that the GM has picked. @typedef {{rulesets: Ruleset[], bars: Bars}} Game */

/** @param {Game} game @param {string} [name] */
export const rulesetOf = ({ rulesets }, name) => rulesets.find((ruleset) => ruleset.name === name);

/** The ruleset that most of these tokens are set up for. @param {Token[]} tokens */
export function commonRuleset(tokens) {
  const names = tokens.flatMap((token) => attempt(() => readNote(token).profile?.ruleset) ?? []);
  const count = (/** @type {string} */ name) => names.filter((each) => each === name).length;
  return names.toSorted((one, other) => count(other) - count(one)).at(0);
}

/** @param {Update|null} update */
export const barsMoved = (update) => Object.keys(update?.bars ?? {}).map(Number);

/** @param {Sheet} sheet @param {string} [id] */
const inHand = ({ weapons }, id) => weapons.find((weapon) => weapon.id === id) ?? weapons.at(0);

/**
 * @param {Token} token
 * @param {Game} game
 * @param {Partial<ReadContext>} [context] Gives the ruleset of a token that was never set up, which still has its bar and markers.
 * @returns {Sheet}
 */
export function sheetFrom(token, game, context = {}) {
  const marked = conditionsIn(token.markers, game.rulesets);
  const otherwise = context.role === "combatant" ? wearingOff(game.rulesets, marked) : context.ruleset;
  const { profile = newProfile(otherwise ?? ""), weapon } = readNote(token);
  const sheet = sheetOf(profile, token);
  const ruleset = rulesetOf(game, sheet.ruleset);
  readBars(sheet, inHand(sheet, weapon), token, barsOf(token, game), ruleset?.gauges, context.role === "shooter");
  sheet.fields.conditions = marked.filter((condition) => ruleset?.conditions.some(({ name }) => name === condition) ?? true);
  return sheet;
}

/**
 * @param {Token} token
 * @param {Game} game
 * @param {Effect[]} effects
 * @param {Stamp} [stamp] Left out for the other tokens of a shared sheet.
 * @returns {{update: Update|null, lost: Effect[]}} No `update` if the token already has them. It has nowhere to keep the `lost`.
 */
export function updateForEffects(token, game, effects, stamp) {
  const note = readNote(token);
  const bars = barsOf(token, game);
  const before = sheetFrom(token, game, effects.some(({ weapon }) => weapon) ? { role: "shooter" } : {});
  const ruleset = rulesetOf(game, before.ruleset);
  const markers = markerTable(game.rulesets);
  const { after, lost: gone } = applyEffects(before, effects, ruleset);
  const lost = effects.filter((effect) => {
    if (effect.path[0] === "conditions") return effect.op === "mark" && !markers.has(effect.value);
    return gone.includes(effect) || (!before.ruleset && effect.path[0] !== "hp");
  });
  if (stamp && isStamped(note.stamp, stamp)) return { update: null, lost };

  // The bar follows the weapon last used, unless it is linked to one weapon's attribute.
  const linked = bars.ammo !== null && token.bars[bars.ammo].link;
  const weapon = inHand(after, (linked ? undefined : usedWeapon(before, effects)) ?? note.weapon);
  const was = barsFor(before, inHand(before, note.weapon), bars, ruleset?.gauges);
  const moved = Object.entries(barsFor(after, weapon, bars, ruleset?.gauges)).filter(([bar, now]) => !same(now, was[Number(bar)]));
  const setUp = note.profile && { profile: profileOf(after, ruleset?.gauges), weapon: weapon?.id };
  const update = {
    gmnotes: withNote(token.gmnotes, { ...note, ...setUp, stamp: stamp ?? note.stamp }),
    markers: updatedMarkers(token.markers, markers, before.fields.conditions, after.fields.conditions),
    bars: sparing(token, Object.fromEntries(moved)),
  };
  return { update, lost };
}

/**
 * @param {Token} token
 * @param {Game} game
 * @param {Profile} profile As the GM has just filled it in.
 * @param {Partial<Bars>} [chosen] The bars that the GM has picked for this token.
 * @returns {Update}
 */
export function updateForProfile(token, game, profile, chosen) {
  const note = readNote(token);
  const sheet = sheetOf(profile, token);
  const weapon = inHand(sheet, note.weapon);
  // The form has only the conditions that its ruleset reads back.
  const ruleset = rulesetOf(game, sheet.ruleset);
  const offered = ruleset?.fields.sheet.find(({ name }) => name === "conditions")?.choices?.map(({ value }) => value);
  const bars = barsToUse(token, game.bars, ruleset, chosen);
  refuseOneBarForBoth(bars);
  const setUp = { profile: profileOf(sheet, ruleset?.gauges), bars, picked: otherCounts(token, bars), weapon: weapon?.id };
  return {
    gmnotes: withNote(token.gmnotes, { ...note, ...setUp }),
    markers: updatedMarkers(token.markers, markerTable(game.rulesets), offered, sheet.fields.conditions),
    bars: sparing(token, barsFor(sheet, weapon, bars, ruleset?.gauges)),
  };
}

/**
 * A linked bar is the character sheet's too, so it is written only if it changes, and a maximum that is blank stays so.
 * @type {(token: Token, bars: Update["bars"]) => Update["bars"]}
 */
function sparing(token, bars) {
  return Object.fromEntries(Object.entries(bars).flatMap(([bar, { value, max }]) => {
    const now = token.bars[Number(bar)];
    if (!now.link) return [[bar, { value, ...(max && { max }) }]];
    const most = now.max && max && String(max) !== now.max && { max };
    return most || now.value === "" || Math.max(0, Number(now.value)) !== value ? [[bar, { value, ...most }]] : [];
  }));
}

/**
 * The weapon that these effects name, or else one that draws on a bin that they name.
 * @param {Sheet} sheet
 * @param {Effect[]} effects
 */
function usedWeapon({ fields, weapons }, effects) {
  /** @type {{id: string, gun: string}[]} */
  const bins = fields.bins ?? [];
  const drawn = bins.find(({ id }) => effects.some(({ path }) => path[0] === "bins" && path[1] === id));
  return effects.find(({ weapon }) => weapon)?.weapon ?? weapons.find(({ gun }) => drawn && gun === drawn.gun)?.id;
}

/**
 * The attributes behind a token's bars. Either bar may be linked without the other, so a token is one sheet when it fires
 * and another when it is shot at. A 'Mech has no hit points and shares nothing: its bars only total what its notes hold.
 * @param {Token} token
 * @param {Game} game
 * @returns {{hp?: string, ammo?: string}}
 */
export function sheetIds(token, game) {
  const [{ profile }, bars] = [readNote(token), barsOf(token, game)];
  if (!hasHitPoints(rulesetOf(game, profile?.ruleset)?.gauges)) return {};
  return Object.fromEntries(Object.entries(bars).map(([count, bar]) => [count, bar ? token.bars[bar].link : undefined]));
}

/**
 * The tokens that share a sheet, on the pages that have been opened. Those that cannot be read are left out.
 * @param {string|undefined} sheetId
 * @param {Game} game
 */
export const tokensOfSheet = (sheetId, game) =>
  (sheetId ? call("linkedTo", sheetId) : []).filter((token) =>
    attempt(() => sheetFrom(token, game) && Object.values(sheetIds(token, game)).some((id) => id === sheetId)),
  );

/**
 * A token with the attributes behind some of its bars loaded, or a refusal: moving a bar without them would leave the sheet behind.
 * @param {string} id
 * @param {(token: Token) => (number|null)[]} needed The bars that matter now.
 * @param {{game: Game, sheetId?: string}} sheet If the token has gone, another of this sheet's stands in.
 * @returns {Promise<Token|null>}
 */
export async function linkedToken(id, needed, { game, sheetId }) {
  const unloaded = (/** @type {Token} */ token) =>
    Object.values(token.bars).some((bar) => bar.unloaded) && needed(token).find((bar) => bar && token.bars[bar].unloaded);
  const token = await findToken(id, (found) => !unloaded(found));
  if (!token) {
    const [other] = tokensOfSheet(sheetId, game);
    return other ? linkedToken(other.id, needed, { game }) : null;
  }
  if (!unloaded(token)) return token;
  const cause = `Bar ${unloaded(token)} of ${token.name} is linked to a sheet attribute that Enfilade cannot find.`;
  throw invalid(`${cause} The GM can give that attribute a value on the sheet, or unlink the bar.`);
}
