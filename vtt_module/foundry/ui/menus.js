// The module's two entries in Foundry's settings.

import { askOrThrow } from "../../ui/asking.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";
import { ask, describe } from "../ask.js";
import { MODULE } from "../stored.js";
import { reporting, text } from "../text.js";
import { openConnection } from "./connection.js";
import { prompt } from "./prompt.js";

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
function register(key, icon, open) {
  class Menu extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await reporting(open);
      return this;
    }
  }
  const word = (/** @type {string} */ part) => `ENFILADE.Foundry.${key}.${part}`;
  game.settings.registerMenu(MODULE, key, { name: word("Name"), label: word("Name"), hint: word("Hint"), icon, type: Menu, restricted: true });
}

export function registerMenus() {
  register("Connection", "fa-solid fa-plug", openConnection);
  register("Rules", "fa-solid fa-scale-balanced", openRules);
}
