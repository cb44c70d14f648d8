// The record sheet behind its button on a token's HUD, which only the token's owners can open.

import { askOrThrow } from "../../ui/asking.js";
import { recordSheet } from "../../ui/record-sheet.js";
import { ask } from "../ask.js";
import { sheetSummary } from "../sheets/index.js";
import { text } from "../text.js";
import { prompt } from "./prompt.js";

/** @import {Ruleset} from "../../core/types.js" */
/** @import {TokenDoc} from "../tokens.js" */

/** @type {(token: TokenDoc, ruleset: Ruleset) => Promise<unknown>} */
export async function showRecord(token, { gauges }) {
  const sheet = sheetSummary(token);
  if (!sheet) return false;
  const { record } = await askOrThrow(ask, { do: "record", sheet });
  return prompt({ title: token.name, form: { element: recordSheet(sheet, record, gauges), read: () => null }, confirm: text("Sheet.Close"), submit() {} });
}
