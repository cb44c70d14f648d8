// The journal, newest first, with the chosen event's card beside it.
import { labelled, select } from "../../ui/controls.js";
import { alertLine, button, el, patch } from "../../ui/dom.js";
import { note, refresher, panel } from "../parts.js";
import { journalTable, KINDS } from "./journal-rows.js";

/** @import {Desk, Row, Page} from "../types.js" */

const PAGE = 25;
/** The bridge searches a stretch of the journal at a time. After this many, going on is the GM's choice. */
const STRETCHES = 20;
const TYPING_PAUSE_MS = 200;

/** @type {Page} */
export function journalView(desk) {
  const search = el("input", { type: "search", maxLength: 200, placeholder: "A player, token, weapon or fire mode" });
  const kinds = Object.entries(KINDS).map(([value, label]) => ({ value, label }));
  const kind = select([{ value: "", label: "Everything" }, ...kinds], "");
  const list = el("div", { class: "journal" });
  const alert = alertLine();
  const reader = cardReader(desk, mark);

  /** Where each page turned to so far begins; none on the first page. @type {number[]} */
  let starts = [];
  let next = 0;
  const newer = button("Newer", () => turn(starts.slice(0, -1)), { disabled: true });
  const older = button("Older", () => turn([...starts, next]), { disabled: true });
  const asked = () => ({ search: search.value.trim() || undefined, kind: kind.value || undefined, before: starts.at(-1) });

  const refreshList = refresher(alert, async () => {
    const question = asked();
    const stale = () => JSON.stringify(question) !== JSON.stringify(asked());
    const { rows, after } = await findPage(desk, question, stale);
    if (stale()) return;
    next = after + 1;
    newer.disabled = starts.length === 0;
    older.disabled = after === 0;
    patch(list, rows.length ? journalTable(rows, reader.open) : note(nothing(question, after)));
    reader.suggest(rows.find(({ card, status }) => card !== null && status !== "waiting")?.card);
    mark();
  });

  function mark() {
    for (const row of list.querySelectorAll("tr")) row.ariaCurrent = row.dataset.card === String(reader.card()) ? "true" : null;
  }

  /** @param {number[]} to */
  function turn(to) {
    starts = to;
    return refreshList();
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
    panel("Journal", filters, alert, list, el("footer", { class: "toolbar" }, newer, older)), reader.element);

  async function refresh() {
    await refreshList();
    await reader.refresh();
  }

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
 * @param {{search?: string, kind?: string}} question
 * @param {number} after
 */
function nothing({ search, kind }, after) {
  if (after > 0) return `Nothing matches back to event ${after + 1}. Press Older to search on.`;
  return search || kind ? "Nothing matches." : "Nothing has happened at this table yet.";
}

/**
 * Shows the card that the GM picked; until then, the latest.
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
