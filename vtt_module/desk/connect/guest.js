// For someone who was sent a link: the same steps with the link's code, and none of the owner's powers.
import { Refused, refusedAs } from "../../core/refused.js";
import { reporting, whileBusy } from "../../ui/asking.js";
import { copyBox } from "../../ui/copy.js";
import { alertLine, button, el, fill, note, panel } from "../../ui/dom.js";
import { bridgeToken, pairBrowser, pairedTables, signIn } from "../../ui/sign-in.js";
import { newTableName, openedByOrNull, openedByPairings } from "../../ui/tables.js";
import { linkButton, when } from "../parts.js";
import { addressOf, fromAddress, listTables, titleOf } from "../tables.js";
import { stepsPanel } from "./tabletop.js";

/** @import {Listed} from "../../ui/tables.js" */
/** @import {Section} from "./owner.js" */
/** @import {Tabletop} from "./steps.js" */

export const BROWSER = { label: "This browser", detail: "on the range or the desk" };
const SPENT = "This link has been used, or is too old. Ask whoever sent it for a new one.";

/** @type {(code: string, tabletop: Tabletop) => Section} */
export const guestSteps = (code, tabletop) => ({ element: stepsPanel(tabletop, el("div", { class: "code" }, copyBox("Pairing code", code))) });

/** The code waits for a press, since a chat program may open a link to preview it. @type {(code: string) => Section} */
export function browserSection(code) {
  const [offer, alert] = [el("div", { class: "enfilade-stack" }), alertLine()];
  const open = (/** @type {string} */ table) => whileBusy(offer, alert, () => openTable(code, table));

  /** @param {Listed[]} tables */
  const choices = (tables) => tables.length > 0 && el("div", { class: "ways" }, tables.map((listed) =>
    el("button", { type: "button", class: "way", onclick: () => open(listed.table) },
      el("strong", null, titleOf(listed)), " ", Boolean(listed.title) && el("small", null, listed.table), " ",
      el("small", null, listed.at && ["Last played ", when(listed.at)]))));

  async function whatItOpens() {
    if (await openedByOrNull(await bridgeToken())) {
      return [note("This browser opens every table already, so the link is left unused."), el("p", { class: "toolbar" }, linkButton("/", "Open the range"), linkButton("/desk", "Open the desk"))];
    }
    const named = fromAddress("table");
    if (named) {
      return [note("This uses up the link’s code, and this browser then opens the table as its GM."), el("p", null, button("Open the table", () => open(named), { look: "primary" }))];
    }
    const linked = await openedByOrNull(code, "/connect/tables");
    if (linked) {
      return [note("Choose one table. That uses up the link’s code, and this browser then opens the table as its GM."), choices(linked.tables), el("p", null, button("Start a new table", () => open(newTableName())))];
    }
    const paired = await openedByPairings();
    if (!paired?.tables.length) throw new Refused("unauthorised", SPENT);
    return [note("This link has been used, or is too old, but this browser can still open:"), choices(paired.tables)];
  }

  reporting(alert, async () => fill(offer, await whatItOpens()));
  return { element: panel(BROWSER.label, offer, alert) };
}

/** Goes to the range, or to the desk if the table is played in a tabletop. @type {(code: string, wanted: string) => Promise<void>} */
async function openTable(code, wanted) {
  const { token, table } = await pairingFor(code, wanted);
  const { kept, hosted, seq = 0 } = (await listTables(token)).find((each) => each.table === table) ?? {};
  location.replace(`${!kept && (hosted || seq > 0) ? "/desk" : "/"}${addressOf({ table })}`);
}

/**
 * Whoever used a link may well follow it again next week, and then has the pairing already.
 * @param {string} code
 * @param {string} table
 */
async function pairingFor(code, table) {
  try {
    return await pairBrowser({ code, table, suggested: true });
  } catch (error) {
    if (!refusedAs(error, "unauthorised")) throw error;
    if (!pairedTables().includes(table)) throw new Refused("unauthorised", SPENT);
    return { token: await signIn({ table }), table };
  }
}
