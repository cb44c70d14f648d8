// What the map can tell the attack dialog.

import { applicable } from "../ui/fields.js";
import { hexesUnsaid } from "./moves.js";
import { adapterFor, systemAdapter } from "./sheets/index.js";
import { inYards } from "./sheets/typed.js";
import { centreOf, measure } from "./tokens.js";

/** @import {Field, Ruleset, Weapon} from "../core/types.js" */
/** @import {Point, TokenDoc} from "./tokens.js" */

/**
 * The options that follow from where the tokens stand, measured to the farthest target.
 * @param {Ruleset} ruleset
 * @param {TokenDoc} shooter
 * @param {Weapon} weapon
 * @param {TokenDoc[]} targets
 * @param {Record<string, any>} given The options that the macro has settled already.
 * @returns {{options: Record<string, any>, warning?: string}}
 */
export function fromMap(ruleset, shooter, weapon, targets, given) {
  const { actor, parent: scene } = shooter;
  if (!actor || !scene || targets.length === 0 || targets.some((target) => target.parent !== scene)) return { options: {} };
  const { grid } = scene;
  const [{ target, distance, hexes }] = targets
    .map((token) => ({ target: token, ...measure(grid, centreOf(shooter), centreOf(token)) }))
    .sort((one, other) => other.distance - one.distance);

  const metres = inYards(distance, grid.units);
  const facing = systemAdapter()?.facing?.(target) ?? target.rotation;
  const measured = {
    metres: metres === null ? null : Math.round(metres),
    hexes: Math.max(1, hexes),
    side: sideStruck(centreOf(shooter), centreOf(target), facing),
  };
  const filled = applicable(ruleset, { weapon }).flatMap((field) => (field.from_map ? filledIn(field, measured[field.from_map]) : []));
  const unsaid = ruleset.fields.options.some(({ name }) => name === "target_moved") ? hexesUnsaid(target) : null;
  if (unsaid !== null) filled.push(["target_moved", unsaid]);
  const [adapter, line] = [adapterFor(actor), { distance, units: grid.units, shooter, targets }];
  const range = given.range ? undefined : adapter?.range?.(actor, weapon.id, line);
  const situation = adapter?.situation?.(actor, weapon.id, line);
  return { options: { ...Object.fromEntries(filled), ...range?.options, ...situation?.options }, warning: range?.warning ?? situation?.warning };
}

/**
 * With the other options that it needs, so that a choice left over from the last shot cannot overrule the map.
 * @type {(field: Field, value: unknown) => [string, unknown][]}
 */
function filledIn({ name, when = {} }, value) {
  if (value === null) return [];
  const siblings = Object.entries(when).filter(([path]) => !path.includes("."));
  return [[name, value], ...siblings.map(([sibling, [wanted]]) => /** @type {[string, unknown]} */ ([sibling, wanted]))];
}

/**
 * The side of a target that a shot comes in on: its three forward hexsides are the front, and the other three one each.
 * A shot along the line between two sides takes the one nearer the front.
 * @param {Point} shooter
 * @param {Point} target
 * @param {number} rotation The target's, as Foundry has it: degrees clockwise from facing down the screen.
 * @returns {"front"|"left"|"right"|"rear"}
 */
export function sideStruck(shooter, target, rotation) {
  if (shooter.x === target.x && shooter.y === target.y) return "front";
  const bearing = (Math.atan2(shooter.y - target.y, shooter.x - target.x) * 180) / Math.PI - 90;
  const clockwise = (Math.round(bearing - rotation) + 720) % 360;
  if (clockwise <= 90 || clockwise >= 270) return "front";
  if (clockwise <= 150) return "right";
  return clockwise < 210 ? "rear" : "left";
}
