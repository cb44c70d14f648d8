import { invalid } from "../../core/refused.js";
import { reporting } from "../../ui/asking.js";
import { alertLine, fold } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { loadSettings, saveSettings } from "../settings.js";
import { hint } from "./parts.js";

/** @import { Field } from "../../core/types.js" */

const NONE = "none";
const CHOICES = [...["1", "2", "3"].map((value) => ({ value, label: `Bar ${value}` })), { value: NONE, label: "No bar" }];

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
    const { bars: stored } = await loadSettings(game);
    const hp = chosen.hp === saved.hp ? stored.hp : Number(chosen.hp) || null;
    const ammo = chosen.ammo === saved.ammo ? stored.ammo : Number(chosen.ammo) || null;
    if (hp && hp === ammo) throw invalid(`Bar ${hp} cannot show both. Pick another for one of them.`);
    await saveSettings(game, { bars: { hp, ammo } });
    saved = chosen;
  }

  const note = hint("A token that is already set up keeps its bars until you save it again.");
  return Object.assign(fold("Token bars", form.element, alert, note), { open: true, id: "bars" });
}
