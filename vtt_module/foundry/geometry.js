/** @typedef {{x: number, y: number}} Point */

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
