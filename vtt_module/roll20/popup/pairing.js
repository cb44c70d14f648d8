import { pair, socketUrl } from "../../core/pairing.js";
import { alertLine, el } from "../../ui/dom.js";
import { bridgeAddress, saveSettings, tableOf } from "../settings.js";
import { attempt, hint, section } from "./parts.js";

/** @param {string} game */
export function pairingSection(game) {
  const code = el("input", {
    type: "text",
    required: true,
    autofocus: true,
    autocomplete: "off",
    spellcheck: false,
    placeholder: "XXXX-XXXX",
  });
  const alert = alertLine();

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    void attempt(alert, async () => {
      const token = await pair({ url: socketUrl(bridgeAddress()), code: code.value, table: tableOf(game) });
      await saveSettings(game, { token });
    });
  }

  return section(
    "Pair with the bridge",
    hint(
      `The bridge at ${bridgeAddress()} prints a code when it starts. For another, run `,
      el("code", null, "enfilade pair"),
      ".",
    ),
    el(
      "form",
      { class: "row", onsubmit: submit },
      el("label", null, "Pairing code", code),
      el("button", { class: "enfilade-button", "data-look": "primary" }, "Pair"),
    ),
    alert,
  );
}
