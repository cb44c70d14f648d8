// The GM's button in the combat tracker, for games whose rounds have phases.

import { attempt } from "../../core/values.js";
import { el } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { session } from "../session.js";
import { sheetSummary } from "../sheets/index.js";
import { text, warnOnFailure } from "../text.js";
import { endPhase } from "../turns.js";

/** @param {Combat.Implementation} combat */
function hasPhases({ started, combatants }) {
  const phased = session.host?.description?.rulesets.filter(({ phases }) => phases).map(({ name }) => name) ?? [];
  return started && combatants.some(({ token }) => phased.includes(attempt(() => token && sheetSummary(token))?.ruleset ?? ""));
}

export function addPhaseButton() {
  /** The sidebar's tracker, and any that has been popped out. @type {Map<HTMLElement, {viewed: Combat.Implementation|null}>} */
  const trackers = new Map();

  function draw() {
    for (const [html, { viewed }] of trackers) {
      html.querySelector(".enfilade-phase")?.remove();
      if (!viewed || !hasPhases(viewed)) continue;
      const onclick = () => warnOnFailure(() => endPhase(viewed));
      html.append(guardPresses(el("button", { type: "button", class: "enfilade-phase", onclick }, text("Phase.End"))));
    }
  }

  Hooks.on("renderCombatTracker", (tracker, html) => {
    trackers.set(html, tracker);
    draw();
  });
  session.on("description", draw);
}
