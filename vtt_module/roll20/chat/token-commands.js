// The commands that name a token: its menu, its weapons' actions, and those that need no weapon.

import { invalid, Refused } from "../../core/refused.js";
import { call, findToken } from "../page/client.js";
import { readNote } from "../tokens/notes.js";
import { commonRuleset, rulesetOf, sheetFrom } from "../tokens/sheets.js";
import { cardNumber, mistyped } from "./command.js";
import { MENU_FIELDS, menuLine } from "./menu.js";
import { optionsFrom, shotFrom } from "./options.js";

/** @import { Ruleset, User } from "../../core/types.js" */
/** @import { Token } from "../page/agent.js" */
/** @import { HostSession } from "../session.js" */
/** @import { Game } from "../tokens/sheets.js" */
/** @import { ReactCommand, ShooterCommand, Typed } from "./command.js" */

/** @param {string} id */
export async function tokenFor(id) {
  const token = await findToken(id);
  if (token) return token;
  throw invalid("A token in that command has been deleted, or is on a page that the GM has not opened.");
}

/** @param {Token} token */
const notSetUp = ({ name }) => invalid(`${name} has no weapon yet. The GM can set one up in Enfilade's panel.`);

/** A token that is not set up can still be hurt by hand, under the rules of the others on the page. @type {(token: Token, game: Game) => Ruleset} */
function rulesOf(token, game) {
  const name = readNote(token).profile?.ruleset ?? commonRuleset(call("tokens"));
  if (!name) throw notSetUp(token);
  const ruleset = rulesetOf(game, name);
  if (ruleset) return ruleset;
  throw invalid(`${token.name} uses the ruleset ${name}, which this bridge does not have.`);
}

/**
 * The kept options, with those that were typed laid over them. One that is typed at its default is dropped.
 * @type {(kept: Record<string, unknown>, typed: Typed, options: Record<string, unknown>) => Record<string, unknown>}
 */
const laidOver = (kept, typed, options) => ({ ...Object.fromEntries(Object.entries(kept).filter(([name]) => !typed.has(name))), ...options });

/**
 * Changes the token's kept options as the command says, and gives its menu.
 * @param {ShooterCommand} command
 * @param {boolean} gm Whether it is for the GM.
 * @param {HostSession} session
 */
export async function menuFor({ shooter, shots: [typed], secret }, gm, session) {
  const [token, game] = [await tokenFor(shooter), await session.game()];
  if (!gm && !readNote(token).profile) throw notSetUp(token);
  const ruleset = rulesOf(token, game);
  const options = optionsFrom(typed, [...ruleset.fields.options, ...MENU_FIELDS], { of: ruleset.label });
  const kept = await session.store.keepOptions(shooter, (last) => laidOver(last, typed, options));
  return menuLine({ ruleset, sheet: sheetFrom(token, game, { ruleset: ruleset.name }), kept, gm, secret });
}

/**
 * @param {ShooterCommand|ReactCommand} command
 * @param {string} id
 * @param {User} user
 * @param {HostSession} session
 * @returns {Promise<{warning?: string}>}
 */
export async function act(command, id, user, session) {
  if ("choice" in command) {
    const { shooter: token, card, choice, journal } = command;
    return session.askOrThrow({ id, do: "react", journal: session.journalNamed(journal), card, token, choice }, user);
  }
  const { verb, shooter, targets, secret, shots: typed } = command;
  const token = await tokenFor(shooter);
  const { profile } = readNote(token);
  const ruleset = rulesOf(token, await session.game());
  const action = ruleset.sheet_actions.find(({ name }) => name === verb);
  if (action) {
    const options = optionsFrom(typed[0], action.fields, { of: action.label, besides: ["due", "journal"] });
    const due = typed[0].get("due");
    const card = due !== undefined && { card: cardNumber("due", due), journal: session.journalNamed(typed[0].get("journal")) };
    return session.askOrThrow({ id, do: "perform", ruleset: ruleset.name, action: verb, targets: [...new Set([shooter, ...targets])], options, secret, ...card }, user);
  }
  if (!profile) throw notSetUp(token);
  const verbs = [...ruleset.actions, ...ruleset.sheet_actions].map(({ name }) => name);
  if (verb !== "declare" && !verbs.includes(verb)) throw mistyped(`${ruleset.label} has no ${verb}. Use one of: ${verbs.join(", ")}.`);
  for (const target of targets) {
    if ((await tokenFor(target)).hidden && !user.gm) throw new Refused("forbidden", "You cannot see that target.");
  }
  const shots = typed.map((each) => shotFrom(each, { ruleset, shooter: { name: token.name, weapons: profile.weapons }, targets }));
  const intent = verb === "declare" ? { do: /** @type {const} */ ("declare"), shots } : { do: /** @type {const} */ ("act"), action: verb, ...shots[0] };
  const result = await session.askOrThrow({ id, shooter, secret, ...intent }, user);
  if (ruleset.actions.find(({ name }) => name === verb)?.aimed ?? true) {
    await session.store.keepOptions(shooter, (last) => lasting(ruleset, laidOver(last, typed[0], shots[0].options)));
  }
  return result;
}

/** The options that carry over to the next shot. Each mode has a button of its own. @type {(ruleset: Ruleset, options: Record<string, unknown>) => Record<string, unknown>} */
function lasting(ruleset, options) {
  const fields = ruleset.fields.options.filter(({ name, once, kind }) => name in options && name !== "mode" && !once && kind !== "targets");
  return Object.fromEntries(fields.map(({ name }) => [name, options[name]]));
}
