// Saving the journal as a file.
import { reporting } from "../../ui/asking.js";
import { alertLine, button, el, fill } from "../../ui/dom.js";
import { fetchWithToken } from "../http.js";
import { note, panel } from "../parts.js";

/** @import {Desk, View} from "../types.js" */

const FORMATS = [
  { format: "csv", label: "CSV", ending: "csv" },
  { format: "jsonl", label: "JSON Lines", ending: "jsonl" },
  { format: "markdown", label: "Markdown", ending: "md" },
];
const DOWNLOAD_STARTED_MS = 60_000;

/**
 * @param {Desk} desk
 * @returns {View}
 */
export function exportView({ table, token }) {
  const alert = alertLine();
  const status = el("span", { role: "status" });

  /** @param {(typeof FORMATS)[number]} choice */
  async function download({ format, ending }) {
    fill(status, "Fetching…");
    const file = await fetchWithToken(`/desk/export?${new URLSearchParams({ table, format })}`, token).finally(() => fill(status));
    const href = URL.createObjectURL(file);
    el("a", { href, download: `enfilade-${table}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTED_MS);
  }

  const buttons = FORMATS.map((choice) => button(choice.label, () => reporting(alert, () => download(choice))));
  const element = panel("Export",
    note("This table’s whole journal, secret attacks and hidden numbers included."),
    el("div", { class: "toolbar" }, buttons, status, alert));
  return { element };
}
