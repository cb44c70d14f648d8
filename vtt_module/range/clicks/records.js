// A token's whole record sheet.

import { el, fill } from "../../ui/dom.js";
import { show } from "../../ui/modal.js";
import { recordSheet } from "../../ui/record-sheet.js";

/** @import {Press} from "../input.js" */

/** @param {Press} press */
export async function openRecord({ range, view, data }) {
  const [page, found] = [el("div"), () => range.requireView().tokens.find(({ id }) => id === data.token)];
  async function draw() {
    const { record } = await range.send({ type: "record", sheet: data.token });
    const token = found();
    if (token) fill(page, recordSheet(token, record, view.ruleset.gauges));
    return token;
  }
  const token = await draw();
  if (token) await range.keepFresh(show(token.name, page), () => found() && draw());
}
