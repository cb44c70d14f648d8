// The record sheet behind its button on a token's HUD, which only the token's owners can open.

import { askOrThrow } from "../../ui/asking.js";
import { recordSheet } from "../../ui/record-sheet.js";
import { ask } from "../ask.js";
import { wholeSheet } from "../sheet-actions.js";
import { text } from "../text.js";
import { prompt } from "./prompt.js";

/** @import {TokenDoc} from "../tokens.js" */

/** @param {TokenDoc} token */
export async function showRecord(token) {
  const { sheet, ruleset: { gauges } } = await wholeSheet(token);
  const { record } = await askOrThrow(ask, { do: "record", sheet });
  return prompt({ title: token.name, form: { element: recordSheet(sheet, record, gauges), read: () => null }, confirm: text("Sheet.Close"), submit() {} });
}
