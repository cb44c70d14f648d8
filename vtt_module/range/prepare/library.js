// The bridge's library of characters and weapons, which all its tables share, and the controls that a form has for it.

import { newId } from "../../core/values.js";
import { reporting } from "../../ui/asking.js";
import { labelled, select } from "../../ui/controls.js";
import { alertLine, button, el, fill } from "../../ui/dom.js";
import { inSheet } from "./refusals.js";

/** @import {Weapon} from "../../core/types.js" */
/** @import {Press} from "../input.js" */
/** @import {Range} from "../range.js" */
/** @typedef {{entry: number | string, kind: "character" | "weapon", name: string, value: any, builtin?: boolean}} Entry */

/** @type {(range: Range, ruleset: string) => Promise<Entry[]>} */
export const loadEntries = async (range, ruleset) => (await range.send({ type: "library", ruleset })).entries;

/**
 * @param {Entry[]} entries
 * @param {Entry["kind"]} kind
 * @param {string} label
 * @param {string} none What choosing nothing is called.
 * @param {(entry: Entry | undefined) => void} chosen
 */
export function entryPicker(entries, kind, label, none, chosen) {
  const choices = entries.filter((entry) => entry.kind === kind).map(({ entry, name }) => ({ value: String(entry), label: name }));
  const input = select([{ value: "", label: none }, ...choices], "");
  input.addEventListener("change", () => chosen(entries.find(({ entry }) => String(entry) === input.value)));
  return { input, element: labelled({ name: `library-${kind}`, label, kind: "choice" }, input) };
}

/**
 * Goes at the end of the form that it saves.
 * @param {Pick<Press, "range" | "view">} press
 * @param {Entry["kind"]} kind
 * @param {() => {name: string}} read
 */
export function saveButton({ range, view }, kind, read) {
  const alert = alertLine();
  const status = el("span", { class: "enfilade-help", role: "status" });
  const onclick = () => reporting(alert, save, element.parentElement ?? undefined);
  /** @type {HTMLElement} */
  const element = el("div", { class: "listed-actions" }, button(`Save ${kind} to library`, onclick), status, alert);

  async function save() {
    fill(status);
    const value = read();
    await range.send({ type: "put_entry", kind, ruleset: view.ruleset.name, value }).catch(inSheet(/^value/));
    fill(status, `${value.name} is in the library.`);
  }

  return element;
}

/** @type {(entries: Entry[], add: (weapon: Weapon) => void) => HTMLElement} */
export function weaponPicker(entries, add) {
  const picker = entryPicker(entries, "weapon", "Add a weapon from the library", "Choose…", (entry) => {
    if (entry) add({ ...entry.value, id: newId() });
    picker.input.value = "";
  });
  return picker.element;
}
