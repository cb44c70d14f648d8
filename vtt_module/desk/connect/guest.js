// For someone who was sent a link: the same steps with the link's code, and none of the owner's powers.
import { Refused, refusedAs } from "../../core/refused.js";
import { reporting } from "../../ui/asking.js";
import { copyBox } from "../../ui/copy.js";
import { alertLine, button, el, note, panel } from "../../ui/dom.js";
import { pairBrowser, pairedTables, signIn } from "../../ui/sign-in.js";
import { addressOf, fromAddress, listTables } from "../tables.js";
import { newTable } from "./pairings.js";
import { stepsPanel } from "./tabletop.js";

/** @import {Section} from "./owner.js" */
/** @import {Tabletop} from "./steps.js" */

export const BROWSER = { label: "This browser", detail: "on the range or the desk" };

/** @type {(code: string, tabletop: Tabletop) => Section} */
export const guestSteps = (code, tabletop) => ({ element: stepsPanel(tabletop, el("div", { class: "code" }, copyBox("Pairing code", code))) });

const SPENT = "This link has been used, or is too old. Ask whoever sent it for a new one.";

/** Whoever used a link may well follow it again next week, and then has the pairing already. @param {string} code */
async function pairingFor(code) {
  const table = fromAddress("table") ?? newTable();
  try {
    return await pairBrowser({ code, table, suggested: true });
  } catch (error) {
    if (!refusedAs(error, "unauthorised")) throw error;
    if (!pairedTables().includes(table)) throw new Refused("unauthorised", SPENT);
    return { token: await signIn({ table }), table };
  }
}

/** The code waits for a press, since a chat program may open a link to preview it. @type {(code: string) => Section} */
export function browserSection(code) {
  const alert = alertLine();
  const open = button("Open the table", async () => {
    open.disabled = true;
    open.disabled = await reporting(alert, async () => {
      const { token, table } = await pairingFor(code);
      const { kept, hosted, seq = 0 } = (await listTables(token)).find((each) => each.table === table) ?? {};
      location.replace(`${!kept && (hosted || seq > 0) ? "/desk" : "/"}${addressOf({ table })}`);
    });
  }, { look: "primary" });
  return { element: panel(BROWSER.label, note("This uses up the link’s code, and this browser then opens the table as its GM."), el("p", null, open), alert) };
}
