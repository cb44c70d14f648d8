// A Roll20 token as a sheet, and a changed sheet as one update to the token.

import { applyEffects, isStamped } from "../../core/effects.js";
import { newProfile, profileOf, sheetOf } from "../../core/profile.js";
import { barsFor, readBars } from "./bars.js";
import { conditionsIn, markerTable, updatedMarkers } from "./markers.js";
import { readNote, withNote } from "./notes.js";

/** @import { Effect, Profile, Ruleset, Sheet, Stamp } from "../../core/types.js" */
/** @import { Token, Update } from "../page/agent.js" */
/** @import { Bars } from "./notes.js" */

/** The bridge's rulesets, and the bars that the GM has picked. @typedef {{rulesets: Ruleset[], bars: Bars}} Game */

/** @param {Game} game @param {string} [name] */
export const rulesetOf = ({ rulesets }, name) => rulesets.find((ruleset) => ruleset.name === name);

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
  const ruleset = rulesetOf(game, sheet.ruleset);
  readBars(sheet, inHand(sheet, weapon), token, bars, ruleset?.gauges);
  const marked = conditionsIn(token.markers, game.rulesets);
  sheet.fields.conditions = marked.filter((condition) => ruleset?.conditions.some(({ name }) => name === condition) ?? true);
  return sheet;
}

/**
 * The ruleset whose passing conditions a token bears, which is all that says how one that was never set up ends its turn.
 * @param {Token} token
 * @param {Game} game
 */
export function rulesetByMarkers(token, { rulesets }) {
  const marked = conditionsIn(token.markers, rulesets);
  return rulesets.find(({ conditions }) => conditions.some(({ name, wears_off }) => wears_off && marked.includes(name)))
    ?.name;
}

/**
 * The effects that a token has nowhere to keep. One that was never set up has only its bar and markers.
 * @param {Token} token
 * @param {Game} game
 * @param {Effect[]} effects
 */
export function lostEffects(token, game, effects) {
  const sheet = sheetFrom(token, game);
  const { lost: gone } = applyEffects(sheet, effects, rulesetOf(game, sheet.ruleset));
  return effects.filter((effect) => {
    if (effect.path[0] === "conditions") return effect.op === "mark" && !markerTable(game.rulesets).has(effect.value);
    return gone.includes(effect) || (!sheet.ruleset && effect.path[0] !== "hp");
  });
}

/**
 * @param {Token} token
 * @param {Game} game
 * @param {Effect[]} effects
 * @param {Stamp} [stamp] Left out for the other tokens of a shared sheet.
 * @returns {Update|null} Null if the token already has them.
 */
export function updateForEffects(token, game, effects, stamp) {
  const note = readNote(token);
  if (stamp && isStamped(note.stamp, stamp)) return null;
  const bars = note.bars ?? game.bars;
  const before = sheetFrom(token, game);
  const ruleset = rulesetOf(game, before.ruleset);
  const { after } = applyEffects(before, effects, ruleset);

  // The bar follows the weapon last used, unless it is linked to one weapon's attribute.
  const linked = bars.ammo !== null && token.bars[bars.ammo].link;
  const weapon = inHand(after, (linked ? undefined : usedWeapon(before, effects)) ?? note.weapon);
  const was = barsFor(before, inHand(before, note.weapon), bars, ruleset?.gauges);
  const moved = Object.entries(barsFor(after, weapon, bars, ruleset?.gauges)).filter(
    ([bar, now]) => JSON.stringify(now) !== JSON.stringify(was[Number(bar)]),
  );
  const setUp = note.profile && { profile: profileOf(after, ruleset?.gauges), weapon: weapon?.id };
  return {
    gmnotes: withNote(token.gmnotes, { ...note, ...setUp, stamp: stamp ?? note.stamp }),
    markers: updatedMarkers(token.markers, markerTable(game.rulesets), before.fields.conditions, after.fields.conditions),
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
  const ruleset = rulesetOf(game, sheet.ruleset);
  const offered = ruleset?.fields.sheet.find(({ name }) => name === "conditions")?.choices?.map(({ value }) => value);
  const setUp = { profile: profileOf(sheet, ruleset?.gauges), bars: game.bars, weapon: weapon?.id };
  return {
    gmnotes: withNote(token.gmnotes, { ...note, ...setUp }),
    markers: updatedMarkers(token.markers, markerTable(game.rulesets), offered, sheet.fields.conditions),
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
