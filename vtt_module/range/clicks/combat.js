// The round counter. Each round the players act, and then their foes.

import { shortId } from "../scene-index.js";

/** @import {Press} from "../input.js" */
/** @import {Combat} from "../scene.js" */

/** @param {Press} press */
export function startCombat({ view }) {
  view.scene.combat.write({ id: shortId(), number: 1, turn: "player" });
}

/** @param {Press} press */
export function nextTurn(press) {
  const { combat } = press.view;
  if (!combat) return;
  if (combat.turn === "player") return end(press, "turn", { ...combat, turn: "foe" });
  return end(press, "round", { ...combat, number: combat.number + 1, turn: "player" });
}

/** @param {Press} press */
export function endCombat(press) {
  return end(press, "combat", null);
}

/**
 * The id names the turn, so a double click or a second tab ends it once.
 * @param {Press} press
 * @param {"turn" | "round" | "combat"} ends
 * @param {Combat | null} next
 */
async function end({ range, view }, ends, next) {
  const { scene, combat, tokens } = view;
  const { round } = scene;
  if (!combat || !round) return;
  const id = `${combat.id}:${combat.number}:${combat.turn}:${ends}`;
  await range.send({ id, do: "end_turn", round, ends, combatants: tokens.map((token) => token.id) });
  if (JSON.stringify(scene.combat.read()) === JSON.stringify(combat)) scene.combat.write(next);
}
