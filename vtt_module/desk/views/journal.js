// The journal, newest first, with the chosen event's card beside it.
import { same } from "../../core/values.js";
import { labelled, select } from "../../ui/controls.js";
import { alertLine, button, el, note, panel, patch } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { refresher, table, tableRow, when } from "../parts.js";

/** @import {TableEvent} from "../../core/types.js" */
/** @import {Desk, Page} from "../parts.js" */

/**
 * One event, as a line of the journal.
 * @typedef {object} Row
 * @property {number} seq
 * @property {string} at
 * @property {TableEvent["kind"]} kind
 * @property {string} user
 * @property {number|null} card
 * @property {string} status Of its card, as that now stands.
 * @property {string[]} conditions
 * @property {{title: string, about: string, details: string[], score: string, tags: string[], ammunition: string}} line
 *   Its words, which are the ones that the bridge searches.
 */

const PAGE = 25;
/** The bridge searches a stretch of the journal at a time. After this many, going on is the GM's choice. */
const STRETCHES = 20;
const TYPING_PAUSE_MS = 200;

const KINDS = {
  resolved: "Resolved",
  held: "Held",
  answered: "Answered",
  declined: "Declined",
  applied: "Damage applied",
  amended: "Amended",
  undone: "Undone",
  restored: "Restored",
  settings: "Settings changed",
  turn_ended: "Turn ended",
};
const KEPT_KINDS = { sheets: "Sheets changed", table: "Table changed" };

/** @type {Page} */
export function journalView(desk) {
  const search = el("input", { type: "search", maxLength: 200, placeholder: "A name, a word such as secret, or No. 12" });
  const kinds = Object.entries({ ...KINDS, ...(desk.connection.user && KEPT_KINDS) }).map(([value, label]) => ({ value, label }));
  const kind = select([{ value: "", label: "Everything" }, ...kinds], "");
  const list = el("div", { class: "journal" });
  const alert = alertLine();
  const reader = cardReader(desk, mark);

  /** Where each page turned to so far begins; none on the first page. @type {number[]} */
  let starts = [];
  let next = 0;
  const newer = button("Newer", () => turnPage(starts.slice(0, -1)), { disabled: true });
  const older = button("Older", () => turnPage([...starts, next]), { disabled: true });
  const asked = () => ({ search: search.value.trim() || undefined, kind: kind.value || undefined, before: starts.at(-1) });

  const refresh = refresher(alert, async () => {
    const question = asked();
    const stale = () => !same(question, asked());
    const { rows, after } = await findPage(desk, question, stale);
    if (stale()) return;
    next = after + 1;
    newer.disabled = starts.length === 0;
    older.disabled = after === 0;
    const none = question.search || question.kind ? "Nothing matches." : "Nothing has happened at this table yet.";
    const nothing = after > 0 ? `Nothing matches back to No. ${next}. Press Older to search on.` : none;
    patch(list, rows.length ? journalTable(rows, reader.open) : note(nothing));
    reader.suggest(rows.find(({ card, status }) => card !== null && status !== "waiting")?.card);
    mark();
    await reader.refresh();
  });

  function mark() {
    for (const row of list.querySelectorAll("tr")) row.ariaCurrent = row.dataset.card === String(reader.card()) ? "true" : null;
  }

  /** @param {number[]} to */
  function turn(to) {
    starts = to;
    // Or the buttons beside the new lines would act on a card that is not among them.
    reader.unpick();
    return refresh();
  }

  /** The buttons are at the foot of a page, and the next is read from its top. @param {number[]} to */
  async function turnPage(to) {
    await turn(to);
    filters.scrollIntoView({ block: "nearest" });
  }

  /** @type {ReturnType<typeof setTimeout>|undefined} */
  let typing;
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => turn([]), TYPING_PAUSE_MS);
  });
  kind.addEventListener("input", () => turn([]));

  const filters = el("div", { class: "filters", role: "search" },
    labelled({ name: "search", label: "Search", kind: "text" }, search), labelled({ name: "kind", label: "Show", kind: "choice" }, kind));
  const element = el("div", { class: "split" },
    panel("Journal", filters, alert, list, guardPresses(el("footer", { class: "toolbar" }, newer, older))), reader.element);
  return { element, refresh };
}

/**
 * @param {Desk} desk
 * @param {{search?: string, kind?: string, before?: number}} question
 * @param {() => boolean} stale
 * @returns {Promise<{rows: Row[], after: number}>} `after` is the latest event not yet looked at.
 */
async function findPage({ connection }, question, stale) {
  let { rows, after } = await connection.send({ type: "journal", ...question, limit: PAGE });
  for (let stretch = 1; stretch < STRETCHES && rows.length < PAGE && after > 0 && !stale(); stretch += 1) {
    const more = await connection.send({ type: "journal", ...question, before: after + 1, limit: PAGE - rows.length });
    rows = [...rows, ...more.rows];
    after = more.after;
  }
  return { rows, after };
}

/**
 * Shows the card that the GM picked from these lines; until then, the latest.
 * @param {Desk} desk
 * @param {() => void} onOpen
 */
function cardReader(desk, onOpen) {
  const post = el("article", null, note("Pick a line of the journal to see its card."));
  const alert = alertLine();
  const element = el("aside", { class: "reader", "aria-label": "Card" }, alert, post);
  /** @type {number|null} */
  let wanted = null;
  let picked = false;

  const refresh = refresher(alert, async () => {
    if (wanted !== null) desk.drawCard(post, await desk.connection.send({ type: "card", event: wanted }));
  });

  return {
    element,
    refresh,
    card: () => wanted,
    unpick() {
      picked = false;
    },
    /** @param {number|null} [card] */
    suggest(card) {
      // A card never gives way to another while the GM is reaching for its buttons.
      if (!picked && card != null && (wanted === null || !element.matches(":hover, :focus-within"))) wanted = card;
    },
    /** @param {number} card */
    async open(card) {
      [wanted, picked] = [card, true];
      onOpen();
      await refresh();
      element.scrollIntoView({ block: "nearest" });
    },
  };
}

/**
 * @param {Row[]} rows
 * @param {(card: number) => void} open
 */
function journalTable(rows, open) {
  return table(["No.", "When", "Who", "What", "Result", "Ammunition"], rows.map((row) => {
    const { seq, card, kind, line: { title, about, details, score, tags, ammunition } } = row;
    const number = card === null ? seq : el("button", { type: "button", class: "number", "aria-label": `Show the card of No. ${seq}` }, seq);
    const struck = row.status === "undone" && kind !== "undone";
    const what = [el("span", null, el(kind === "resolved" || kind === "held" ? "b" : "i", null, title), " ", about), ...details.map((detail) => el("small", null, detail))];
    const result = [el("span", null, score), ...tags.flatMap((tag) => [" ", el("em", { class: "tag" }, tag)]), el("small", null, row.conditions.join(", "))];
    return tableRow({ dataset: { key: seq, card: card ?? "", kind, struck }, onclick: card === null ? null : () => open(card) },
      number, when(row.at), row.user, what, result, ammunition);
  }));
}
