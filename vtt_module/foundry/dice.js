// The bridge's faces as Foundry rolls, for Dice So Nice to throw.

/** @import {Card} from "../core/types.js" */

/**
 * Percentile dice show a ten as 0. Call of Cthulhu's own tens die, `dt`, is used where the system has it.
 * @param {string} die
 * @param {number} face
 */
function termOf(die, face) {
  const tens = die === "tens" ? CONFIG.Dice.terms.t : undefined;
  const faces = Number(/^d(\d+)$/.exec(die)?.[1] ?? 10);
  const result = (die === "tens" ? face / 10 : face) || 10;
  return {
    formula: tens ? "1dt" : `1d${faces}`,
    total: die === "tens" || die === "ones" ? face : result,
    term: { class: tens?.name ?? "Die", number: 1, faces, results: [{ result, active: true }], evaluated: true },
  };
}

/**
 * One roll for each die that players may see.
 * @param {Card} card
 */
export function rollsOf(card) {
  if (!game.modules.get("dice-so-nice")?.active) return [];
  return card.dice
    .filter((queue) => queue.public)
    .flatMap(({ dice, faces }) => faces.map((face, index) => termOf(dice[index], face)))
    .map(({ formula, total, term }) => {
      const data = { class: "Roll", formula, total, terms: [term], results: [], evaluated: true };
      return Roll.fromData(data);
    });
}
