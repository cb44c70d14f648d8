import { say } from "../core/words.js";
import { button, el, fill } from "./dom.js";

/**
 * Text to take elsewhere, with a button that copies it.
 * @param {string} label
 * @param {string} value
 */
export function copyBox(label, value, verb = say("ENFILADE.ui.copy.button")) {
  const box = el("input", { type: "text", readOnly: true, value, "aria-label": label, onfocus: () => box.select() });
  const status = el("span", { class: "enfilade-help" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      fill(status, say("ENFILADE.ui.copy.copied"));
    } catch {
      // A plain http page has no clipboard.
      box.focus();
      fill(status, say("ENFILADE.ui.copy.selected"));
    }
  }

  return el("div", { class: "copy-box" }, box, button(verb, copy), status);
}
