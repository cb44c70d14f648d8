// The faces of real dice, typed in queue by queue.
import { same } from "../core/values.js";
import { say } from "../core/words.js";
import { BadField, labelled } from "./controls.js";
import { el } from "./dom.js";

/** @import {Faces, Ruleset} from "../core/types.js" */

/**
 * `read()` gives only the queues that differ from `rolled`, so the others stay the bridge's own.
 * @param {Ruleset["queues"]} queues
 * @param {Faces} [rolled]
 * @returns {{element: HTMLElement, read: () => Faces}}
 */
export function facesForm(queues, rolled = {}) {
  const rows = queues.map((queue) => {
    const before = rolled[queue.name] ?? [];
    const input = el("input", { type: "text", value: before.join(" "), autocomplete: "off", spellcheck: false });
    return { queue, before, input, element: labelled({ ...queue, kind: "text" }, input) };
  });
  const read = () => {
    const typed = rows.map(({ queue, before, input }) => ({ name: queue.name, before, faces: parseFaces(queue.label, input) }));
    return Object.fromEntries(typed.filter(({ before, faces }) => !same(before, faces)).map(({ name, faces }) => [name, faces]));
  };
  return { element: el("div", { class: "enfilade-grid enfilade-faces" }, rows.map((row) => row.element)), read };
}

/**
 * Takes `20 50 00`, `4, 9`, `3+3` and `[6, 4]` alike.
 * @param {string} label
 * @param {HTMLInputElement} input
 */
function parseFaces(label, input) {
  const words = input.value.normalize("NFKC").split(/[\s,;+[\]()]+/).filter(Boolean);
  const bad = words.find((word) => !/^\d{1,6}$/.test(word));
  if (bad) throw new BadField(input, say("ENFILADE.ui.faces.bad", { label, value: bad }));
  return words.map(Number);
}
