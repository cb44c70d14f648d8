// Damage by hand, and the other actions that need no weapon.

import { askOrThrow } from "../ui/asking.js";
import { perform } from "../ui/sheet-actions.js";
import { ask, rulesetNamed } from "./ask.js";
import { prepareSheet, sheetSummary } from "./sheets/index.js";
import { refusal } from "./text.js";
import { named } from "./tokens.js";
import { prompt } from "./ui/prompt.js";

/** @import {Ask} from "../core/types.js" */
/** @import {MacroCall} from "./firing.js" */

/**
 * Takes it at once if a macro gives its options, and otherwise asks for any that it has. One for many tokens is for the
 * `targets`, or with none for the `token`.
 * @param {MacroCall} call
 */
export async function takeSheetAction({ action: name = "", token, targets, options, dialog, dice, secret }) {
  await prepareSheet(token.uuid, ask);
  const sheet = sheetSummary(token);
  if (!sheet) throw refusal("invalid_request", "Action.NoSheet", { name: token.name });
  const ruleset = await rulesetNamed(sheet.ruleset);
  const action = ruleset.sheet_actions.find((each) => each.name === name);
  if (!action) throw refusal("invalid_request", "Action.Unknown", { ruleset: ruleset.label, action: name, actions: ruleset.sheet_actions.map((each) => each.name).join(", ") });
  const tokens = (action.many && targets.length > 0 ? targets : [token]).map(named);
  const picked = tokens.map(({ id }) => id);
  if (!(dialog ?? Object.keys(options).length === 0)) {
    return askOrThrow(ask, { do: "perform", ruleset: ruleset.name, action: name, targets: picked, options, dice, secret });
  }

  /** @type {unknown} */
  let result;
  /** @type {Ask} */
  async function noting(intent) {
    const answer = await ask({ ...{ dice, secret }, ...intent });
    if (answer.ok) ({ result } = answer);
    return answer;
  }
  const fields = action.fields.map((field) => (field.name in options ? { ...field, default: options[field.name] } : field));
  if (!(await perform({ ruleset, action: { ...action, fields }, tokens, picked, gm: game.user.isGM, ask: noting, prompt }))) throw refusal("cancelled", "Cancelled");
  return result;
}
