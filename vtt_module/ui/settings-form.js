// A table's own settings, and each ruleset's rulings.
import { withoutEmpty } from "../core/values.js";
import { say } from "../core/words.js";
import { fieldset, within } from "./compound-controls.js";
import { el } from "./dom.js";
import { fieldsForm } from "./fields.js";
import { warning } from "./odds.js";

/** @import {Description, Field, Settings} from "../core/types.js" */
/** @import {Form, Values} from "./fields.js" */

/**
 * `read()` gives only what was changed in this form, so that saving it reverts nobody else's change.
 * @param {Description} description
 * @returns {Form<Settings>}
 */
export function settingsForm({ table, rulesets, settings, faults }) {
  const own = section("table", say("ENFILADE.ui.settings.table"), table, settings.table);
  const rulings = rulesets
    .filter(({ fields }) => fields.settings.length > 0)
    .map(({ name, label, fields }) => section(name, label, fields.settings, settings.rulesets[name]));
  return {
    element: el("div", { class: "enfilade enfilade-form enfilade-settings" }, faults.map(warning), [own, ...rulings].map(({ element }) => element)),
    read: () => ({
      table: own.read(),
      rulesets: withoutEmpty(Object.fromEntries(rulings.map(({ name, read }) => [name, read()]))),
    }),
  };
}

/** Whether there is anything to save. @param {Settings} changed */
export const changesSettings = ({ table, rulesets }) => Object.keys({ ...table, ...rulesets }).length > 0;

/**
 * @param {string} name
 * @param {string} label
 * @param {Field[]} fields
 * @param {Values} [values]
 */
function section(name, label, fields, values) {
  const form = fieldsForm(fields, values);
  return { name, element: fieldset({ name, label, kind: "group" }, form.element), read: () => within(label, form.edits) };
}
