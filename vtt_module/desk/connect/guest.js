// For someone who was sent a link: the same steps with the link's code, and none of the owner's powers.
import { reporting } from "../../ui/asking.js";
import { copyBox } from "../../ui/copy.js";
import { alertLine, button, el, note, panel } from "../../ui/dom.js";
import { pairBrowser } from "../../ui/sign-in.js";
import { addressOf, fromAddress, listTables } from "../tables.js";
import { newTable } from "./pairings.js";
import { stepsPanel } from "./tabletop.js";

/** @import {Section} from "./owner.js" */
/** @import {Tabletop} from "./steps.js" */

export const BROWSER = { label: "This browser", detail: "on the range or the desk" };

/** @type {(code: string, tabletop: Tabletop) => Section} */
export const guestSteps = (code, tabletop) => ({ element: stepsPanel(tabletop, el("div", { class: "code" }, copyBox("Pairing code", code))) });

/** The code waits for a press, since a chat program may open a link to preview it. @type {(code: string) => Section} */
export function browserSection(code) {
  const alert = alertLine();
  const open = button("Open the table", async () => {
    open.disabled = true;
    open.disabled = await reporting(alert, async () => {
      const { token, table } = await pairBrowser({ code, table: fromAddress("table") ?? newTable(), suggested: true });
      const [{ kept, hosted, seq }] = await listTables(token);
      location.replace(`${!kept && (hosted || seq > 0) ? "/desk" : "/"}${addressOf({ table })}`);
    });
  }, { look: "primary" });
  return { element: panel(BROWSER.label, note("This uses up the link’s code, and this browser then opens the table as its GM."), el("p", null, open), alert) };
}
