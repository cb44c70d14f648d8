// The ammunition ledger: every round spent, loaded and given back, and every change made by hand.
import { el, patch } from "../../ui/dom.js";
import { accountsOf } from "../accounts.js";
import { backlog } from "../backlog.js";
import { cell, counted, note, panel, table, when } from "../parts.js";

/** @import {Account, Line} from "../accounts.js" */
/** @import {Move, Span, Page} from "../types.js" */

/** @type {Partial<Record<Move["kind"], string>>} */
const REVIEWS = { undone: "Undo: ", amended: "Amend: ", restored: "Restore: " };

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
  const row = el("tr", null, cell(move.seq), cell(when(move.at)), cell(REVIEWS[move.kind], move.action),
    cell(before ?? "?"), cell(signed(change)), cell(after ?? "?"));
  if (expected === null || before === null) return [row];
  const edit = [cell(), cell(), cell("Changed by hand"), cell(expected), cell(signed(before - expected)), cell(before)];
  return [el("tr", { class: "by-hand" }, edit), row];
}

/** @param {number} change */
function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}
