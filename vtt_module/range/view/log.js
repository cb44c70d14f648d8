// The chat log. A card is drawn afresh only when it changes, so its open working and its buttons stay as they are.

import { demand } from "../../ui/asking.js";
import { copyButtons } from "../../ui/copy.js";
import { prompt } from "../../ui/modal.js";
import { reviewBar } from "../../ui/review.js";
import { el } from "../../ui/dom.js";

/** @import {Ask, Card} from "../../core/types.js" */
/** @import {View} from "../range.js" */

/**
 * @param {HTMLElement} log
 * @param {View} view
 * @param {Ask} ask
 */
export function drawLog(log, view, ask) {
  const posts = new Map([.../** @type {HTMLCollectionOf<HTMLElement>} */ (log.children)].map((post) => [post.dataset.key, post]));
  const wanted = view.entries.map(({ card, numbers }) => {
    const key = `${card.journal} ${card.card} ${view.user.id}`;
    const post = posts.get(key) ?? el("article", { class: "post", "data-key": key, "data-card": card.card, tabindex: -1 });
    posts.delete(key);
    const edition = `${card.seq} ${numbers}`;
    if (post.dataset.edition !== edition) redraw(post, card, view, ask);
    post.dataset.edition = edition;
    return post;
  });
  for (const gone of posts.values()) gone.remove();
  wanted.forEach((post, index) => {
    if (log.children[index] === post) return;
    log.insertBefore(post, log.children[index] ?? null);
    log.scrollTop = 0;
  });
}

/**
 * @param {HTMLElement} post
 * @param {Card} card
 * @param {View} view
 * @param {Ask} ask
 */
function redraw(post, card, { user, ruleset }, ask) {
  const [focused, unfolded] = [post.contains(document.activeElement), post.querySelector("details")?.open];
  const body = el("div");
  // The bridge renders cards from autoescaping templates; no other markup reaches the page.
  body.innerHTML = (user.gm ? card.gm : card.players).html ?? "";
  if (unfolded) body.querySelector("details")?.setAttribute("open", "");

  // A copy is for posting where players read, so it is their card, unless they have none.
  const copy = copyButtons(async (format) => {
    /** @type {Card} */
    const now = await demand(ask, { do: "card", journal: card.journal, card: card.card, formats: [format] });
    return (card.secret ? now.gm : now.players)[format] ?? "";
  });
  post.replaceChildren(body, el("footer", null, user.gm && reviewBar({ card, ruleset, ask, prompt }), copy));
  post.setAttribute("aria-label", `${card.shooter.name}, ${card.weapon.name}`);
  if (focused) post.focus({ preventScroll: true });
}
