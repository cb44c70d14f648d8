// A card's buttons. On a GM's screen it becomes the GM's card, with its working, and on a player's it gains what their own
// characters can do about it. All of that is asked for as the message is drawn, and is never stored in it.

import { askOrThrow, explain } from "../../ui/asking.js";
import { el } from "../../ui/dom.js";
import { reactionBar } from "../../ui/reactions.js";
import { copyButtons, reviewBar } from "../../ui/review.js";
import { dueBar } from "../../ui/sheet-actions.js";
import { ask, onceHosted, rulesetNamed } from "../ask.js";
import { cardOf, messageOf, showCard } from "../chat.js";
import { session } from "../session.js";
import { notify, text, warnOnFailure } from "../text.js";
import { tokenAt } from "../tokens.js";
import { applyAllButton } from "./apply-all.js";
import { prompt } from "./prompt.js";

/** @import {Ask, Card, Ruleset, TableEvent} from "../../core/types.js" */
/** @import {Posted} from "../chat.js" */
/** What the community's definitions lack of the chat log. @typedef {{isAtBottom: boolean, scrollBottom(): void}} ScrollingLog */

/** The questions that this player has been told of. @type {Set<string>} */
const announced = new Set();

/** @type {(card: Card, ruleset: Ruleset|undefined, gm: boolean) => HTMLElement[]} */
function ownersBars(card, ruleset, gm) {
  /** A choice is often refused because the card has changed, and its alert has then gone with the old message. @type {Ask} */
  async function asking(intent) {
    const answer = await ask(intent);
    if (!answer.ok && !bars[0].isConnected) notify("warn", answer.error.message);
    return answer;
  }
  const bars = [reactionBar({ card, ask: asking, gm }), dueBar({ card, ruleset, ask: asking, gm, prompt })];
  return bars;
}

/** Keeps the chat at its foot when a message grows after Foundry has scrolled to it. @param {() => void} change */
function keepingScroll(change) {
  const log = /** @type {typeof ui.chat & ScrollingLog} */ (ui.chat);
  const following = log.isAtBottom;
  change();
  if (following) log.scrollBottom();
}

/** @type {(content: Element, words?: string) => void} */
function footnote(content, words) {
  content.querySelector(".enfilade-footnote")?.remove();
  if (words) content.append(el("p", { class: "enfilade-footnote" }, words));
}

/** @type {(content: Element, posted: Posted) => Promise<void>} */
async function drawForGM(content, posted) {
  const ref = { journal: posted.journal, card: posted.card };
  try {
    if (!session.host) throw new Error("Not paired");
    const card = await session.host.card(posted);
    const ruleset = await rulesetNamed(card.ruleset).catch(() => undefined);
    const bar = reviewBar({ card, ruleset, ask, prompt });
    const all = applyAllButton(card);
    if (all) bar.querySelector('[data-review="apply"]')?.after(all);
    keepingScroll(() => {
      content.innerHTML = card.gm.html ?? "";
      content.append(bar, ...ownersBars(card, ruleset, true), copyButtons((formats) => askOrThrow(ask, { do: "card", ...ref, formats })));
    });
  } catch (error) {
    footnote(content, session.connection?.joined ? explain(error) : text("Chat.Offline"));
    // It is finished when the bridge is back.
    const stopWaiting = session.on("status", () => {
      if (!session.connection?.joined) return;
      stopWaiting();
      drawForGM(content, posted);
    });
  }
}

/** @type {(content: Element, posted: Posted) => Promise<void>} */
async function drawForOwner(content, posted) {
  try {
    /** @type {Card} */
    const card = await askOrThrow(ask, { do: "card", journal: posted.journal, card: posted.card, formats: [] });
    const ruleset = card.due ? await rulesetNamed(posted.ruleset) : undefined;
    footnote(content);
    keepingScroll(() => content.append(...ownersBars(card, ruleset, false)));
    // The table waits for the answer, and the chat may be out of sight.
    for (const { token, name, question } of card.reactions ?? []) {
      const key = `${card.journal} ${card.card} ${token}`;
      if (question && !announced.has(key)) notify("info", text("Chat.Question", { name, question }));
      if (question) announced.add(key);
    }
  } catch {
    footnote(content, text("Chat.NoHost"));
    onceHosted(() => drawForOwner(content, posted));
  }
}

/**
 * An event may change other cards than its own: a roll answers the card that it was due from, and a turn's end closes offers.
 * @param {TableEvent} event
 */
async function redrawOthers({ kind, view }) {
  if (kind !== "turn_ended" && !view?.answers) return;
  for (const message of game.messages.contents) {
    const posted = cardOf(message);
    if (!posted || posted.journal !== session.connection?.journal) continue;
    const contents = document.querySelectorAll(`[data-message-id="${message.id}"] .message-content`);
    const offers = () => posted.open.length > 0 || [...contents].some((content) => content.querySelector(".enfilade-reaction"));
    if (view?.answers ? posted.card !== view.answers : !offers()) continue;
    const card = session.status?.state === "host" && (await session.host?.card(posted));
    if (card && messageOf(card)) await showCard(card);
    for (const content of contents) if (content.isConnected) drawForGM(content, posted);
  }
}

export function reviewCards() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const [posted, content] = [cardOf(message), html.querySelector(".message-content")];
    if (!posted || !content) return;
    if (game.user.isGM) drawForGM(content, posted);
    else if (posted.open.some((token) => tokenAt(token)?.isOwner)) drawForOwner(content, posted);
  });
  session.on("event", (event) => warnOnFailure(() => redrawOthers(event)));
}
