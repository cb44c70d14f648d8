// Choosing the table to watch. The address names it, as `/desk#table=NAME&page=ledger`.
import { Connection } from "../core/connection.js";
import { socketUrl } from "../core/pairing.js";
import { refusedAs } from "../core/refused.js";
import { pause } from "../core/timing.js";
import { textControl } from "../ui/controls.js";
import { el, fill, note, panel, patch } from "../ui/dom.js";
import { bridgeToken, keepBridgeToken, pairedTables } from "../ui/sign-in.js";
import { openedBy } from "../ui/tables.js";
import { inlineForm, linkButton, signOutButton } from "./parts.js";

/** @import {Status} from "../core/types.js" */
/** @import {Listed} from "../ui/tables.js" */
/** @import {Desk} from "./parts.js" */

/** No event tells of another table, or of a tabletop coming and going. */
const LOOK_AGAIN_MS = 5_000;
const FIRST_TABLE_MS = 2_000;

/** @type {Partial<Record<Status["state"], string>>} */
const LIGHTS = { connecting: "Connecting…", down: "Bridge not answering", refused: "Turned away" };

/** @param {"table"|"page"|"to"|"code"} name */
export const fromAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name) || null;

/** @param {Record<string, string>} place */
export const addressOf = (place) => `#${new URLSearchParams(place)}`;

/** The last played first. @param {string} token */
export const listTables = async (token) => (await openedBy(token)).tables;

/** @param {Pick<Listed, "table"|"title"|"archived">} listed */
export const titleOf = ({ table, title, archived }) => `${title || table}${archived ? " (archived)" : ""}`;

/**
 * @param {string} table
 * @param {string} token
 */
export async function watch(table, token) {
  const connection = new Connection({ url: socketUrl(location.origin), token, table, watch: true });
  connection.start();
  await connection.ready();
  return connection;
}

/**
 * Where to start when the address names no table.
 * @param {HTMLElement} main Where to ask, if this browser holds no token.
 * @returns {Promise<string>}
 */
export async function firstTable(main) {
  const token = await bridgeToken();
  try {
    if (token) return lastPlayed(await listTables(token)) ?? waitForTable(main, token);
  } catch (error) {
    if (!refusedAs(error, "unauthorised")) throw error;
  }
  return pairedTables().at(-1) ?? new Promise((resolve) => {
    const byToken = question("The bridge’s token", "Open every table", async (typed) => {
      const table = lastPlayed(await listTables(typed));
      keepBridgeToken(typed);
      resolve(table ?? waitForTable(main, typed));
    });
    fill(main, el("div", { class: "page narrow" },
      panel("With the token", note("It is ENFILADE_TOKEN if that is set, and otherwise kept in the bridge’s data folder."), byToken),
      panel("With a pairing code", note("A code opens one table. Name it as your tabletop does, and you will be asked for the code."),
        question("The table’s name", "Pair with this table", resolve)),
    ));
  });
}

/** @type {(tables: Listed[]) => string|undefined} */
const lastPlayed = (tables) => (tables.find(({ hosted }) => hosted) ?? tables.find(({ archived }) => !archived) ?? tables.at(0))?.table;

/**
 * @param {HTMLElement} main
 * @param {string} token
 */
async function waitForTable(main, token) {
  const advice = note("Open the range, or connect a tabletop. Its table appears here as soon as it connects.");
  const links = [linkButton("/", "Open the range"), linkButton("/connect", "Connect a tabletop")];
  fill(main, el("div", { class: "page narrow" }, panel("No tables yet", advice, el("p", { class: "toolbar" }, links))));
  for (;;) {
    await pause(FIRST_TABLE_MS);
    const [first] = await listTables(token).catch(() => []);
    if (first) return first.table;
  }
}

/**
 * @param {string} label
 * @param {string} confirm
 * @param {(typed: string) => unknown} submit
 */
export function question(label, confirm, submit) {
  const { element, read } = textControl({ name: "answer", label, kind: "text", required: true }, "");
  return inlineForm(element, confirm, () => submit(read()));
}

/**
 * The masthead's list of tables, and its light.
 * @param {HTMLElement} holder
 * @param {Desk} desk
 */
export function drawTablePicker(holder, { table, token, connection }) {
  const light = el("span", { class: "enfilade-light light", role: "status" });
  const picker = el("select", { "aria-label": "Table", onchange: () => location.assign(addressOf({ table: picker.value })) });
  const range = el("a", { class: "to-range", href: `/${addressOf({ table })}`, hidden: true }, "Open the range");
  /** @type {Listed[]|null} */
  let tables = null;

  function draw() {
    const { state } = connection.status;
    const listed = (/** @type {string} */ name) => tables?.find((one) => one.table === name);
    const title = (/** @type {string} */ name) => titleOf(listed(name) ?? { table: name });
    const { hosted, kept } = listed(table) ?? {};
    const live = !tables || hosted || kept;
    const names = [...new Set([table, ...(tables ?? []).map((one) => one.table), ...pairedTables()])];
    names.sort((one, other) => title(one).localeCompare(title(other), undefined, { numeric: true }));
    range.hidden = !kept;
    document.title = `${title(table)} · The desk · Enfilade`;
    patch(picker, names.map((name) => el("option", { "data-key": name, value: name, defaultSelected: name === table }, title(name))));
    patch(light, LIGHTS[state] ?? (live ? "Live" : "Live, but no tabletop is open"));
    light.dataset.state = state;
  }

  async function look() {
    draw();
    // If this fails, the connection is about to say why.
    if (connection.joined && !document.hidden) tables = await listTables(token).catch(() => tables);
    draw();
  }

  connection.on("status", look);
  setInterval(look, LOOK_AGAIN_MS);
  look();
  fill(holder, light, picker, range, signOutButton());
}
