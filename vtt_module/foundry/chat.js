// Posts cards. A message, its flags and its rolls reach every browser even when it is whispered, so it holds only the
// players' card, and for a secret attack nothing at all. A GM's browser adds the rest when it draws the message.

import { same } from "../core/values.js";
import { el } from "../ui/dom.js";
import { flag, hasFlag, idFor, readFlag } from "./stored.js";
import { text } from "./text.js";
import { isPlayers } from "./tokens.js";

/** @import {Card, CardRef} from "../core/types.js" */

/** The card that a message shows, its latest event, and the tokens that it is `open` to. @typedef {CardRef & {seq: number, ruleset: string, open: string[]}} Posted */

const WORD_JOINER = "\u2060";

/** @param {CardRef} card */
const messageId = ({ journal, card }) => idFor(`${journal}/${card}`);

/**
 * Foundry would roll a name like `[[1d6]]` and link one like `@UUID[…]`. An invisible character keeps each as text.
 * @param {string} html
 */
const inert = (html) => html.replaceAll("[", `${WORD_JOINER}[`);

/** @param {Card} card */
function playersView(card) {
  if (card.secret) {
    const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
    return { content: el("p", null, text("Chat.Secret")).outerHTML, speaker: { alias: text("Title") }, whisper: gms };
  }
  const thrown = game.modules.get("dice-so-nice")?.active ? card.dice.filter((queue) => queue.public) : [];
  const rolls = thrown.flatMap(({ dice, faces }) => faces.map((face, index) => rollOf(dice[index], face)));
  return { content: inert(card.players.html ?? ""), speaker: { alias: card.shooter.name }, whisper: [], rolls };
}

/** The players' tokens that it has a question, an offer or a roll for. Their owners' browsers ask for those. @param {Card} card */
function openTo({ secret, ruleset, reactions = [], due = [] }) {
  const open = secret ? [] : [...reactions, ...due].map(({ token }) => token).filter(isPlayers);
  return open.length > 0 && { ruleset, open };
}

/** @param {CardRef} card */
export const messageOf = (card) => game.messages.get(messageId(card));

/**
 * The message's id comes from the card's, so it is posted once however often, and by whichever host, this is called.
 * @param {Card} card
 * @param {{reworked?: Card[]}} [event]
 */
export async function showCard(card, event) {
  for (const later of event?.reworked ?? []) if (messageOf(later)) await showCard(later);
  const _id = messageId(card);
  const ref = { journal: card.journal, card: card.card, seq: card.seq, ...openTo(card) };
  const data = { ...playersView(card), ...flag("card", ref) };
  const posted = messageOf(card);
  if (posted) {
    const shown = readFlag(posted, "card");
    if (!same(shown, ref) && !(shown?.seq > card.seq)) await posted.update(data);
    return;
  }
  const sound = !card.secret && card.dice.length > 0 ? CONFIG.sounds.dice : undefined;
  await ChatMessage.create({ ...data, _id, blind: false, sound }, { keepId: true });
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Posted|null}
 */
export function cardOf(message) {
  if (!hasFlag(message, "card")) return null;
  const { journal, card, seq, ruleset = "", open = [] } = readFlag(message, "card") ?? {};
  return message.id === messageId({ journal, card }) ? { journal, card, seq, ruleset, open } : null;
}

/**
 * One of the bridge's faces as a roll. Percentile dice show a ten as 0. Call of Cthulhu's own tens die, `dt`, is used where
 * the system has it.
 * @param {string} die
 * @param {number} face
 */
function rollOf(die, face) {
  const tens = die === "tens" ? CONFIG.Dice.terms.t : undefined;
  const faces = Number(/^d(\d+)$/.exec(die)?.[1] ?? 10);
  const result = (die === "tens" ? face / 10 : face) || 10;
  const term = { class: tens?.name ?? "Die", number: 1, faces, results: [{ result, active: true }], evaluated: true };
  const total = die === "tens" || die === "ones" ? face : result;
  const data = { class: "Roll", formula: tens ? "1dt" : `1d${faces}`, total, terms: [term], results: [], evaluated: true };
  return Roll.fromData(data);
}
