import { el, fill, panel } from "../../ui/dom.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";
import { inlineForm } from "../parts.js";

/** @import {Page} from "../parts.js" */

/** Saving needs no tabletop to be open, and sends only what was changed here. @type {Page} */
export function settingsView(desk) {
  let shown = desk.description.settings;
  let form = settingsForm(desk.description);
  let edited = false;
  const holder = el("div", { oninput }, form.element);
  const status = el("span", { role: "status" });

  function oninput() {
    edited = true;
    fill(status);
  }

  async function save() {
    const settings = form.read();
    if (changesSettings(settings)) desk.description.settings = (await desk.connection.send({ type: "settings", user: desk.user, settings })).settings;
    edited = false;
    await refresh();
    fill(status, "Saved.");
  }

  async function refresh() {
    if (edited || shown === desk.description.settings) return;
    shown = desk.description.settings;
    form = settingsForm(desk.description);
    fill(holder, form.element);
  }

  return { element: panel("Settings", inlineForm(holder, "Save settings", save, status)), refresh };
}
