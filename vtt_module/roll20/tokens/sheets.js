// A Roll20 token as a sheet, and a changed sheet as one update to the token.

import { applyEffects, isStamped } from "../../core/effects.js";
import { newProfile, profileOf, sheetOf } from "../../core/profile.js";
import { barsFor, readAmmunition, readHitPoints } from "./bars.js";
import { conditionsIn, markerTable, remarked } from "./markers.js";
import { readNote, withNote } from "./notes.js";

/** @import { Effect, Profile, Ruleset, Sheet, Stamp } from "../../core/types.js" */
/** @import { Token, Update } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

/** The bridge's rulesets, and the bars that the GM has picked. @typedef {{rulesets: Ruleset[], bars: Bars}} Game */

/** @param {Sheet} sheet @param {string} [id] */
const inHand = ({ weapons }, id) => weapons.find((weapon) => weapon.id === id) ?? weapons.at(0);

/**
 * @param {Token} token
 * @param {Game} game
 * @param {string} [otherwise] The ruleset for a token that was never set up, which still has its bar and markers.
 * @returns {Sheet}
 */
export function sheetFrom(token, game, otherwise = "") {
  const { profile = newProfile(otherwise), bars = game.bars, weapon } = readNote(token);
  const sheet = sheetOf(profile, token);
  const ruleset = game.rulesets.find(({ name }) => name === sheet.ruleset);
  if (ruleset?.fields.sheet.some(({ name }) => name === "hp") ?? true) readHitPoints(sheet, token, bars.hp);
  const shown = inHand(sheet, weapon);
  if (shown) readAmmunition(sheet, shown, token, bars.ammo, ruleset?.gauges);
  const marked = conditionsIn(token.markers, markerTable(game.rulesets));
  sheet.fields.conditions = marked.filter((condition) => ruleset?.conditions.some(({ name }) => name === condition) ?? true);
  return sheet;
}

/**
 * The ruleset whose passing conditions a token bears, which is all that says how one that was never set up ends its turn.
 * @param {Token} token
 * @param {Game} game
 */
export function rulesetByMarkers(token, { rulesets }) {
  const marked = conditionsIn(token.markers, markerTable(rulesets));
  return rulesets.find(({ conditions }) => conditions.some(({ name, wears_off }) => wears_off && marked.includes(name)))
    ?.name;
}

/**
 * The bars in use whose sheet attribute has not been found. Moving such a bar would leave the sheet behind.
 * @param {Token} token
 * @param {Bars} bars
 */
export const adriftBars = (token, bars) => Object.values(bars).filter((bar) => bar !== null && token.bars[bar].adrift);

/**
 * @param {Token} token
 * @param {Game} game
 * @param {Effect[]} effects
 * @param {Stamp} stamp
 * @returns {Update|null} Null if the token already has them.
 */
export function updateForEffects(token, game, effects, stamp) {
  const note = readNote(token);
  if (isStamped(note.stamp, stamp)) return null;
  const bars = note.bars ?? game.bars;
  const before = sheetFrom(token, game);
  const ruleset = game.rulesets.find(({ name }) => name === before.ruleset);
  const after = applyEffects(before, effects, ruleset);

  // The bar follows the weapon last used, unless it is linked to one weapon's attribute.
  const linked = bars.ammo !== null && token.bars[bars.ammo].linked;
  const weapon = inHand(after, (linked ? undefined : usedWeapon(before, effects)) ?? note.weapon);
  const was = barsFor(before, inHand(before, note.weapon), bars, ruleset?.gauges);
  const moved = Object.entries(barsFor(after, weapon, bars, ruleset?.gauges)).filter(
    ([bar, now]) => JSON.stringify(now) !== JSON.stringify(was[Number(bar)]),
  );
  return {
    gmnotes: withNote(token.gmnotes, {
      ...note,
      ...(note.profile && { profile: profileOf(after, ruleset?.gauges), weapon: weapon?.id }),
      stamp,
    }),
    markers: markersFor(token, game, before, after),
    bars: Object.fromEntries(moved),
  };
}

/**
 * @param {Token} token
 * @param {Game} game
 * @param {Profile} profile As the GM has just filled it in.
 * @returns {Update}
 */
export function updateForProfile(token, game, profile) {
  const note = readNote(token);
  const sheet = sheetOf(profile, token);
  const weapon = inHand(sheet, note.weapon);
  // The form has only the conditions that its ruleset reads back.
  const ruleset = game.rulesets.find(({ name }) => name === sheet.ruleset);
  const field = ruleset?.fields.sheet.find(({ name }) => name === "conditions");
  const offered = { ...sheet, fields: { conditions: field?.choices?.map(({ value }) => value) } };
  return {
    gmnotes: withNote(token.gmnotes, { ...note, profile: profileOf(sheet, ruleset?.gauges), bars: game.bars, weapon: weapon?.id }),
    markers: markersFor(token, game, offered, sheet),
    bars: barsFor(sheet, weapon, game.bars, ruleset?.gauges),
  };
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

/** @param {Token} token @param {Game} game @param {Sheet} before @param {Sheet} after */
function markersFor(token, { rulesets }, before, after) {
  const conditions = { before: before.fields.conditions ?? [], after: after.fields.conditions ?? [] };
  const markers = remarked(token.markers, markerTable(rulesets), conditions);
  return markers.join() === token.markers.join() ? undefined : markers;
}
