// What macros call: `game.modules.get("enfilade").api`. docs/foundry-macros.md describes it.

import { Refused } from "../core/refused.js";
import { explain } from "../ui/asking.js";
import { isRecord } from "../core/values.js";
import { attack, declare, tend } from "./firing.js";
import { notify, refusal } from "./text.js";
import { findToken, ownToken, targeted } from "./tokens.js";
import { editSheet } from "./ui/sheet.js";

/** @import {Answer} from "../core/types.js" */
/** @import {Order} from "./firing.js" */

const isText = (/** @type {unknown} */ value) => typeof value === "string";
const isFlag = (/** @type {unknown} */ value) => typeof value === "boolean";
const isToken = (/** @type {unknown} */ value) => isText(value) || isRecord(value);

/** @type {Record<string, (value: unknown) => boolean>} */
const ARGUMENTS = {
  token: isToken,
  weapon: isText,
  targets: (value) => Array.isArray(value) && value.every(isToken),
  mode: isText,
  options: isRecord,
  dialog: isFlag,
  dice: isRecord,
  secret: isFlag,
};
const GM_ONLY = ["dice", "secret"];

/**
 * @param {unknown} given
 * @param {string[]} allowed
 * @returns {Order}
 */
function orderFrom(given, allowed) {
  if (!isRecord(given)) throw refusal("invalid_request", "Macro.NotAnObject", { allowed: allowed.join(", ") });
  for (const [name, value] of Object.entries(given).filter(([, value]) => value !== undefined)) {
    if (!allowed.includes(name)) throw refusal("invalid_request", "Macro.Unknown", { name, allowed: allowed.join(", ") });
    if (!ARGUMENTS[name](value)) throw refusal("invalid_request", `Macro.Wrong.${name}`, { value: String(value) });
    if (GM_ONLY.includes(name) && value && !game.user.isGM) throw refusal("forbidden", "Macro.GMOnly", { name });
  }
  const { token, targets, mode, options, ...rest } = given;
  const shooter = token === undefined ? ownToken() : findToken(token);
  if (!shooter.isOwner) throw refusal("forbidden", "Token.NotYours", { name: shooter.name });
  return { ...rest, token: shooter, targets: targets?.map(findToken) ?? targeted(), options: { ...options, ...(mode && { mode }) } };
}

/**
 * A call that never throws: a refusal is shown to the user, and given to the macro as well.
 * @param {string[]} allowed
 * @param {(order: Order) => Promise<unknown>} work
 * @returns {(given?: unknown) => Promise<Answer>}
 */
function call(allowed, work) {
  return async (given = {}) => {
    try {
      return { ok: true, result: await work(orderFrom(given, allowed)) };
    } catch (error) {
      const refused = error instanceof Refused ? error : new Refused("unavailable", explain(error));
      if (refused.code !== "cancelled") notify("warn", refused.message);
      return { ok: false, error: refused.toJSON() };
    }
  };
}

export const api = Object.freeze({
  attack: call(Object.keys(ARGUMENTS), attack),
  declare: call(["token", "targets", "mode", "options"], declare),
  reload: call(["token", "weapon"], (order) => tend("reload", order)),
  clearJam: call(["token", "weapon"], (order) => tend("clear_jam", order)),
  editSheet: call(["token"], ({ token }) => editSheet(token)),
});
