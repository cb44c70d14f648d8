import { useWords } from "../core/words.js";
import { api } from "./api.js";
import { registerStatuses } from "./icons.js";
import { provideMacros } from "./macros.js";
import { session } from "./session.js";
import { answerPlayers } from "./socket.js";
import { MODULE, registerSettings } from "./stored.js";
import { reporting } from "./text.js";
import { followTurns } from "./turns.js";
import { showBadges } from "./ui/badge.js";
import { showLight } from "./ui/connection.js";
import { addHudButtons, guardFoundrysControls } from "./ui/controls.js";
import { registerMenus } from "./ui/menus.js";
import { reviewCards } from "./ui/review.js";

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

Hooks.once("init", () => {
  useWords((key, data) => game.i18n.format(key, data));
  game.modules.get(MODULE).api = api;
  registerSettings();
  registerMenus();
  registerKeys();
  reviewCards();
  showBadges();
  addHudButtons();
  showLight();
  guardFoundrysControls();
});

Hooks.once("setup", registerStatuses);

Hooks.once("ready", () => {
  provideMacros();
  if (!game.user.isGM) return;
  answerPlayers();
  followTurns();
  reporting(() => session.start());
});
