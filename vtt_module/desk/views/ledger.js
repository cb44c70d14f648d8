// The ammunition ledger: every round spent, loaded and given back, and every change made by hand.
import { el, fill } from "../../ui/dom.js";
import { accountsOf } from "../accounts.js";
import { backlog } from "../backlog.js";
import { cell, counted, note, panel, table, when } from "../parts.js";

/** @import {Account, Line} from "../accounts.js" */
/** @import {Desk, Move, Span, View} from "../types.js" */

/**
 * @param {Desk} desk
 * @returns {View}
 */
export function ledgerView(desk) {
  const list = el("div", { class: "accounts" });
  /** @type {Set<string>} */
  const opened = new Set();

  const { element: footer, refresh } = backlog(desk, "ledger", (/** @type {(Span & {moves: Move[]})[]} */ stretches) => {
    const accounts = accountsOf(stretches.flatMap(({ moves }) => moves));
    const focused = list.querySelector(":focus")?.closest("details")?.dataset.key;
    const drawn = accounts.map((account) => accountView(account, opened));
    fill(list, drawn.length ? drawn : note("No ammunition has been spent yet."));
    drawn.find(({ dataset }) => dataset.key === focused)?.querySelector("summary")?.focus({ preventScroll: true });
  });
  const about = note("Each shot records the count that it found on the sheet. If that is not what the line before left, somebody changed it by hand.");
  return { element: panel("Ammunition", about, list, footer), refresh };
}

/**
 * @param {Account} account
 * @param {Set<string>} opened
 */
function accountView({ key, shooter, store, lines }, opened) {
  const edits = lines.filter(({ expected }) => expected !== null).length;
  const left = lines[lines.length - 1].after;
  const body = el("div");
  const draw = () => fill(body, table(["No.", "When", "What", "Before", "Change", "After"], lines.flatMap(rows).reverse()));
  const details = el("details", { class: "account", open: opened.has(key), dataset: { key } },
    el("summary", null,
      el("span", { class: "account-name" }, el("b", null, shooter), " · ", store),
      edits > 0 && el("span", { class: "tag warning" }, `${counted(edits, "change")} by hand`),
      left !== null && el("span", { class: "account-left" }, el("b", null, left), " left")),
    body,
  );
  if (details.open) draw();
  details.addEventListener("toggle", () => {
    if (!details.open) opened.delete(key);
    else if (opened.add(key) && !body.hasChildNodes()) draw();
  });
  return details;
}

/** @param {Line} line */
function rows({ move, before, after, expected }) {
  const change = before === null || after === null ? move.effect.value : after - before;
  const what = move.kind === "undone" ? `Undo: ${move.action}` : move.kind === "amended" ? `Amend: ${move.action}` : move.action;
  const row = el("tr", null, cell(move.seq), cell(when(move.at)), cell(what), cell(before ?? "?"), cell(signed(change)), cell(after ?? "?"));
  if (expected === null || before === null) return [row];
  const edit = [cell(), cell(), cell("Changed by hand"), cell(expected), cell(signed(before - expected)), cell(before)];
  return [el("tr", { class: "by-hand" }, edit), row];
}

/** @param {number} change */
function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}
