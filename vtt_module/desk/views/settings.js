// The table's settings.
import { alertLine, el, fill } from "../../ui/dom.js";
import { changes, same } from "../../ui/fields.js";
import { settingsForm } from "../../ui/settings-form.js";
import { panel, reporting } from "../parts.js";

/** @import {User} from "../../core/types.js" */
/** @import {Desk, View} from "../types.js" */

/**
 * Saving needs no tabletop to be open, and sends only what was changed here.
 * @param {Desk} desk
 * @param {User} user
 * @returns {View}
 */
export function settingsView(desk, user) {
  let form = settingsForm(desk.description);
  let before = form.read();
  let edited = false;
  const holder = el("div", { oninput }, form.element);
  const status = el("span", { role: "status" });
  const alert = alertLine();

  function oninput() {
    edited = true;
    fill(status);
  }

  async function save() {
    const now = form.read();
    const rulesets = Object.entries(now.rulesets).map(([name, values]) => [name, changes(before.rulesets[name], values)]);
    const settings = { table: changes(before.table, now.table), rulesets: Object.fromEntries(rulesets) };
    if (!same(now, before)) await desk.connection.send({ type: "settings", user, settings });
    [before, edited] = [now, false];
    await refresh();
    fill(status, "Saved.");
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    return reporting(alert, save);
  }

  async function refresh() {
    const fresh = settingsForm(desk.description);
    if (edited || same(fresh.read(), before)) return;
    [form, before] = [fresh, fresh.read()];
    fill(holder, form.element);
  }

  const submit = el("button", { class: "enfilade-button", "data-look": "primary" }, "Save settings");
  const footer = el("footer", { class: "toolbar" }, submit, status, alert);
  return { element: panel("Settings", el("form", { class: "enfilade-form", noValidate: true, onsubmit }, holder, footer)), refresh };
}
