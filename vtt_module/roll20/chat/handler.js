// From a command in chat to what it asks of the host, and the answer that it gets.

import { Refused, refusedAs } from "../../core/refused.js";
import { explain } from "../../ui/asking.js";
import { call, checkPage } from "../page/client.js";
import { endRound } from "../tracker.js";
import { mistyped, PREFIX, exampleFor, parseCommand } from "./command.js";
import { findMessage } from "./log.js";
import { isAmong, ownersAmong, speakersOf } from "./speaker.js";
import { buttonRow, notice, noticeToGm, row, toGm, toPlayer } from "./text.js";
import { act, menuFor, tokenFor } from "./token-commands.js";

/** @import { HostSession } from "../session.js" */
/** @import { Actions, Command, ReviewCommand } from "./command.js" */
/** @import { Message } from "./log.js" */

const NOT_YOURS = "You do not control that token. Select your own, then use the macro.";

const forbidden = (/** @type {string} */ message) => new Refused("forbidden", message);

/**
 * Carries a command out. Its card, if any, is posted by the host.
 * @param {Message} message
 * @param {HostSession} session
 * @returns {Promise<string[]>} The lines that answer it.
 */
export async function answer(message, session) {
  if (message.repeat) return [reply(message, row("Note", "Sent twice in a moment, and counted once."))];
  /** @type {Actions} */
  let actions = [];
  try {
    checkPage();
    if (!message.whispered) throw mistyped("A command must be whispered: put /w gm in front of it.");
    actions = (await session.game()).rulesets.flatMap((ruleset) => [...ruleset.actions, ...ruleset.sheet_actions.map(({ name }) => ({ name, aimed: false }))]);
    const command = parseCommand(message.text, actions);
    const { gm, players } = speakersOf(message.byline, call("people"));
    if (!gm) return await runForPlayer(command, message, players, session);
    if ("shots" in command && command.verb === "menu") return [toGm(await menuFor(command, true, session))];
    await runForGm(command, message.id, actions, session);
    return [];
  } catch (error) {
    return refusalLines(message, explain(error), refusedAs(error, "mistyped") ? exampleFor(message.text, actions) : "");
  }
}

/**
 * @param {Message} message
 * @param {string} cause
 * @param {string} [example]
 */
export function refusalLines(message, cause, example = "") {
  // An example cannot be shown with its braces, or Roll20 would fill it in.
  const braces = row("Macros", "Type it with plain braces, or ask the GM for the one in Enfilade's panel.");
  return [reply(message, row("Sorry", cause), example && row("Example", example), example.includes("{") ? braces : "")];
}

/** @param {Message} message @param {string[]} rows */
function reply({ byline }, ...rows) {
  const line = notice("Enfilade", ...rows);
  // A changed page may no longer say who is who.
  if (call("inspect").missing.length) return line;
  const { gm, players } = speakersOf(byline, call("people"));
  if (gm) return toGm(line);
  // Roll20 delivers a whisper for a character to all who control it.
  return toPlayer(players.length === 1 ? players[0].name : players.length ? byline.name : "", line);
}

/**
 * @param {Command} command
 * @param {Message} message
 * @param {{id: string, name: string}[]} players All who could have sent it.
 * @param {HostSession} session
 */
async function runForPlayer(command, message, players, session) {
  if (!("shooter" in command)) throw forbidden(`Only the GM can use ${command.verb}.`);
  // A held command is carried out in the GM's name, so the bridge would let this pass.
  if ("secret" in command && command.secret) throw forbidden("Only the GM can act in secret.");
  const { name, controlledby } = await tokenFor(command.shooter);
  const entitled = players.filter(({ id }) => isAmong(controlledby, id));
  if (players.length && !entitled.length) throw forbidden(NOT_YOURS);
  if ("shots" in command && command.verb === "menu") {
    // It fires nothing, so it need not be held: it goes only to players who control the token.
    const readers = entitled.length ? entitled : ownersAmong(controlledby, call("people"));
    if (!readers.length) throw forbidden(NOT_YOURS);
    const menu = await menuFor(command, false, session);
    return readers.map((reader) => toPlayer(reader.name, menu));
  }
  if (!players.length || entitled.length < players.length) {
    const who = message.byline.name || "someone";
    const allow = buttonRow([{ label: "Allow", command: `${PREFIX} allow ${message.id}` }]);
    return [
      noticeToGm("Held", `Chat does not show whether “${who}” controls ${name}.`, row("Command", message.text), allow),
      reply(message, row("Waiting", `Chat does not show who “${who}” is, so the GM must allow that command.`)),
    ];
  }
  const user = { id: entitled[0].id, name: (players.length === 1 && entitled[0].name) || message.byline.name, gm: false };
  const { warning } = await act(command, message.id, user, session);
  return warning ? [reply(message, row("Warning", warning))] : [];
}

/**
 * @param {Command} command
 * @param {string} id The chat message's, which every tab sees alike, so that it is carried out once.
 * @param {Actions} actions
 * @param {HostSession} session
 */
async function runForGm(command, id, actions, session) {
  if ("shooter" in command) return act(command, id, call("gm"), session);
  if (command.verb === "end_round") return session.advanceCombat(endRound);
  if (command.verb === "end_phase") return session.endPhase(id);
  if (command.verb === "apply_all") return session.applyAll(id);
  if (command.verb === "allow") {
    const held = findMessage(command.message);
    const allowed = held && parseCommand(held.text, actions);
    if (allowed && "shooter" in allowed) return act(allowed, held.id, call("gm"), session);
    throw new Refused("conflict", "That command is no longer in the chat log. Ask for it again.");
  }
  const { verb, card, targets, journal } = /** @type {ReviewCommand} */ (command);
  return session.askOrThrow({ id, do: verb, journal: session.journalNamed(journal), card, ...(targets.length && { targets }) });
}
