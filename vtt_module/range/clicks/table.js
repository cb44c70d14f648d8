// The table as a whole: its scene, side, theme and settings.

import { areYouSure, prompt } from "../../ui/modal.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";

/** @import {Press} from "../input.js" */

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

export { toggleTheme } from "../theme.js";
