// On a GM's screen, a card in the chat becomes the GM's card, with its working and its buttons. They come straight from
// the bridge to this browser, and are never stored in the message.

import { askOrThrow, explain } from "../../ui/asking.js";
import { el } from "../../ui/dom.js";
import { copyButtons, reviewBar } from "../../ui/review.js";
import { ask, rulesetNamed } from "../ask.js";
import { cardOf } from "../chat.js";
import { session } from "../session.js";
import { text } from "../text.js";
import { prompt } from "./prompt.js";

/** @import {CardRef} from "../../core/types.js" */
/** What the community's definitions lack of the chat log. @typedef {{isAtBottom: boolean, scrollBottom(): void}} ScrollingLog */

/**
 * @param {Element} content
 * @param {CardRef} ref
 */
async function review(content, ref) {
  try {
    if (!session.host) throw new Error("Not paired");
    const card = await session.host.card(ref);
    const ruleset = await rulesetNamed(card.ruleset).catch(() => undefined);
    const log = /** @type {typeof ui.chat & ScrollingLog} */ (ui.chat);
    const following = log.isAtBottom;
    content.innerHTML = card.gm.html ?? "";
    content.append(reviewBar({ card, ruleset, ask, prompt }), copyButtons((formats) => askOrThrow(ask, { do: "card", ...ref, formats })));
    // The message has grown since Foundry scrolled to it.
    if (following) log.scrollBottom();
  } catch (error) {
    content.querySelector(".enfilade-footnote")?.remove();
    content.append(el("p", { class: "enfilade-footnote" }, session.connection?.joined ? explain(error) : text("Chat.Offline")));
    // It is finished when the bridge is back.
    const stopWaiting = session.on("status", () => {
      if (!session.connection?.joined) return;
      stopWaiting();
      review(content, ref);
    });
  }
}

export function reviewCards() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const [ref, content] = [game.user.isGM && cardOf(message), html.querySelector(".message-content")];
    if (ref && content) review(content, ref);
  });
}
