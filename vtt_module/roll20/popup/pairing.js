import { pair, socketUrl } from "../../core/pairing.js";
import { reporting } from "../../ui/asking.js";
import { alertLine, el } from "../../ui/dom.js";
import { bridgeAddress, saveSettings, tableOf } from "../settings.js";
import { hint, section } from "./parts.js";

/** @param {string} game */
export function pairingSection(game) {
  const asTyped = { autocomplete: "off", spellcheck: false };
  const code = el("input", { type: "text", required: true, autofocus: true, placeholder: "XXXX-XXXX", ...asTyped });
  const alert = alertLine();

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    void reporting(alert, async () => {
      const token = await pair({ url: socketUrl(bridgeAddress()), code: code.value, table: tableOf(game) });
      await saveSettings(game, { token });
    });
  }

  const command = el("code", null, "enfilade pair");
  const how = hint(`The bridge at ${bridgeAddress()} prints a code when it starts. For another, run `, command, ".");
  const send = el("button", { class: "enfilade-button", "data-look": "primary" }, "Pair");
  const form = el("form", { class: "row", onsubmit: submit }, el("label", null, "Pairing code", code), send);
  return section("Pair with the bridge", how, form, alert);
}
