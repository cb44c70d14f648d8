// The ammunition ledger: every round spent, loaded and given back, and every change made by hand.
import { changedValue } from "../../core/effects.js";
import { el, note, panel, patch } from "../../ui/dom.js";
import { backlog, counted, table, tableRow, when } from "../parts.js";

/** @import {Effect} from "../../core/types.js" */
/** @import {Page, Span} from "../parts.js" */
/** @import {Row} from "./journal.js" */

/** A change to some ammunition. @typedef {Pick<Row, "seq"|"at"|"kind"> & Record<"shooter"|"action"|"account"|"store", string> & {effect: Effect}} Move */

/**
 * @typedef {object} Line
 * @property {Move} move
 * @property {number|null} before Null until the bridge has seen the count.
 * @property {number|null} after
 * @property {number|null} expected What the line above left, if the sheet then said otherwise.
 */

/** @typedef {{key: string, shooter: string, store: string, lines: Line[]}} Account */

/** @type {Partial<Record<Move["kind"], string>>} */
const REVIEWS = { undone: "Undo: ", amended: "Amend: ", restored: "Restore: " };

/**
 * Follows each count of ammunition through the journal, to find where a sheet was changed by hand.
 * @param {Move[]} moves Oldest first.
 * @returns {Account[]}
 */
export function accountsOf(moves) {
  /** @type {Map<string, Account>} */
  const accounts = new Map();
  for (const move of moves) {
    const { account: key, shooter, store, effect } = move;
    const lines = accounts.get(key)?.lines ?? [];
    const left = lines.at(-1)?.after ?? null;
    const before = effect.was ?? left;
    const after = before === null ? null : Number(changedValue(before, effect));
    lines.push({ move, before, after, expected: left === before ? null : left });
    accounts.set(key, { key, shooter, store, lines });
  }
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  return [...accounts.values()].sort((a, b) => byName(a.shooter, b.shooter) || byName(a.store, b.store));
}

/** @type {Page} */
export function ledgerView(desk) {
  const list = el("div", { class: "accounts" });

  /** @type {Account[]} */
  let accounts = [];

  function draw() {
    const opened = new Set([...list.querySelectorAll("details")].filter(({ open }) => open).map(({ dataset }) => dataset.key));
    patch(list, accounts.length ? accounts.map((account) => accountView(account, opened.has(account.key))) : note("No ammunition has been spent yet."));
  }

  const { element: footer, refresh } = backlog(desk, "ledger", (/** @type {(Span & {moves: Move[]})[]} */ stretches) => {
    accounts = accountsOf(stretches.flatMap(({ moves }) => moves));
    draw();
  });
  // An account's lines are drawn only while it is open.
  list.addEventListener("toggle", draw, true);
  const about = note("Each shot records the count that it found on the sheet. If that is not what the line before left, somebody changed it by hand.");
  return { element: panel("Ammunition", about, list, footer), refresh };
}

/**
 * @param {Account} account
 * @param {boolean} open
 */
function accountView({ key, shooter, store, lines }, open) {
  const edits = lines.filter(({ expected }) => expected !== null).length;
  const left = lines[lines.length - 1].after;
  return el("details", { class: "account", open, dataset: { key } },
    el("summary", null,
      el("span", { class: "account-name" }, el("b", null, shooter), " · ", store),
      edits > 0 && el("span", { class: "tag warning" }, `${counted(edits, "change")} by hand`),
      left !== null && el("span", { class: "account-left" }, el("b", null, left), " left")),
    open && table(["No.", "When", "What", "Before", "Change", "After"], lines.flatMap(rows).reverse()),
  );
}

/** @param {Line} line */
function rows({ move, before, after, expected }) {
  const change = before === null || after === null ? move.effect.value : after - before;
  const row = tableRow(null, move.seq, when(move.at), [REVIEWS[move.kind], move.action], before ?? "?", signed(change), after ?? "?");
  if (expected === null || before === null) return [row];
  return [tableRow({ class: "by-hand" }, null, null, "Changed by hand", expected, signed(before - expected), before), row];
}

/** @param {number} change */
function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}
