// The GM's desk: watches one table, whichever tabletop it is played on.
import { askHost } from "../core/connection.js";
import { refusedAs } from "../core/refused.js";
import { loadWords } from "../core/words.js";
import { explain } from "../ui/asking.js";
import { el, fill, patch } from "../ui/dom.js";
import { drawCard } from "../ui/review.js";
import { followSignOut, signIn } from "../ui/sign-in.js";
import { refresher } from "./parts.js";
import { addressOf, drawTablePicker, firstTable, fromAddress, watch } from "./tables.js";
import { diceView } from "./views/dice.js";
import { exportView } from "./views/export.js";
import { journalView } from "./views/journal.js";
import { ledgerView } from "./views/ledger.js";
import { settingsView } from "./views/settings.js";
import { waitingView } from "./views/waiting.js";

/** @import {Description} from "../core/types.js" */
/** @import {Desk, Page, View} from "./parts.js" */

const USER = { id: "desk", name: "GM", gm: true };

/** @type {Record<string, {label: string, narrow?: boolean, view: Page}>} */
const PAGES = {
  journal: { label: "Journal", view: journalView },
  ledger: { label: "Ammunition", narrow: true, view: ledgerView },
  dice: { label: "Dice", view: diceView },
  settings: { label: "Settings", narrow: true, view: settingsView },
  export: { label: "Export", narrow: true, view: exportView },
};

const [main, fault, tabs, picker] = ["main", "fault", "tabs", "table"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/**
 * Joins the table, asking again for a token for as long as it is turned away.
 * @param {string} table
 * @returns {Promise<Desk>}
 */
async function joinTable(table, refused = false) {
  const token = await signIn({ table, refused, existing: true });
  try {
    const connection = await watch(table, token);
    /** @type {Description} */
    const description = await connection.send({ type: "describe" });
    const viewer = { gm: true, rulesets: description.rulesets, ask: askHost(connection, USER) };
    /** @type {Desk["drawCard"]} */
    const draw = (post, card) => drawCard(post, card, { ...viewer, load: (formats) => connection.send({ type: "card", event: card.card, formats }) });
    return { table, token, user: USER, connection, description, drawCard: draw };
  } catch (error) {
    if (refusedAs(error, "unauthorised")) return joinTable(table, true);
    throw error;
  }
}

/** @param {Desk} desk */
function run(desk) {
  const { table, connection } = desk;
  const { journal } = connection;
  const waiting = waitingView(desk);
  const page = el("div", { class: "page" });
  /** Each page is built when it is first opened, and then keeps its place. @type {Map<string, View>} */
  const built = new Map();
  /** @type {View} */
  let shown;
  const refresh = refresher(fault, () => Promise.all([waiting.refresh?.(), shown.refresh?.()]));

  function show() {
    const name = Object.keys(PAGES).find((one) => one === fromAddress("page")) ?? "journal";
    shown = built.get(name) ?? PAGES[name].view(desk);
    built.set(name, shown);
    patch(tabs, Object.entries(PAGES).map(([other, { label }]) =>
      el("a", { href: addressOf({ table, page: other }), "aria-current": other === name && "page" }, label)), el("a", { href: "/connect" }, "Connect"));
    page.classList.toggle("narrow", Boolean(PAGES[name].narrow));
    fill(page, shown.element);
    refresh();
  }

  connection.on("event", ({ settings }) => {
    if (settings) desk.description.settings = settings;
    refresh();
  });
  connection.on("status", ({ error }) => {
    fault.textContent = error?.message ?? "";
    // Under a restored journal every number on the page may mean something else.
    if (error?.code === "unauthorised" || connection.journal !== journal) location.reload();
    else if (connection.joined) refresh();
  });
  addEventListener("hashchange", () => (fromAddress("table") === table ? show() : location.reload()));

  drawTablePicker(picker, desk);
  fill(main, waiting.element, page);
  show();
}

async function start() {
  await loadWords();
  followSignOut();
  const table = fromAddress("table") ?? (await firstTable(main));
  if (!fromAddress("table")) history.replaceState(null, "", addressOf({ table }));
  run(await joinTable(table));
}

start().catch((error) => {
  fill(fault, explain(error), " ", fromAddress("table") && el("a", { href: "/desk" }, "Open another table"));
  addEventListener("hashchange", () => location.reload());
});
