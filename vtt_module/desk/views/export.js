import { reporting } from "../../ui/asking.js";
import { alertLine, button, el, fill, note, panel } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { download, fetchWithToken } from "../../ui/files.js";

/** @import {Page} from "../parts.js" */

const FORMATS = [
  { format: "csv", label: "CSV", ending: "csv" },
  { format: "jsonl", label: "JSON Lines", ending: "jsonl" },
  { format: "markdown", label: "Markdown", ending: "md" },
];

/** @type {Page} */
export function exportView({ table, token }) {
  const alert = alertLine();
  const status = el("span", { role: "status" });
  const buttons = FORMATS.map(({ format, label, ending }) => button(label, async () => {
    fill(status, "Fetching…");
    const url = `/desk/export?${new URLSearchParams({ table, format })}`;
    await reporting(alert, async () => download(`enfilade-${table}.${ending}`, await fetchWithToken(url, token)));
    fill(status);
  }));
  const about = note("This table’s whole journal, secret attacks and hidden numbers included.");
  return { element: panel("Export", about, guardPresses(el("div", { class: "toolbar" }, buttons, status, alert))) };
}
