// Foundry's own controls that fire a gun or end a turn count a double click once. The guard is on the control and not in
// the API, so a macro that fires twice on purpose still does.

import { guardPresses } from "../../ui/double-press.js";
import { hasSheets } from "../sheets/index.js";
import { MODULE } from "../stored.js";

export function guardFoundrysControls() {
  Hooks.on("renderHotbar", (_hotbar, html) => {
    for (const slot of html.querySelectorAll("li")) {
      const macro = game.macros.get(game.user.hotbar[Number(slot.dataset.slot)] ?? "");
      if (macro?.command.includes(MODULE)) guardPresses(slot, "li");
    }
  });
  Hooks.on("renderCombatTracker", (_tracker, html) => {
    if (!game.combats.some(hasSheets)) return;
    for (const button of html.querySelectorAll("button")) if (/^next(Turn|Round)$/.test(button.dataset.action ?? "")) guardPresses(button);
  });
}
