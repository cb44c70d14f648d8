// The list of the page's tokens, and the record sheet and editor of the one that is picked.

import { askOrThrow, reporting } from "../../ui/asking.js";
import { alertLine, el, fill, note, panel, patch } from "../../ui/dom.js";
import { tokenEditor } from "./editor.js";
import { askVia, request } from "./game-tab.js";
import { recordSection } from "./record.js";

/** @import { Description } from "../../core/types.js" */
/** @import { Selected } from "../tab.js" */
/** @import { Listed } from "../tokens/set-up.js" */

const ROWS = 7;
const RELIST_MS = 2000;

/** @param {number} tab @param {string} game */
export async function tokenSection(tab, game) {
  /** @type {Description} */
  const { rulesets } = await askOrThrow(askVia(tab), { do: "describe" });
  const picker = el("select", { size: ROWS, "aria-label": "Token", onchange: () => reporting(alert, open) });
  const alert = alertLine();
  const body = el("div", { class: "token" });
  const record = recordSection(tab, rulesets);
  /** Editors that the GM has typed in, which come back as they were left. @type {Map<string, HTMLElement>} */
  const drafts = new Map();
  /** @type {Listed[]} */
  let tokens = [];
  let listedAt = 0;
  let followed = "";

  const pickedToken = () => tokens.find(({ id }) => id === picker.value);

  async function list() {
    tokens = await request(tab, "tokens");
    listedAt = Date.now();
    const picked = picker.value;
    patch(picker, tokens.map(({ id, label, state }) => el("option", { value: id, "data-key": id }, `${label} — ${state}`)));
    picker.value = picked;
    record.follow(pickedToken());
  }

  /** @param {string} [news] */
  async function open(news) {
    const id = picker.value;
    const heading = id ? [el("h3", null, pickedToken()?.label), record.element] : [];
    record.follow(pickedToken());
    fill(body, heading, drafts.get(id));
    if (!id || drafts.has(id)) return;
    const opened = await request(tab, "open", id);
    if (id !== picker.value) return;
    /** @param {string} [outcome] */
    const reopen = async (outcome) => {
      drafts.delete(id);
      await list();
      if (id === picker.value) await open(outcome);
    };
    const editor = tokenEditor({ tab, game, rulesets, opened, others: tokens.filter((token) => token.id !== id), reopen });
    editor.addEventListener("input", () => drafts.set(id, editor));
    fill(body, heading, news && el("p", { class: "news", role: "status" }, news), editor);
  }

  /** Call it often. @param {Selected} [selected] */
  async function follow(selected) {
    const moved = selected && selected.message !== followed;
    if (moved || Date.now() - listedAt > RELIST_MS) await list();
    if (!moved) return;
    followed = selected.message;
    picker.value = selected.token;
    await reporting(alert, open);
  }

  await list();
  const how = note("Pick one of this page's tokens, or select it on the map and press the macro.");
  return { element: panel("Set up a token", how, picker, alert, body), follow };
}
