// The table as a whole: its side, log, theme, settings and round counter.

import { Refused } from "../../core/refused.js";
import { areYouSure, prompt } from "../../ui/modal.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";
import { theme } from "../storage.js";
import { unapplied } from "../view/log.js";
import { part } from "../view/parts.js";
import { applyAll } from "./sheet-actions.js";

/** @import {Press} from "../input.js" */

/** @param {Press} press */
export function switchSide({ range, view, data }) {
  if ((data.side === "gm") !== view.user.gm) return range.open(view.table, view.user.gm ? { asPlayer: 0 } : {});
}

/** A click of any kind clears the notice; this one does nothing else. */
export function dismiss() {}

/** @param {Press} press */
export function dismissRestored({ range, view }) {
  view.choices.restored = false;
  range.changed();
}

/** @param {Press} press */
export function showCard({ data }) {
  showPost(`article[data-card="${data.card}"]`);
}

/** A volley is shown whole, not by its last shot. */
export function showLatest() {
  showPost("article");
}

/** @param {string} selector */
function showPost(selector) {
  /** @type {HTMLElement | null} */
  const post = part("log").querySelector(selector);
  post?.closest("details")?.setAttribute("open", "");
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

/** Damage that waits would miss the phase's rolls, so it is applied first. @param {Press} press */
export function endPhase(press) {
  const { range, view, data } = press;
  const held = view.cards.filter(({ status }) => status === "waiting").length;
  if (held > 0) throw new Refused("conflict", `${held === 1 ? "An attack of this phase waits" : `${held} attacks of this phase wait`} for you. Approve or decline first.`);
  const end = () => range.send({ type: "end_turn", turn: view.combat, ends: data.ends });
  const { length } = unapplied(view);
  if (length === 0) return end();
  const waits = `${length === 1 ? "One attack has" : `${length} attacks have`} damage that is not yet applied. It counts in this phase's rolls.`;
  return areYouSure("Apply the damage first?", waits, "Apply and end", async () => {
    const now = range.requireView();
    if (unapplied(now).length > 0) await applyAll({ ...press, view: now });
    await end();
  });
}

/** @param {Press} press */
export function endCombat({ range, view }) {
  return range.send({ type: "end_turn", turn: view.combat, ends: "combat" });
}
