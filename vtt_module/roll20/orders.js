// From a command in chat to what it asks of the host, and the answer that it gets.

import { Refused } from "../core/refused.js";
import { explain } from "../ui/asking.js";
import { PREFIX, exampleFor, mistyped, parseCommand } from "./chat/command.js";
import { findMessage } from "./chat/log.js";
import { shotFrom } from "./chat/options.js";
import { isAmong, speakersOf } from "./chat/speaker.js";
import { buttonRow, notice, row, toGm, toPlayer } from "./chat/text.js";
import { call, checkPage, findToken } from "./page/client.js";
import { readNote } from "./tokens/notes.js";

/** @import { Intent, User } from "../core/types.js" */
/** @import { ActCommand, Command, DeclareCommand } from "./chat/command.js" */
/** @import { Message } from "./chat/log.js" */
/** @import { Seat } from "./seat.js" */

const forbidden = (/** @type {string} */ message) => new Refused("forbidden", message);

/** A refusal that an example would help with. */
class Slip extends Refused {}

/**
 * @template Result
 * @param {() => Result} read
 */
function withExample(read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refused ? new Slip(error.code, error.message) : error;
  }
}

/** The user of this page. @returns {User} */
export function gmUser() {
  const { me, players } = call("people");
  return { id: me, name: players.find(({ id }) => id === me)?.name || "GM", gm: true };
}

/**
 * Carries a command out. Its card, if any, is posted by the host.
 * @param {Message} message
 * @param {Seat} seat
 * @returns {Promise<string[]>} The lines that answer it.
 */
export function answer(message, seat) {
  return obey(message, seat).catch((error) =>
    refusalLines(message, explain(error), error instanceof Slip ? exampleRows(message) : ""),
  );
}

/** @param {Message} message @param {Seat} seat */
async function obey(message, seat) {
  checkPage();
  const speakers = speakersOf(message.byline, call("people"));
  const command = withExample(() => {
    if (!message.whispered) throw mistyped("A command must be whispered: put /w gm in front of it.");
    return parseCommand(message.text);
  });
  if (speakers.gm) {
    await carryOut(command, message.id, gmUser(), seat);
    return [];
  }
  if (!("shooter" in command)) throw forbidden(`Only the GM can use ${command.verb}.`);
  if (command.secret) throw forbidden("Only the GM can act in secret.");

  const { name, controlledby } = await tokenFor(command.shooter);
  const { players } = speakers;
  const entitled = players.filter(({ id }) => isAmong(controlledby, id));
  if (players.length && !entitled.length)
    throw forbidden("You do not control that token. Select your own, then use the macro.");
  if (!players.length || entitled.length < players.length) return heldLines(message, name);

  const user = { id: entitled[0].id, name: (players.length === 1 && entitled[0].name) || message.byline.name, gm: false };
  await carryOut(command, message.id, user, seat);
  return [];
}

/**
 * @param {Message} message
 * @param {string} cause
 * @param {string[]} rows
 */
export const refusalLines = (message, cause, ...rows) => [reply(message, notice("Enfilade", row("Sorry", cause), ...rows))];

/** An example cannot be shown as it is typed, or Roll20 would fill it in. @param {Message} message */
function exampleRows({ text }) {
  const example = exampleFor(text);
  const hint = example.includes("{")
    ? row("Macros", "Type it with plain braces, or ask the GM for one from Enfilade's popup.")
    : "";
  return `${row("Example", example)} ${hint}`.trim();
}

/** @param {Message} message @param {string} line */
function reply({ byline }, line) {
  // A changed page may no longer say who is who.
  if (call("survey").missing.length) return line;
  const { gm, players } = speakersOf(byline, call("people"));
  if (gm) return toGm(line);
  // Roll20 delivers a whisper for a character to all who control it.
  return toPlayer(players.length === 1 ? players[0].name : players.length ? byline.name : "", line);
}

/** @param {Message} message @param {string} shooter */
function heldLines(message, shooter) {
  const who = message.byline.name || "someone";
  const doubt = `Chat does not show whether “${who}” controls ${shooter}.`;
  const allow = buttonRow([{ label: "Allow", command: `${PREFIX} allow ${message.id}` }]);
  return [
    toGm(notice("Enfilade", row("Held", doubt), row("Command", message.text), allow)),
    reply(
      message,
      notice("Enfilade", row("Waiting", `Chat does not show who “${who}” is, so the GM must allow that command.`)),
    ),
  ];
}

/** @param {string} id */
async function tokenFor(id) {
  const token = await findToken(id);
  if (token) return token;
  throw new Refused(
    "invalid_request",
    "A token in that command has been deleted, or is on a page that the GM has not opened.",
  );
}

/**
 * @param {Command} command
 * @param {string} id The chat message's, which every tab sees alike, so that it is carried out once.
 * @param {User} user
 * @param {Seat} seat
 * @returns {Promise<unknown>}
 */
async function carryOut(command, id, user, seat) {
  if (command.verb === "end_round") return seat.rounds.endRound();
  if (command.verb === "allow") {
    const held = findMessage(command.message);
    const allowed = held && parseCommand(held.text);
    if (!allowed || !("shooter" in allowed))
      throw new Refused("conflict", "That command is no longer in the chat log. Ask for it again.");
    return carryOut(allowed, held.id, user, seat);
  }
  if ("shooter" in command) return seat.demand({ id, ...(await firing(command, user, seat)) }, user);
  const { verb, card, targets, journal: named = "" } = command;
  const current = await seat.journal();
  const journal = current.startsWith(named) ? current : named;
  /** @type {Intent} */
  const intent =
    verb === "apply" ? { id, do: verb, journal, card, ...(targets.length && { targets }) } : { id, do: verb, journal, card };
  return seat.demand(intent, user);
}

/**
 * @param {ActCommand|DeclareCommand} command
 * @param {User} user
 * @param {Seat} seat
 */
async function firing(command, user, seat) {
  const { shooter, targets, secret } = command;
  const token = await tokenFor(shooter);
  const { profile } = readNote(token);
  if (!profile)
    throw new Refused("invalid_request", `${token.name} has no weapon yet. The GM can set one up in Enfilade's popup.`);
  const ruleset = (await seat.game()).rulesets.find(({ name }) => name === profile.ruleset);
  if (!ruleset)
    throw new Refused(
      "invalid_request",
      `${token.name} is set up for the ruleset ${profile.ruleset}, which this bridge does not have.`,
    );
  for (const target of targets) {
    if ((await tokenFor(target)).hidden && !user.gm) throw forbidden("You cannot see that target.");
  }
  const scene = { ruleset, shooter: { name: token.name, weapons: profile.weapons }, targets };
  return withExample(() =>
    command.verb === "declare"
      ? { do: command.verb, shooter, secret, shots: command.shots.map((typed) => shotFrom(typed, scene)) }
      : { do: /** @type {const} */ ("act"), action: command.verb, shooter, secret, ...shotFrom(command.typed, scene) },
  );
}
