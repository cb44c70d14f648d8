// The table's settings.
import { reporting } from "../../ui/asking.js";
import { alertLine, el, fill } from "../../ui/dom.js";
import { changesSettings, settingsForm } from "../../ui/settings-form.js";
import { panel } from "../parts.js";

/** @import {User} from "../../core/types.js" */
/** @import {Desk, View} from "../types.js" */

/**
 * Saving needs no tabletop to be open, and sends only what was changed here.
 * @param {Desk} desk
 * @param {User} user
 * @returns {View}
 */
export function settingsView(desk, user) {
  let shown = desk.description.settings;
  let form = settingsForm(desk.description);
  let edited = false;
  const holder = el("div", { oninput }, form.element);
  const status = el("span", { role: "status" });
  const alert = alertLine();

  function oninput() {
    edited = true;
    fill(status);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return reporting(alert, async () => {
      const settings = form.read();
      if (changesSettings(settings)) desk.description.settings = (await desk.connection.send({ type: "settings", user, settings })).settings;
      edited = false;
      await refresh();
      fill(status, "Saved.");
    });
  }

  async function refresh() {
    if (edited || shown === desk.description.settings) return;
    shown = desk.description.settings;
    form = settingsForm(desk.description);
    fill(holder, form.element);
  }

  const submit = el("button", { class: "enfilade-button", "data-look": "primary" }, "Save settings");
  const footer = el("footer", { class: "toolbar" }, submit, status, alert);
  return { element: panel("Settings", el("form", { class: "enfilade-form", noValidate: true, onsubmit }, holder, footer)), refresh };
}
