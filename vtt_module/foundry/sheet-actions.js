// Damage by hand, a 'Mech's move, and the other actions that need no weapon.

import { askOrThrow } from "../ui/asking.js";
import { perform } from "../ui/sheet-actions.js";
import { ask, rulesetNamed } from "./ask.js";
import { hexesUnsaid, MOVE } from "./moves.js";
import { prepareSheet, readSheet, sheetSummary } from "./sheets/index.js";
import { refusal } from "./text.js";
import { combatOf, named } from "./tokens.js";
import { prompt } from "./ui/prompt.js";

/** @import {Ask, SheetAction, Shortcut} from "../core/types.js" */
/** @import {MacroCall} from "./firing.js" */
/** @import {TokenDoc} from "./tokens.js" */

/** A token's whole sheet, as a sheet action reads it. @param {TokenDoc} token */
export async function wholeSheet(token) {
  await prepareSheet(token.uuid, ask);
  const name = sheetSummary(token)?.ruleset;
  const ruleset = name ? await rulesetNamed(name) : null;
  const sheet = ruleset && readSheet(token.uuid, { role: "target" }, [ruleset]);
  if (!ruleset || !sheet) throw refusal("invalid_request", "Action.NoSheet", { name: token.name });
  return { sheet, ruleset };
}

/** The actions that it may take now, each with its shortcuts. @type {(token: TokenDoc) => Promise<Record<string, Shortcut[]>>} */
export async function offeredTo(token) {
  const { sheet } = await wholeSheet(token);
  return (await askOrThrow(ask, { do: "actions", sheet })).actions;
}

/**
 * The map cannot tell how it moved, so this is the first way that goes so far, or else a run. Null if it cannot move.
 * @type {(token: TokenDoc, hexes: number) => Promise<Record<string, any>|null>}
 */
export async function likelyMove(token, hexes) {
  const moves = ((await offeredTo(token))[MOVE] ?? []).map(({ options }) => options).filter((move) => move.hexes);
  return moves.find((move) => move.hexes === hexes) ?? (moves.length > 0 ? { mode: "ran", hexes } : null);
}

/** A 'Mech that has been moved on the map says how, before it fires. Gives true if it has just done so. @param {MacroCall} call */
export async function sayMove({ token, options }) {
  const hexes = "moved" in options ? 0 : hexesUnsaid(token);
  const likely = hexes && (await likelyMove(token, hexes));
  if (likely) await takeSheetAction({ action: MOVE, token, targets: [], options: likely, dialog: true });
  return Boolean(likely) && !hexesUnsaid(token);
}

/** An action that is done to others, such as a kick, has the shortcuts of the token whose turn it is. @type {(action: SheetAction, token: TokenDoc) => Promise<Shortcut[]>} */
async function shortcutsFor({ name, many, shortcuts }, token) {
  const whose = many ? combatOf(token.uuid)?.combatant?.token : token;
  if (!shortcuts || !whose || (many && whose === token)) return [];
  // The form does without them.
  return offeredTo(whose).then((offered) => offered[name] ?? [], () => []);
}

/**
 * Takes it at once if a macro gives its options, and otherwise asks for any that it has. One for many tokens is for the
 * `targets`, or with none for the `token`.
 * @param {MacroCall} call
 */
export async function takeSheetAction({ action: name = "", token, targets, options, dialog, dice, secret }) {
  const { ruleset } = await wholeSheet(token);
  const action = ruleset.sheet_actions.find((each) => each.name === name);
  if (!action) throw refusal("invalid_request", "Action.Unknown", { ruleset: ruleset.label, action: name, actions: ruleset.sheet_actions.map((each) => each.name).join(", ") });
  const tokens = (action.many && targets.length > 0 ? targets : [token]).map(named);
  const picked = tokens.map(({ id }) => id);
  if (!(dialog ?? Object.keys(options).length === 0)) {
    return askOrThrow(ask, { do: "perform", ruleset: ruleset.name, action: name, targets: picked, options, dice, secret });
  }

  /** @type {unknown} */
  let result;
  /** The form does not give back the result, which the macro needs. @type {Ask} */
  async function askAndKeep(intent) {
    const answer = await ask({ ...{ dice, secret }, ...intent });
    if (answer.ok) ({ result } = answer);
    return answer;
  }
  const hexes = name === MOVE && !options.mode && hexesUnsaid(token);
  const first = { ...(hexes ? await likelyMove(token, hexes) : null), ...options };
  const fields = action.fields.map((field) => (field.name in first ? { ...field, default: first[field.name] } : field));
  const order = { ruleset, action: { ...action, fields }, tokens, picked, shortcuts: await shortcutsFor(action, token) };
  const about = `${picked} ${name}`;
  if (!(await perform({ ...order, gm: game.user.isGM, ask: askAndKeep, prompt: (question) => prompt({ ...question, about }) }))) throw refusal("cancelled", "Cancelled");
  return result;
}
