// The table as a whole: its side, log, theme, settings and round counter.

import { prompt } from "../../ui/modal.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";
import { theme } from "../storage.js";
import { part } from "../view/parts.js";

/** @import {Press} from "../input.js" */

/** @param {Press} press */
export function switchSide({ range, view, data }) {
  if ((data.side === "gm") !== view.user.gm) return range.open(view.table, view.user.gm ? { asPlayer: 0 } : {});
}

/** A click of any kind clears the notice; this one does nothing else. */
export function dismiss() {}

/** @param {Press} press */
export function showCard({ data }) {
  /** @type {HTMLElement | null} */
  const post = part("log").querySelector(`article[data-card="${data.card}"]`);
  post?.scrollIntoView({ block: "start" });
  post?.focus({ preventScroll: true });
}

/** @param {Press} press */
export function showEarlier({ range }) {
  return range.session?.loadEarlier();
}

/** @param {Press} press */
export function openSettings({ range, view }) {
  return prompt({
    title: "Table settings",
    form: settingsForm({ ...view.description, rulesets: [view.ruleset] }),
    confirm: "Save",
    submit: (settings) => changesSettings(settings) && range.send({ type: "settings", settings }),
  });
}

/** Choosing what the system has goes back to following it. */
export function toggleTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  theme.write(theme.read() === other ? "" : other);
}

/** @param {Press} press */
export function startCombat({ range }) {
  return range.send({ type: "start_combat" });
}

/** It names the turn, so a double click or a second GM ends it once. @param {Press} press */
export function nextTurn({ range, view }) {
  return range.send({ type: "end_turn", turn: view.combat });
}

/** @param {Press} press */
export function endCombat({ range, view }) {
  return range.send({ type: "end_turn", turn: view.combat, ends: "combat" });
}
