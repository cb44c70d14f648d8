// Applying many cards at once. The GM is shown which, since the chat may hold one that was left unapplied on purpose.

import { askOrThrow } from "../../ui/asking.js";
import { choicesControl } from "../../ui/compound-controls.js";
import { button, el } from "../../ui/dom.js";
import { ask } from "../ask.js";
import { messageOf } from "../chat.js";
import { session } from "../session.js";
import { text, warnOnFailure } from "../text.js";
import { prompt } from "./prompt.js";

/** @import {Card} from "../../core/types.js" */

/** The cards that had damage to apply when this browser last drew them. @type {Map<number, Card>} */
const owing = new Map();

/** @param {Card} card */
const owed = ({ status, targets }) => (status === "resolved" ? targets.filter(({ harmed, applied }) => harmed && !applied) : []);

/** In the order that they were fired. */
export const unapplied = () =>
  [...owing.values()].filter((card) => card.journal === session.connection?.journal && messageOf(card)).sort((one, other) => one.card - other.card);

/**
 * Gives false if it is cancelled.
 * @param {string} [confirm] What its button says, if there is more to come.
 */
export function applyAll(confirm = text("ApplyAll.Confirm")) {
  const cards = unapplied();
  const choices = cards.map((card) => {
    const targets = owed(card).map(({ name }) => name).join(", ");
    return { value: String(card.card), label: text("ApplyAll.Card", { shooter: card.shooter.name, weapon: card.weapon.name, targets }) };
  });
  const list = choicesControl({ name: "cards", label: text("ApplyAll.Cards"), kind: "choices", required: false, choices }, choices.map(({ value }) => value));
  return prompt({
    title: text("ApplyAll.Title"),
    form: { element: el("div", { class: "enfilade-form enfilade-apply-all" }, list.element), read: () => /** @type {string[]} */ (list.read()).map(Number) },
    confirm,
    submit: (ticked) => ticked.length > 0 && askOrThrow(ask, { do: "apply_all", journal: cards[0].journal, cards: ticked }),
  });
}

/** Call it for each card that is drawn. Gives a button if this card and another both have damage to apply. @param {Card} card */
export function applyAllButton(card) {
  if (owed(card).length > 0) owing.set(card.card, card);
  else owing.delete(card.card);
  const several = owing.has(card.card) && unapplied().length > 1;
  return several && button(text("ApplyAll.Button"), () => warnOnFailure(() => applyAll()), { dataset: { review: "apply-all" } });
}
