import { pair, socketUrl } from "../../core/pairing.js";
import { reporting } from "../../ui/asking.js";
import { alertLine, el, fold, note, panel } from "../../ui/dom.js";
import { changes, fieldsForm } from "../../ui/fields.js";
import { bridgeAddress, loadSettings, saveSettings, tableOf } from "../settings.js";
import { refuseOneBarForBoth } from "../tokens/bars.js";

/** @import { Field } from "../../core/types.js" */

const NONE = "none";
const CHOICES = [...["1", "2", "3", "4"].map((value) => ({ value, label: `Bar ${value}` })), { value: NONE, label: "No bar" }];

/** @type {Field[]} */
const FIELDS = [
  { name: "hp", label: "Hit points bar", kind: "choice", required: true, choices: CHOICES },
  { name: "ammo", label: "Ammunition bar", kind: "choice", required: true, choices: CHOICES },
];

/** @param {string} game */
export async function barsSection(game) {
  const { bars } = await loadSettings(game);
  const alert = alertLine();
  /** @type {Record<string, string>} */
  let saved = { hp: String(bars.hp ?? NONE), ammo: String(bars.ammo ?? NONE) };
  const form = fieldsForm(FIELDS, saved, { onChange: () => reporting(alert, save) });

  /** Saves only what was changed here, since another window may have changed the rest. */
  async function save() {
    const chosen = form.read();
    const edited = Object.entries(changes(saved, chosen)).map(([count, bar]) => [count, Number(bar) || null]);
    const { hp, ammo } = { ...(await loadSettings(game)).bars, ...Object.fromEntries(edited) };
    refuseOneBarForBoth({ hp, ammo });
    await saveSettings(game, { bars: { hp, ammo } });
    saved = chosen;
  }

  const caveat = note("A token that is being set up starts with these, if they are free. One that is not set up takes its damage on this hit points bar.");
  return Object.assign(fold("The game's usual bars", form.element, alert, caveat), { open: true, id: "bars" });
}

/** @param {string} game */
export function pairingSection(game) {
  const asTyped = { autocomplete: "off", spellcheck: false };
  const code = el("input", { type: "text", required: true, autofocus: true, placeholder: "XXXX-XXXX", ...asTyped });
  const alert = alertLine();

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    void reporting(alert, async () => {
      const { token } = await pair({ url: socketUrl(bridgeAddress()), code: code.value, table: tableOf(game), name: `Roll20 game ${game}`, hosting: true });
      await saveSettings(game, { token });
    });
  }

  const how = note("The code is on ", el("a", { href: `${bridgeAddress()}/connect#to=roll20`, target: "_blank" }, "the bridge’s Connect page"), ".");
  const send = el("button", { class: "enfilade-button", "data-look": "primary" }, "Pair");
  const form = el("form", { class: "row", onsubmit: submit }, el("label", null, "Pairing code", code), send);
  return panel("Pair with the bridge", how, form, alert);
}
