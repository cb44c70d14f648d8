// Tracer fire from the shooter to the targets, for an attack that has just been resolved.

import { svg } from "../../ui/dom.js";
import { part } from "./parts.js";

/** @import {View} from "../range.js" */
/** @import {Entry} from "../scene.js" */

const MOST_TRACERS = 12;
const BETWEEN_MS = 55;
const FLIGHT_MS = 240;

/** The attacks that had been fired at the last look, and who was looking at which table. */
let last = { viewKey: "", fired: new Set() };

/** @param {View} view */
export function traceNewShots({ scene, user, entries }) {
  const viewKey = `${scene.table} ${user.id}`;
  const fired = entries.filter(({ spent }) => spent > 0);
  if (viewKey === last.viewKey) fired.filter(({ card }) => !last.fired.has(card.card)).forEach(trace);
  last = { viewKey, fired: new Set(fired.map(({ card }) => card.card)) };
}

/** @param {Entry} entry */
function trace({ card, spent }) {
  const muzzle = centreOf(card.shooter.id);
  const marks = card.targets.flatMap(({ id }) => centreOf(id) ?? []);
  if (!muzzle || !marks.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;

  const scatter = () => (Math.random() - 0.5) * 60;
  for (let round = 0; round < Math.min(spent, MOST_TRACERS); round++) {
    const { x, y } = marks[round % marks.length];
    const tracer = svg("line", { x1: muzzle.x, y1: muzzle.y, x2: x + scatter(), y2: y + scatter(), pathLength: 100 });
    part("tracers").append(tracer);
    const flight = tracer.animate({ strokeDashoffset: [22, -100] }, { duration: FLIGHT_MS, delay: round * BETWEEN_MS });
    flight.onfinish = () => tracer.remove();
  }
}

/** @param {string} id */
function centreOf(id) {
  const box = document.querySelector(`.stand[data-token="${CSS.escape(id)}"] .paper`)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
