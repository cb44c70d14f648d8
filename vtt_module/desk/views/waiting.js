// The attacks that wait for the GM's approval.
import { el } from "../../ui/dom.js";
import { panel } from "../parts.js";
import { cardView } from "./card.js";

/** @import {Card} from "../../core/types.js" */
/** @import {Desk, View} from "../types.js" */

/**
 * @param {Desk} desk
 * @returns {View}
 */
export function waitingView(desk) {
  const list = el("div", { class: "posts", "aria-live": "polite", onpointerleave: closeGaps });
  const element = panel("Waiting for you", list);
  element.hidden = true;
  /** A waiting card never changes, so one that is drawn is left as it is, under the GM's pointer. @type {Map<number, HTMLElement>} */
  const drawn = new Map();

  function closeGaps() {
    for (const gap of list.querySelectorAll(".gap")) gap.remove();
  }

  async function refresh() {
    /** @type {{cards: Card[]}} */
    const { cards } = await desk.connection.send({ type: "waiting" });
    for (const [number, post] of drawn) {
      if (cards.some(({ card }) => card === number)) continue;
      // A gap holds the card's place until the pointer leaves, so that the next Approve does not slide under it.
      if (list.matches(":hover")) post.before(el("div", { class: "gap", style: { height: `${post.offsetHeight}px` } }));
      post.remove();
      drawn.delete(number);
    }
    for (const card of cards.filter(({ card }) => !drawn.has(card))) {
      drawn.set(card.card, list.appendChild(cardView(desk, card)));
    }
    element.hidden = cards.length === 0;
    if (element.hidden) closeGaps();
  }

  return { element, refresh };
}
