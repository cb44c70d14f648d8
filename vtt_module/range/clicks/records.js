// A token's whole record sheet.

import { show } from "../../ui/modal.js";
import { recordSheet } from "../../ui/record-sheet.js";

/** @import {Press} from "../input.js" */

/** @param {Press} press */
export async function openRecord({ range, view, data }) {
  const { record } = await range.send({ type: "record", sheet: data.token });
  const token = range.requireView().tokens.find(({ id }) => id === data.token);
  if (token) show(token.name, recordSheet(token, record, view.ruleset.gauges));
}
