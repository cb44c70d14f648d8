// The table as a whole: its scene, side, theme, settings and round counter.

import { same } from "../../core/values.js";
import { areYouSure, prompt } from "../../ui/modal.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";
import { shortId, theme } from "../storage.js";

/** @import {Press} from "../input.js" */
/** @import {Combat} from "../scene.js" */

/** @param {Press} press */
export function switchScene({ range, view, data }) {
  if (data.ruleset && data.ruleset !== view.ruleset.name) return range.open(data.ruleset);
}

/** @param {Press} press */
export function switchSide({ range, data }) {
  range.lookAs(data.side === "gm");
}

/** A click of any kind clears the notice; this one does nothing else. */
export function dismiss() {}

/** @param {Press} press */
export function dismissWarnings({ view }) {
  view.scene.warnings.write([]);
}

/** @param {Press} press */
export function openSettings({ range, view }) {
  return prompt({
    title: "Table settings",
    form: settingsForm({ ...view.description, rulesets: [view.ruleset] }),
    confirm: "Save",
    submit: (settings) => changesSettings(settings) && range.send({ do: "settings", settings }),
  });
}

/** @param {Press} press */
export function resetScene({ view }) {
  const warning = "The tokens go back to the ready scene, and the round counter and chat log are cleared. The desk keeps the journal.";
  return areYouSure(`Reset the ${view.ruleset.label} scene?`, warning, "Reset", () => view.scene.reset(view.ruleset));
}

/** Choosing what the system has goes back to following it. */
export function toggleTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  theme.write(theme.read() === other ? "" : other);
}

/** @param {Press} press */
export function startCombat({ view }) {
  view.scene.combat.write({ id: shortId(), number: 1, turn: "player" });
}

/** Each round the players act, and then their foes. @param {Press} press */
export function nextTurn(press) {
  const { combat } = press.view;
  if (!combat) return;
  if (combat.turn === "player") return end(press, "turn", { ...combat, turn: "foe" });
  return end(press, "round", { ...combat, number: combat.number + 1, turn: "player" });
}

/** @param {Press} press */
export function endCombat(press) {
  return end(press, "combat", null);
}

/**
 * The id names the turn, so a double click or a second tab ends it once.
 * @param {Press} press
 * @param {"turn" | "round" | "combat"} ends
 * @param {Combat | null} next
 */
async function end({ range, view }, ends, next) {
  const { scene, combat, tokens } = view;
  const { round } = scene;
  if (!combat || !round) return;
  const id = `${combat.id}:${combat.number}:${combat.turn}:${ends}`;
  await range.send({ id, do: "end_turn", round, ends, combatants: tokens.map((token) => token.id) });
  if (same(scene.combat.read(), combat)) scene.combat.write(next);
}
