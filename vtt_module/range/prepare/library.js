// The bridge's library of characters and weapons, which all its tables share, and the controls that a form has for it.

import { newId } from "../../core/values.js";
import { reporting } from "../../ui/asking.js";
import { labelled, select } from "../../ui/controls.js";
import { alertLine, button, el, fill } from "../../ui/dom.js";

/** @import {Weapon} from "../../core/types.js" */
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
 * @param {string} label
 * @param {() => Promise<string>} save Gives the name that it was saved under.
 */
export function saveButton(label, save) {
  const alert = alertLine();
  const status = el("span", { class: "enfilade-help", role: "status" });
  const onclick = () => {
    fill(status);
    return reporting(alert, async () => fill(status, `${await save()} is in the library.`));
  };
  return el("div", { class: "listed-actions" }, button(label, onclick), status, alert);
}

/** @type {(entries: Entry[], add: (weapon: Weapon) => void) => HTMLElement} */
export function weaponPicker(entries, add) {
  const picker = entryPicker(entries, "weapon", "Add a weapon from the library", "Choose…", (entry) => {
    if (entry) add({ ...entry.value, id: newId() });
    picker.input.value = "";
  });
  return picker.element;
}
