// The chat log, newest card first, and the way to those cards that want this user's attention.

import { NOBODY } from "../../core/snapshots.js";
import { askOrThrow } from "../../ui/asking.js";
import { el, patch } from "../../ui/dom.js";
import { asks } from "../../ui/reactions.js";
import { drawCard } from "../../ui/review.js";
import { drawVolley, isUnapplied } from "../../ui/volley.js";
import { button, icon } from "./parts.js";

/** @import {Ask} from "../../core/types.js" */
/** @import {View} from "../range.js" */
/** @import {LogCard} from "../session.js" */

/**
 * @param {HTMLElement} log
 * @param {View} view
 * @param {Ask} ask
 */
export function drawLog(log, { table, cards, more, user, choices, description: { rulesets, settings } }, ask) {
  const newest = log.firstElementChild;
  const posts = new Map([...log.querySelectorAll("article")].map((post) => [post.dataset.key, post]));
  const postFor = (/** @type {string} */ name) => {
    const key = `${table} ${name} ${user.id}`;
    return posts.get(key) ?? el("article", { "data-key": key, tabIndex: -1 });
  };
  /** Newest first, but each volley's cards in the order fired. @type {Map<string | number, {card: LogCard, element: HTMLElement}[]>} */
  const groups = new Map();
  for (const card of cards) {
    const ref = { journal: card.journal, card: card.card };
    const element = postFor(`${card.journal} ${card.card}`);
    element.toggleAttribute("data-missed", choices.missed.has(card.card));
    drawCard(element, card, { gm: user.gm, dice: settings.table.players_dice, rulesets, ask, load: (formats) => askOrThrow(ask, { do: "card", ...ref, formats }) });
    const group = card.volley?.id ?? card.card;
    groups.set(group, [{ card, element }, ...(groups.get(group) ?? [])]);
  }
  patch(log, [...groups.values()].map((shots) => {
    const [{ card, element }] = shots;
    if (!card.volley) return element;
    const post = postFor(`${card.journal} volley ${card.volley.id}`);
    post.toggleAttribute("data-missed", shots.some((shot) => choices.missed.has(shot.card.card)));
    return drawVolley(post, shots, ask);
  }), more && button("showEarlier", "down", "Earlier cards"));
  // Somebody else's shot does not take away the card that is being read.
  if (log.firstElementChild !== newest && cards[0]?.user.id === user.id) log.scrollTop = 0;
}

/** What was missed and what waits. Each leads to the oldest of its cards. @param {View} view */
export function briefing({ cards, user, choices }) {
  const toAnswer = cards.filter((card) => asks(card) && (!user.gm || card.reactions?.some(({ foe }) => foe)));
  const waiting = cards.filter((card) => card.status === "waiting" && (user.gm || card.user.id === user.id) && !toAnswer.includes(card));
  const owed = unapplied({ cards, user });
  /** @type {(key: string, found: LogCard[], words: string) => HTMLElement | false} */
  const lead = (key, found, words) => found.length > 0 &&
    el("button", { type: "button", class: "lead", "data-key": key, "data-do": "showCard", "data-card": found.at(-1)?.card }, el("b", null, found.length), ` ${words}`);
  return [
    lead("missed", cards.filter(({ card }) => choices.missed.has(card)), "new while you were away"),
    lead("questions", toAnswer, "to answer"),
    lead("offers", user.gm ? [] : withFreshOffers(cards), "with points to spend"),
    lead("asking", waiting.filter(({ asking }) => asking), "waiting for an answer"),
    lead("waiting", waiting.filter(({ asking }) => !asking), user.gm ? "to approve" : "waiting for the GM"),
    lead("due", cards.filter(({ due }) => due), "with a roll due"),
    lead("unapplied", owed, "with damage to apply"),
    owed.length > 1 && el("button", { type: "button", class: "lead", "data-key": "applyAll", "data-do": "applyAll" }, "Apply all"),
    cards.length > 0 && latest(cards),
  ];
}

/** Newest first. @param {Pick<View, "cards" | "user">} view */
export function unapplied({ cards, user }) {
  return user.gm ? cards.filter(isUnapplied) : [];
}

/** Whoever has fired again has passed over the offers before that, though they stay on their cards. @param {LogCard[]} cards */
function withFreshOffers(cards) {
  const firedSince = new Set();
  return cards.filter(({ reactions = [], shooter, sheet_action }) => {
    const fresh = reactions.some(({ token, question }) => !question && !firedSince.has(token));
    if (!sheet_action) firedSince.add(shooter.id);
    return fresh;
  });
}

/** The newest card in a line, for a screen on which the log is out of sight. @param {LogCard[]} cards */
function latest(cards) {
  const [{ status, shooter, targets, tally, volley }] = cards;
  const fired = volley ? cards.filter((each) => each.volley?.id === volley.id && each.status === "resolved") : [cards[0]];
  const hits = [...new Map(fired.flatMap((each) => each.targets.map(({ id, name }) => [id, name])))].flatMap(([id, name]) => {
    const count = fired.reduce((sum, each) => sum + (each.tally?.hits[id] ?? 0), 0);
    return count ? [`${count} ${count === 1 ? "hit" : "hits"}${id === NOBODY ? "" : ` on ${name}`}`] : [];
  });
  const result = status === "resolved" ? (tally?.verdict ?? hits.join(", ")) || (targets.length > 0 ? "no hits" : "") : status;
  return el("button", { type: "button", class: "latest", "data-key": "latest", "data-do": "showLatest" },
    el("span", { class: "eyebrow" }, "Latest"),
    el("span", null, el("b", null, shooter.name), result && `: ${result}`),
    icon("down"),
  );
}
