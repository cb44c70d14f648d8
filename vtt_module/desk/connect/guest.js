// For someone who was sent a link: the same steps with the link's code, and none of the owner's powers.
import { Refused, refusedAs } from "../../core/refused.js";
import { reporting, whileBusy } from "../../ui/asking.js";
import { copyBox } from "../../ui/copy.js";
import { alertLine, button, el, fill, note, panel } from "../../ui/dom.js";
import { bridgeToken, pairBrowser, pairedTables, signIn } from "../../ui/sign-in.js";
import { linkButton, when } from "../parts.js";
import { addressOf, fromAddress, listTables, titleOf } from "../tables.js";
import { newTable } from "./pairings.js";
import { stepsPanel } from "./tabletop.js";

/** @import {Listed} from "../tables.js" */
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
    if (await tablesOrNull(await bridgeToken())) {
      return [note("This browser opens every table already, so the link is left unused."), el("p", { class: "toolbar" }, linkButton("/", "Open the range"), linkButton("/desk", "Open the desk"))];
    }
    const named = fromAddress("table");
    if (named) {
      return [note("This uses up the link’s code, and this browser then opens the table as its GM."), el("p", null, button("Open the table", () => open(named), { look: "primary" }))];
    }
    const tables = await tablesOrNull(code, "/connect/tables");
    if (tables) {
      return [note("Choose one table. That uses up the link’s code, and this browser then opens the table as its GM."), choices(tables), el("p", null, button("Start a new table", () => open(newTable())))];
    }
    const paired = await Promise.all(pairedTables().map(async (table) => (await tablesOrNull(await signIn({ table }))) ?? []));
    if (paired.flat().length === 0) throw new Refused("unauthorised", SPENT);
    return [note("This link has been used, or is too old, but this browser can still open:"), choices(paired.flat())];
  }

  reporting(alert, async () => fill(offer, await whatItOpens()));
  return { element: panel(BROWSER.label, offer, alert) };
}

/** Null if the secret opens none. @type {(secret: string|null, route?: string) => Promise<Listed[]|null>} */
async function tablesOrNull(secret, route) {
  try {
    return secret ? await listTables(secret, route) : null;
  } catch (error) {
    if (refusedAs(error, "unauthorised")) return null;
    throw error;
  }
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
