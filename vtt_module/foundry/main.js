import { useWords } from "../core/words.js";
import { askOrThrow } from "../ui/asking.js";
import { changesSettings, settingsForm } from "../ui/settings-form.js";
import { api } from "./api.js";
import { answerPlayers, ask, describe } from "./ask.js";
import { registerSheetGuns, wrapEntryPoints } from "./entry-points.js";
import { followHealing } from "./healing.js";
import { takeDroppedGuns } from "./hotbar.js";
import { registerStatuses } from "./icons.js";
import { provideMacros } from "./macros.js";
import { noteStarts } from "./moves.js";
import { session } from "./session.js";
import { MODULE, registerSettings } from "./stored.js";
import { text, warnOnFailure } from "./text.js";
import { followTurns } from "./turns.js";
import { showBadges } from "./ui/badge.js";
import { openConnection, showLight } from "./ui/connection.js";
import { addHudButtons, guardFoundrysControls } from "./ui/controls.js";
import { prompt } from "./ui/prompt.js";
import { reviewCards } from "./ui/review.js";
import { fireFromSheet } from "./ui/sheet-guns.js";
import { addPhaseButton } from "./ui/tracker.js";

const KEYS = { attack: "KeyF", reload: "KeyL" };

function registerKeys() {
  for (const action of /** @type {const} */ (["attack", "reload"])) {
    game.keybindings.register(MODULE, action, {
      name: `ENFILADE.Foundry.Key.${action}`,
      editable: [{ key: KEYS[action], modifiers: [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT] }],
      onDown() {
        api[action]();
        return true;
      },
    });
  }
}

async function openRules() {
  await prompt({
    title: text("Rules.Title"),
    form: settingsForm(await describe()),
    confirm: text("Save"),
    submit: (settings) => changesSettings(settings) && askOrThrow(ask, { do: "settings", settings }),
  });
}

/**
 * A menu must be an application that Foundry can make and render. Ours only opens a dialog.
 * @param {"Connection"|"Rules"} key
 * @param {string} icon
 * @param {() => Promise<unknown>} open
 */
function registerMenu(key, icon, open) {
  class Menu extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await warnOnFailure(open);
      return this;
    }
  }
  const word = (/** @type {string} */ part) => `ENFILADE.Foundry.${key}.${part}`;
  game.settings.registerMenu(MODULE, key, { name: word("Name"), label: word("Name"), hint: word("Hint"), icon, type: Menu, restricted: true });
}

Hooks.once("init", () => {
  useWords((key, data) => game.i18n.format(key, data));
  game.modules.get(MODULE).api = api;
  registerSettings();
  registerSheetGuns();
  registerMenu("Connection", "fa-solid fa-plug", openConnection);
  registerMenu("Rules", "fa-solid fa-scale-balanced", openRules);
  registerKeys();
  reviewCards();
  showBadges();
  followHealing();
  addHudButtons();
  addPhaseButton();
  noteStarts();
  takeDroppedGuns();
  showLight();
  guardFoundrysControls();
});

Hooks.once("setup", registerStatuses);

Hooks.once("ready", () => {
  provideMacros();
  warnOnFailure(() => wrapEntryPoints(fireFromSheet, ask));
  if (!game.user.isGM) return;
  answerPlayers();
  followTurns();
  warnOnFailure(() => session.start());
});
