// The journal's events, a line each.
import { el } from "../../ui/dom.js";
import { cell, counted, table, when } from "../parts.js";

/** @import {Row} from "../types.js" */

/** @type {Record<Row["kind"], string>} */
export const KINDS = {
  resolved: "Resolved",
  held: "Held",
  declined: "Declined",
  applied: "Damage applied",
  amended: "Amended",
  undone: "Undone",
  restored: "Restored",
  settings: "Settings changed",
  turn_ended: "Turn ended",
};

/**
 * @param {Row[]} rows
 * @param {(card: number) => void} open
 */
export function journalTable(rows, open) {
  return table(["No.", "When", "Who", "What", "Result", "Ammunition"], rows.map((row) => {
    const { seq, card } = row;
    const number = card === null ? seq : el("button", { type: "button", class: "number", "aria-label": `Show the card of event ${seq}` }, seq);
    const struck = row.status === "undone" && row.kind !== "undone";
    return el("tr", { dataset: { key: seq, card: card ?? "", kind: row.kind, struck }, onclick: card === null ? null : () => open(card) },
      cell(number), cell(when(row.at)), cell(row.user), cell(what(row)), cell(result(row)),
      cell(row.left !== null && (row.spent ? `${row.spent} spent, ${row.left} left` : `${row.left} left`)));
  }));
}

/** @param {Row} row */
function what({ kind, shooter, weapon, action, targets, card, notes }) {
  const label = KINDS[kind] ?? kind;
  if (kind !== "resolved" && kind !== "held") {
    const about = card === null ? "" : ` No. ${card}: ${shooter}, ${action}`;
    return [el("span", null, el("i", null, label), about), el("small", null, notes.join(" "))];
  }
  return [
    el("span", null, el("b", null, shooter), ` · ${action}`),
    el("small", null, targets.length ? `${weapon} at ${targets.join(", ")}` : weapon),
  ];
}

/** @param {Row} row */
function result({ kind, status, hits, damage, conditions, jammed, secret, by_hand: byHand }) {
  const first = kind === "resolved" || kind === "held";
  const tags = [
    kind === "held" && (status === "waiting" ? "Waiting" : status === "declined" ? "Declined" : "Approved"),
    jammed && "Jammed",
    byHand && "Hand-rolled",
    first && secret && "Secret",
    first && status === "undone" && "Undone",
  ];
  const score = hits !== null && el("span", null, hits ? `${counted(hits, "hit")}, ${damage} damage` : "No hits");
  const tagged = tags.flatMap((tag) => (tag ? [" ", el("em", { class: "tag" }, tag)] : []));
  return [score, ...tagged, el("small", null, conditions.join(", "))];
}
