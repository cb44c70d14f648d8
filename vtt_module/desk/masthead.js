// The desk's tabs, its table picker and its light.
import { el, fill, patch } from "../ui/dom.js";
import { pairedTables } from "../ui/sign-in.js";
import { addressOf, listTables } from "./tables.js";

/** @import {Status} from "../core/types.js" */
/** @import {Desk} from "./types.js" */

/** No event tells of another table, or of a tabletop coming and going. */
const LOOK_AGAIN_MS = 5_000;

/** @type {Partial<Record<Status["state"], string>>} */
const LIGHTS = { connecting: "Connecting…", down: "Bridge not answering", refused: "Turned away" };

/**
 * @param {HTMLElement} nav
 * @param {string} table
 * @param {Record<string, {label: string}>} pages
 * @returns {(current: string) => void} Marks the page that is shown.
 */
export function drawTabs(nav, table, pages) {
  const tabs = Object.entries(pages).map(([page, { label }]) => el("a", { href: addressOf({ table, page }), dataset: { page } }, label));
  fill(nav, tabs);
  return (current) => {
    for (const tab of tabs) tab.ariaCurrent = tab.dataset.page === current ? "page" : null;
  };
}

/**
 * @param {HTMLElement} holder
 * @param {Pick<Desk, "table"|"token"|"connection">} desk
 */
export function drawTablePicker(holder, { table, token, connection }) {
  const light = el("span", { class: "light", role: "status" });
  const picker = el("select", { "aria-label": "Table", onchange: () => location.assign(addressOf({ table: picker.value })) });
  let hosted = true;

  /** @param {string[]} known */
  function drawChoices(known) {
    const names = [...new Set([table, ...known, ...pairedTables()])].sort();
    patch(picker, names.map((name) => el("option", { "data-key": name, value: name, defaultSelected: name === table }, name)));
  }

  function drawLight() {
    const { state } = connection.status;
    light.dataset.state = state;
    patch(light, LIGHTS[state] ?? (hosted ? "Live" : "Live, but no tabletop is open"));
  }

  async function look() {
    if (!connection.joined || document.hidden) return;
    // If this fails, the connection is about to say why.
    const tables = await listTables(token).catch(() => null);
    if (!tables) return;
    hosted = tables.some((one) => one.table === table && one.hosted);
    drawChoices(tables.map((one) => one.table));
    drawLight();
  }

  connection.on("status", () => {
    drawLight();
    look();
  });
  setInterval(look, LOOK_AGAIN_MS);
  drawChoices([]);
  drawLight();
  look();
  fill(holder, light, picker);
}
