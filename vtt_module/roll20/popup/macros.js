import { button, el, fill, fold, note, panel } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { askable, macrosFor } from "../chat/macros.js";

/** @import { Field, Named, Ruleset } from "../../core/types.js" */
/** @import { Macro } from "../chat/macros.js" */

const MOST_TARGETS = 8;

/**
 * @param {Ruleset} ruleset
 * @param {Named[]} weapons
 */
export function macrosSection(ruleset, weapons) {
  const optional = askable(ruleset).filter(({ required }) => !required);
  const prompts = optional.map(({ name, label }) => ({ value: name, label }));
  const usual = optional.filter(({ advanced }) => !advanced).map(({ name }) => name);
  const counts = Array.from({ length: MOST_TARGETS + 1 }, (_, n) => ({ value: String(n), label: String(n || "None") }));
  /** @type {Field[]} */
  const fields = [
    { name: "asked", label: "Ask about", kind: "choices", required: false, default: [], choices: prompts,
      help: "The rest take their defaults." },
    { name: "targets", label: "Targets to pick", kind: "choice", required: true, choices: counts,
      help: "For fewer, pick one of them again." },
    { name: "secret", label: "Secret, for the GM's own tokens", kind: "flag", required: false, default: false },
  ];
  const form = fieldsForm(fields, { asked: usual, targets: "1" }, { onChange: write });
  const list = el("ul", { class: "macros" });

  function write() {
    const { asked = [], targets, secret = false } = form.read();
    fill(list, macrosFor(ruleset, weapons, { asked, targets: Number(targets), secret }).map(macroItem));
  }

  write();
  const how = note(
    "Paste each into a macro in Roll20's Collections tab, or an ability on the character. Select the token to use it.",
  );
  return panel("Macros", how, fold("Prompts and targets", form.element), list);
}

/** @param {Macro} macro */
function macroItem({ name, text, gm }) {
  const area = el("textarea", {
    readOnly: true,
    rows: text.length > 120 ? 3 : 2,
    spellcheck: false,
    value: text,
    "aria-label": name,
    onfocus: () => area.select(),
  });
  const copy = button("Copy", async () => {
    area.select();
    copy.textContent = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
  });
  return el("li", null, el("div", { class: "row" }, el("strong", null, name, gm && " (GM)"), copy), area);
}
