import { button, el, note, panel } from "../../ui/dom.js";
import { MACRO } from "../chat/command.js";

export function macroSection() {
  const text = el("input", { type: "text", class: "macro", readOnly: true, value: MACRO, "aria-label": "Macro", onfocus: () => text.select() });
  const copy = button("Copy", async () => {
    text.select();
    copy.textContent = await navigator.clipboard.writeText(MACRO).then(
      () => "Copied",
      () => "Press Ctrl+C",
    );
  });
  const how = note("Paste it into a new macro in Roll20's Collections tab. Tick “Show as Token Action”, and make it visible to all players.");
  return panel("One macro for everyone", el("div", { class: "row" }, text, copy), how);
}
