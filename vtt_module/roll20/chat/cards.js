// What goes into chat for an event. A message cannot be redrawn, so each change to a card is a message of its own.

import { journalWord, PHASE_BUTTONS, PREFIX, reactCommand } from "./command.js";
import { actionPrompts } from "./menu.js";
import { buttonRow, buttonRows, isAddressable, notice, row, toGm, toPlayer } from "./text.js";

/** @import { Card, Ruleset, TableEvent } from "../../core/types.js" */
/** @import { Button } from "./text.js" */

/** The row at which the bridge's rendering turns from the result to the working. */
const WORKING = " {{Working=}}";

/** The targets whose damage is still to be applied. @param {Card} card */
export const owed = ({ status, targets }) => (status === "resolved" ? targets.filter(({ harmed, applied }) => harmed && !applied) : []);

/**
 * @param {Card} card
 * @param {TableEvent} event
 * @param {{ruleset?: Ruleset, ownersOf?: (token: string) => string[]}} [table] `ownersOf` names the players who control a token.
 */
export function linesFor(card, event, { ruleset, ownersOf = () => [] } = {}) {
  const calls = callsOn(card, event, ruleset);
  const phase = ruleset?.phases && card.status === "resolved" && !card.sheet_action ? PHASE_BUTTONS : [];
  const buttons = [buttonRow([...buttonsOn(card), ...phase]), ...buttonRows(calls.map(({ label, buttons }) => [label, buttons]))].filter(Boolean).join(" ");
  const notes = event.notes?.length ? row("Changes", event.notes.join(" · ")) : "";
  const title = [card.shooter.name, card.weapon.name].filter(Boolean).join(": ");
  // What a player is offered is theirs alone, so one who cannot be whispered to is left to the GM.
  const toOwners = (card.secret ? [] : calls).flatMap(({ token, label, buttons }) =>
    ownersOf(token).filter(isAddressable).map((name) => toPlayer(name, notice(title, ...buttonRows([[label, buttons]])))),
  );
  if (event.kind === "applied") {
    const names = card.targets.filter(({ id }) => event.applied?.includes(id)).map(({ name }) => name);
    return [toGm(notice(title, row("Applied to", names.join(", ")), notes, buttons)), ...toOwners];
  }
  const [result] = (card.players.roll20 ?? "").split(WORKING);
  const [whole, working] = (card.gm.roll20 ?? "").split(WORKING);
  // A card that no longer stands has no working to show, so the GM needs only its notes and buttons.
  const stands = card.status === "resolved" || card.status === "waiting";
  const review = toGm([whole, stands && working?.trim(), notes, buttons].filter(Boolean).join(" "));
  if (card.secret) return [review];
  return stands ? [result, review, ...toOwners] : [result, ...(notes || buttons ? [toGm(notice(title, notes, buttons))] : [])];
}

/**
 * What the card asks of each token's owner: a question, an offer, or a roll that has fallen due.
 * @type {(card: Card, event: TableEvent, ruleset?: Ruleset) => {token: string, label: string, buttons: Button[]}[]}
 */
function callsOn(card, event, ruleset) {
  // The buttons of offers that outlast an Apply are in chat already.
  const reactions = (event.kind === "applied" ? [] : (card.reactions ?? [])).map(({ token, name, question, choices }) => ({
    token,
    label: question ? `${name}: ${question}` : name,
    buttons: choices.map(({ id, label }) => ({ label, command: reactCommand(token, card, id) })),
  }));
  const due = (card.due ?? []).map(({ token, name, action, label }) => {
    const prompts = actionPrompts(ruleset?.sheet_actions.find((each) => each.name === action)?.fields ?? []);
    const command = [PREFIX, action, token, ...prompts, `due=${card.card}`, journalWord(card.journal)].join(" ");
    return { token, label: `${name} must roll`, buttons: [{ label, command }] };
  });
  return [...reactions, ...due];
}

/** @param {Card} card */
function buttonsOn(card) {
  /** @param {string} label @param {string} verb @param {string[]} words */
  const button = (label, verb, ...words) => ({ label, command: [PREFIX, verb, card.card, ...words, journalWord(card.journal)].join(" ") });
  const asks = card.reactions?.some(({ question }) => question);
  if (card.status === "waiting") return [button(asks ? "Fire without waiting" : "Approve", "approve"), button("Decline", "decline")];
  if (card.status === "undone") return [button("Restore", "restore")];
  if (card.status !== "resolved") return [];
  const due = owed(card);
  return [
    ...(due.length ? [button("Apply damage", "apply")] : []),
    ...(due.length > 1 ? due.map(({ id, name }) => button(`Only ${name}`, "apply", id)) : []),
    button("Undo", "undo"),
  ];
}
