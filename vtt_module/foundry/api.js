// What macros call: `game.modules.get("enfilade").api`. docs/foundry-macros.md describes it.

import { Refused } from "../core/refused.js";
import { explain } from "../ui/asking.js";
import { isRecord, isText } from "../core/values.js";
import { act, attack, declare } from "./firing.js";
import { takeSheetAction } from "./sheet-actions.js";
import { notify, refusal } from "./text.js";
import { findToken, ownToken, targeted } from "./tokens.js";
import { editSheet } from "./ui/sheet.js";

/** @import {Answer} from "../core/types.js" */
/** @import {MacroCall} from "./firing.js" */

const isFlag = (/** @type {unknown} */ value) => typeof value === "boolean";
const isToken = (/** @type {unknown} */ value) => isText(value) || isRecord(value);

/** @type {Record<string, (value: unknown) => boolean>} */
const ARGUMENTS = {
  action: isText,
  token: isToken,
  weapon: isText,
  targets: (value) => Array.isArray(value) && value.every(isToken),
  mode: isText,
  options: isRecord,
  dialog: isFlag,
  dice: isRecord,
  secret: isFlag,
};

/**
 * @param {unknown} given
 * @param {string[]} allowed
 * @returns {MacroCall}
 */
function readArguments(given, allowed) {
  if (!isRecord(given)) throw refusal("invalid_request", "Macro.NotAnObject", { allowed: allowed.join(", ") });
  for (const [name, value] of Object.entries(given).filter(([, value]) => value !== undefined)) {
    if (!allowed.includes(name)) throw refusal("invalid_request", "Macro.Unknown", { name, allowed: allowed.join(", ") });
    if (!ARGUMENTS[name](value)) throw refusal("invalid_request", `Macro.Wrong.${name}`, { value: String(value) });
  }
  const { token, targets, mode, options, ...rest } = given;
  const shooter = token === undefined ? ownToken() : findToken(token);
  if (!shooter.isOwner) throw refusal("forbidden", "Token.NotYours", { name: shooter.name });
  return { ...rest, token: shooter, targets: targets?.map(findToken) ?? targeted(), options: { ...options, ...(mode && { mode }) } };
}

/**
 * A call that never throws: a refusal is shown to the user, and given to the macro as well.
 * @param {string[]} allowed
 * @param {(call: MacroCall) => Promise<unknown>} work
 * @returns {(given?: unknown) => Promise<Answer>}
 */
function macro(allowed, work) {
  return async (given = {}) => {
    try {
      return { ok: true, result: await work(readArguments(given, allowed)) };
    } catch (error) {
      const refused = error instanceof Refused ? error : new Refused("unavailable", explain(error));
      if (refused.code !== "cancelled") notify("warn", refused.message);
      return { ok: false, error: refused.toJSON() };
    }
  };
}

export const api = Object.freeze({
  attack: macro(["token", "weapon", "targets", "mode", "options", "dialog", "dice", "secret"], attack),
  declare: macro(["token", "targets", "mode", "options"], declare),
  reload: macro(["token", "weapon"], (call) => act({ ...call, action: "reload" })),
  clearJam: macro(["token", "weapon"], (call) => act({ ...call, action: "clear_jam" })),
  act: macro(["action", "token", "weapon", "targets", "mode", "options", "dice", "secret"], act),
  perform: macro(["action", "token", "targets", "options", "dialog", "dice", "secret"], takeSheetAction),
  editSheet: macro(["token"], ({ token }) => editSheet(token)),
});
