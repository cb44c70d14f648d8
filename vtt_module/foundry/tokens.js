// Tokens are known by UUID, so that each unlinked copy of an actor has a sheet of its own.

import { flag, readFlag } from "./stored.js";
import { refusal } from "./text.js";

/** @typedef {TokenDocument.Implementation} TokenDoc */
/** @typedef {{x: number, y: number}} Point */

/**
 * @param {string} uuid
 * @returns {TokenDoc|null}
 */
export function tokenAt(uuid) {
  const [, scene, token] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(uuid) ?? [];
  return game.scenes.get(scene)?.tokens.get(token) ?? null;
}

/** @param {TokenDoc} token */
export const named = (token) => ({ id: token.uuid, name: token.name });

/** Its centre, or where that would be with the token at `place`. @type {(token: TokenDoc, place?: Point) => Point} */
export function centreOf(token, place) {
  const { x, y } = token.getCenterPoint(place && { x: place.x, y: place.y });
  return { x, y };
}

/** The `distance` is in the scene's units. @type {(grid: foundry.grid.BaseGrid, from: Point, to: Point) => {distance: number, hexes: number}} */
export function measure(grid, from, to) {
  const { distance, spaces } = grid.measurePath([from, to], {});
  return { distance, hexes: grid.isGridless ? Math.round(distance / grid.distance) : spaces };
}

/** In the scene's units, from centre to centre. @type {(one: TokenDoc, other: TokenDoc) => number} */
export const distanceBetween = (one, other) => (one.parent ? measure(one.parent.grid, centreOf(one), centreOf(other)).distance : 0);

/** Those on the scene that this user is viewing. */
export const tokensHere = () => canvas.tokens?.placeables.map((token) => token.document) ?? [];

/** Those on every scene. */
export const allTokens = () => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** @param {Combatant.Implementation|null|undefined} combatant */
export const tokensOf = (combatant) => (combatant?.token ? [combatant.token.uuid] : []);

/** `game.combat` is only the encounter that this browser is looking at, so this searches them all. @param {string} uuid */
export const combatOf = (uuid) => game.combats.find(({ started, combatants }) => started && combatants.some(({ token }) => token?.uuid === uuid));

/** @param {string} uuid */
export const isPlayers = (uuid) => tokenAt(uuid)?.hasPlayerOwner ?? false;

/** The tokens that this user has targeted, in the order chosen. */
export const targeted = () => [...game.user.targets].map((token) => token.document);

/** The tokens that this user has selected. */
export const selected = () => canvas.tokens?.controlled.map((token) => token.document) ?? [];

/** The selected token, or else the one token on this scene that is the player's own. */
export function ownToken() {
  const owned = tokensHere().filter((token) => token.isOwner);
  const character = owned.filter((token) => token.actorId === game.user.character?.id);
  const found = [selected(), character, game.user.isGM ? [] : owned].find((tokens) => tokens.length > 0);
  if (found?.length !== 1) throw refusal("invalid_request", "Token.SelectOne");
  return found[0];
}

/**
 * The token that stands for an actor whose sheet is open: on this scene if it has one here, and the selected one of several.
 * @param {Actor.Implementation} actor
 */
export function tokenFor(actor) {
  const token = actor.token ?? [...selected(), ...tokensHere(), ...allTokens()].find((each) => each.actor === actor);
  if (!token) throw refusal("invalid_request", "Token.NoneForSheet", { name: actor.name });
  return token;
}

/**
 * A token as a macro gives it: a Token, its document, its UUID, or its name on this scene.
 * @param {unknown} given
 */
export function findToken(given) {
  const key = String(Object(given).document?.uuid ?? Object(given).uuid ?? given);
  const namesakes = tokensHere().filter(({ name }) => name === key);
  if (namesakes.length > 1) throw refusal("invalid_request", "Token.Ambiguous", { name: key });
  const token = tokenAt(key) ?? namesakes[0];
  if (!token) throw refusal("invalid_request", "Token.Missing", { name: key });
  return token;
}

/**
 * Each token of a squad, its leader too, holds the leader's UUID.
 * @param {TokenDoc} token
 * @returns {TokenDoc|null} Null if it has none, or the leader has left its scene.
 */
export function leaderOf(token) {
  const leader = tokenAt(readFlag(token, "squad")?.leader ?? "");
  return leader?.parent === token.parent ? leader : null;
}

/** @param {TokenDoc} leader */
export const squadOf = (leader) => leader.parent?.tokens.filter((token) => leaderOf(token) === leader) ?? [];

/**
 * @param {TokenDoc[]} squad
 * @param {TokenDoc|null} leader
 */
export async function setLeader(squad, leader) {
  for (const token of squad) await token.update(flag("squad", leader && { leader: leader.uuid }));
}
