// What goes into chat for an event. A message cannot be redrawn, so each change to a card is a message of its own.

import { PREFIX } from "./command.js";
import { buttonRow, notice, row, toGm } from "./text.js";

/** @import { Card, TableEvent } from "../../core/types.js" */

/** The row at which the bridge's rendering turns from the result to the working. */
const WORKING = " {{Working=}}";

/** A button's command shows in chat, so it has just enough of the journal's id to tell it from an earlier one. */
const JOURNAL_SHOWN = 8;

/**
 * @param {Card} card
 * @param {TableEvent} event
 */
export function linesFor(card, event) {
  const buttons = buttonRow(buttonsOn(card));
  const notes = event.notes?.length ? row("Changes", event.notes.join(" · ")) : "";
  const title = [card.shooter.name, card.weapon.name].filter(Boolean).join(": ");
  if (event.kind === "applied") {
    const names = card.targets.filter(({ id }) => event.applied?.includes(id)).map(({ name }) => name);
    return [toGm(notice(title, row("Applied to", names.join(", ")), notes, buttons))];
  }
  const [result] = (card.players.roll20 ?? "").split(WORKING);
  const [whole, working] = (card.gm.roll20 ?? "").split(WORKING);
  // A card that no longer stands has no working to show, so the GM needs only its notes and buttons.
  const stands = card.status === "resolved" || card.status === "waiting";
  const review = toGm([whole, stands && working?.trim(), notes, buttons].filter(Boolean).join(" "));
  if (card.secret) return [review];
  return stands ? [result, review] : [result, ...(notes || buttons ? [toGm(notice(title, notes, buttons))] : [])];
}

/** @param {Card} card */
function buttonsOn({ status, targets, card, journal }) {
  /** @param {string} label @param {string} verb @param {string[]} words */
  const button = (label, verb, ...words) => ({
    label,
    command: [PREFIX, verb, card, ...words, `journal=${journal.slice(0, JOURNAL_SHOWN)}`].join(" "),
  });
  if (status === "waiting") return [button("Approve", "approve"), button("Decline", "decline")];
  if (status === "undone") return [button("Restore", "restore")];
  if (status !== "resolved") return [];
  const due = targets.filter(({ harmed, applied }) => harmed && !applied);
  return [
    ...(due.length ? [button("Apply damage", "apply")] : []),
    ...(due.length > 1 ? due.map(({ id, name }) => button(`Only ${name}`, "apply", id)) : []),
    button("Undo", "undo"),
  ];
}
