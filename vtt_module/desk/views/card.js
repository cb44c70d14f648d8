// A card as the GM sees it, with its buttons.
import { copyButtons } from "../../ui/copy.js";
import { el } from "../../ui/dom.js";
import { prompt } from "../../ui/modal.js";
import { reviewBar } from "../../ui/review.js";

/** @import {Card} from "../../core/types.js" */
/** @import {Desk} from "../types.js" */

/**
 * @param {Desk} desk
 * @param {Card} card
 */
export function cardView({ connection, ask, description }, card) {
  const face = el("div");
  // The one place where the desk takes markup: the bridge's own, in which it has escaped every name.
  face.innerHTML = card.gm.html ?? "";
  const ruleset = description.rulesets.find(({ name }) => name === card.ruleset);
  const copy = copyButtons(async (format) => {
    /** @type {Card} */
    const { players, gm, secret } = await connection.send({ type: "card", event: card.card, formats: [format] });
    return (secret ? gm : players)[format] ?? "";
  });
  return el("article", { class: "post", "aria-label": `Card ${card.card}` },
    face, reviewBar({ card, ruleset, ask, prompt }), card.status !== "waiting" && copy);
}
