// The chat log, newest card first.

import { askOrThrow } from "../../ui/asking.js";
import { el, patch } from "../../ui/dom.js";
import { drawCard } from "../../ui/review.js";

/** @import {Ask} from "../../core/types.js" */
/** @import {View} from "../range.js" */

/**
 * @param {HTMLElement} log
 * @param {View} view
 * @param {Ask} ask
 */
export function drawLog(log, { cards, user, description: { rulesets } }, ask) {
  const newest = log.firstElementChild;
  const posts = new Map([...log.querySelectorAll("article")].map((post) => [post.dataset.key, post]));
  patch(log, cards.map((card) => {
    const key = `${card.journal} ${card.card} ${user.id}`;
    const post = posts.get(key) ?? el("article", { "data-key": key });
    const ref = { journal: card.journal, card: card.card };
    return drawCard(post, card, { gm: user.gm, rulesets, ask, load: (formats) => askOrThrow(ask, { do: "card", ...ref, formats }) });
  }));
  if (log.firstElementChild !== newest) log.scrollTop = 0;
}
