// The picked token's record sheet, to read. It follows play while it is unfolded.

import { same } from "../../core/values.js";
import { askOrThrow, explain, oneAtATime } from "../../ui/asking.js";
import { alertLine, el, fill, fold } from "../../ui/dom.js";
import { recordSheet } from "../../ui/record-sheet.js";
import { askVia, request } from "./game-tab.js";

/** @import { Ruleset, Sheet } from "../../core/types.js" */
/** @import { Listed } from "../tokens/set-up.js" */

/** @param {number} tab @param {Ruleset[]} rulesets */
export function recordSection(tab, rulesets) {
  const [page, alert] = [el("div"), alertLine()];
  const element = Object.assign(fold("Record sheet", alert, page), { hidden: true });
  /** @type {Listed|undefined} */
  let token;
  /** @type {Sheet|undefined} */
  let drawn;

  async function draw() {
    const ruleset = rulesets.find(({ name, record }) => record && name === token?.ruleset);
    element.hidden = !ruleset;
    if (!token || !ruleset || !element.open) return;
    const sheet = await request(tab, "sheet", token.id);
    if (same(sheet, drawn)) return;
    const { record } = await askOrThrow(askVia(tab), { do: "record", sheet });
    fill(page, recordSheet(sheet, record, ruleset.gauges));
    drawn = sheet;
  }

  // A refusal is left up between tries, or the form below would jump at each.
  const refresh = oneAtATime(async () => {
    const refusal = await draw().then(() => "", explain);
    if (refusal !== alert.textContent) fill(alert, refusal || null);
    page.hidden = refusal !== "";
  });
  element.addEventListener("toggle", refresh);

  /** Call it often. @param {Listed|undefined} picked */
  function follow(picked) {
    token = picked;
    void refresh();
  }

  return { element, follow };
}
