// What the map can tell the attack dialog.

import { sideStruck } from "./geometry.js";
import { adapterFor } from "./sheets/index.js";

/** @import {Ruleset} from "../core/types.js" */
/** @import {TokenDoc} from "./tokens.js" */

/** @param {TokenDoc} token */
function centre(token) {
  const { x, y } = token.getCenterPoint();
  return { x, y };
}

/**
 * The options that follow from where the tokens stand, measured to the farthest target.
 * @param {Ruleset} ruleset
 * @param {TokenDoc} shooter
 * @param {string} weapon
 * @param {TokenDoc[]} targets
 * @param {Record<string, any>} given The options that the macro has settled already.
 * @returns {{options: Record<string, any>, warning?: string}}
 */
export function fromMap(ruleset, shooter, weapon, targets, given) {
  const { actor, parent: scene } = shooter;
  if (!actor || !scene || targets.length === 0 || targets.some((target) => target.parent !== scene)) return { options: {} };
  const { grid } = scene;
  const [{ target, distance, spaces }] = targets
    .map((token) => ({ target: token, ...grid.measurePath([centre(shooter), centre(token)], {}) }))
    .sort((one, other) => other.distance - one.distance);

  const measured = {
    hexes: Math.max(1, grid.isGridless ? Math.round(distance / grid.distance) : spaces),
    side: sideStruck(centre(shooter), centre(target), target.rotation),
  };
  const filled = ruleset.fields.options.flatMap(({ name, from_map }) => (from_map ? [[name, measured[from_map]]] : []));
  const range = given.range ? undefined : adapterFor(actor)?.range?.(actor, weapon, { distance, units: grid.units });
  return { options: { ...Object.fromEntries(filled), ...range?.options }, warning: range?.warning };
}
