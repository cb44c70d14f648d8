// The fire modes side by side, each with its odds.
import { say } from "../core/words.js";
import { domId, el, fill } from "./dom.js";
import { mean, percent } from "./odds.js";

/** @import {ModeOdds, Ruleset} from "../core/types.js" */
/** @import {DrawControl} from "./controls.js" */
/** @import {OddsResult} from "./odds.js" */

/** @param {Ruleset} ruleset */
export function modeField(ruleset) {
  return ruleset.fields.options.find(({ name, kind }) => name === "mode" && kind === "choice");
}

/** A mode that would be refused can still be picked, so that the player can read why. @type {DrawControl<unknown, {show: (result: OddsResult) => void}>} */
export function modePicker(field, value) {
  const choices = field.choices ?? [];
  const chosen = choices.some((choice) => choice.value === value) ? value : (field.default ?? choices[0]?.value);
  const name = domId();
  const tiles = choices.map(({ value: mode, label }) => {
    const summary = el("span", { id: domId(), class: "enfilade-mode-odds" });
    const input = el("input", { type: "radio", name, value: mode, checked: mode === chosen, "aria-label": label, "aria-describedby": summary.id });
    return { input, summary, element: el("label", { class: "enfilade-mode", dataset: { mode } }, input, el("b", null, label), summary) };
  });
  const props = { class: "enfilade-modes", role: "radiogroup", "aria-label": field.label, dataset: { field: field.name } };
  return {
    element: el("div", props, tiles.map((tile) => tile.element)),
    read: () => tiles.find(({ input }) => input.checked)?.input.value,
    show(result) {
      for (const { input, summary, element } of tiles) {
        const entry = "odds" in result ? result.odds.modes.find(({ mode }) => mode === input.value) : undefined;
        element.toggleAttribute("data-refused", Boolean(entry?.error));
        element.title = entry?.error?.message ?? "";
        fill(summary, entry && lines(entry).map((line) => el("span", null, line, " ")));
      }
    },
  };
}

/** @param {ModeOdds["modes"][number]} entry */
function lines({ odds, error }) {
  if (!odds) return [error?.message ?? ""];
  return [
    say("ENFILADE.ui.mode.hit", { chance: percent(odds.hit) }),
    say("ENFILADE.ui.mode.damage", { damage: mean(odds.damage) }),
    say(mean(odds.rounds) === "1" ? "ENFILADE.ui.mode.round" : "ENFILADE.ui.mode.rounds", { rounds: mean(odds.rounds) }),
  ];
}
