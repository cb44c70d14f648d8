// The attacks that wait for the GM's approval, or for a defender's answer.
import { el, panel } from "../../ui/dom.js";

/** @import {Card} from "../../core/types.js" */
/** @import {Page} from "../parts.js" */

/** @type {Page} */
export function waitingView(desk) {
  const list = el("div", { class: "posts", "aria-live": "polite", onpointerleave: closeGaps });
  const element = panel("Waiting for you", list);
  element.hidden = true;

  function closeGaps() {
    for (const gap of list.querySelectorAll(".gap")) gap.remove();
  }

  async function refresh() {
    /** @type {{cards: Card[]}} */
    const { cards } = await desk.connection.send({ type: "waiting" });
    const drawn = [...list.querySelectorAll("article")];
    for (const post of drawn.filter(({ dataset }) => !cards.some(({ card }) => dataset.card === `${card}`))) {
      // A gap holds the card's place until the pointer leaves, so that the next Approve does not slide under it.
      if (list.matches(":hover")) post.before(el("div", { class: "gap", style: { height: `${post.offsetHeight}px` } }));
      post.remove();
    }
    for (const card of cards) desk.drawCard(drawn.find(({ dataset }) => dataset.card === `${card.card}`) ?? list.appendChild(el("article")), card);
    element.hidden = cards.length === 0;
    if (element.hidden) closeGaps();
  }

  return { element, refresh };
}
