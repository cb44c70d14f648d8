// The two forms of an import: where an unknown sheet keeps things, and what a sheet lacks.

import { invalid } from "../../core/refused.js";
import { withoutNulls } from "../../core/values.js";
import { flagControl, labelled, select } from "../../ui/controls.js";
import { el, fill, fold, note } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { warning } from "../../ui/odds.js";
import { isReadable } from "../import/draft.js";

/** @import { Field, Profile, Ruleset } from "../../core/types.js" */
/** @import { Form } from "../../ui/fields.js" */
/** @import { Attributes, Row } from "../import/attributes.js" */
/** @import { Draft } from "../import/draft.js" */
/** @import { Picked } from "../import/layouts.js" */

/** @type {Field} */
const NAME = { name: "name", label: "Name", kind: "text", required: true };
const SAMPLE_LENGTH = 24;

/**
 * Shows what was read, and asks for the rest.
 * @param {Draft} draft
 * @param {Ruleset} ruleset
 * @param {string} source
 * @returns {Form<Profile> & {draft: () => Profile}}
 */
export function gapsForm({ profile, read, weapons, notes }, ruleset, source) {
  const parts = weapons.map(({ weapon, read: figures, lacking, wanted }) => {
    const taken = flagControl({ name: "taken", label: weapon.name }, wanted);
    const form = fieldsForm(ruleset.fields.weapon.filter(({ name }) => lacking.includes(name)).map((field) => ({ ...field, advanced: false })), weapon);
    const element = el("div", { class: "stack", role: "group", "aria-label": weapon.name }, taken.element, note(figures), form.element);
    const showForm = () => (form.element.hidden = !taken.read());
    element.addEventListener("input", showForm);
    showForm();
    return { weapon, taken, form, element };
  });
  /** @param {"read"|"draft"} how */
  const filled = (how) => ({
    ...profile,
    weapons: /** @type {Profile["weapons"]} */ (parts.filter(({ taken }) => taken.read()).map(({ weapon, form }) => withoutNulls({ ...weapon, ...form[how]() }))),
  });
  const element = el("div", { class: "stack" }, note(`From ${source}. ${read}`), notes.map((text) => warning(text)), parts.map((part) => part.element));
  return { element, read: () => filled("read"), draft: () => filled("draft") };
}

/**
 * @param {Attributes} sheet
 * @param {Ruleset} ruleset
 * @param {Picked} [before]
 * @returns {Form<Picked>}
 */
export function layoutForm(sheet, ruleset, before) {
  const sections = sheet.sections();
  if (!sections.length) throw invalid("Enfilade does not know this sheet's layout, and the character has no repeating rows to pick weapons from. Type its weapons in below.");
  const section = select(sections.map((value) => ({ value, label: value })), sections.find((each) => each === before?.section) ?? sections[0]);

  /** @type {(fields: Field[], rows: Row[], picked?: Record<string, string>) => Form<Record<string, string|null>>} */
  function pickers(fields, rows, picked = {}) {
    const samples = new Map(rows.toReversed().flatMap((row) => [...row]));
    const choices = [...samples.keys()].sort().map((value) => ({ value, label: `${value}: ${samples.get(value)?.slice(0, SAMPLE_LENGTH)}` }));
    return fieldsForm(fields.map(({ name, label }) => ({ name, label, kind: "choice", required: false, default: null, choices })), picked);
  }

  const weaponPickers = () => pickers([NAME, ...ruleset.fields.weapon.filter(isReadable)], sheet.rows(section.value), section.value === before?.section ? before.weapon : {});
  let weapon = weaponPickers();
  const fields = pickers(ruleset.fields.sheet.filter(isReadable), [sheet.plain()], before?.fields);
  const holder = el("div", null, weapon.element);
  section.addEventListener("input", () => fill(holder, (weapon = weaponPickers()).element));

  function read() {
    if (!weapon.read().name) throw invalid("Pick the field that holds a weapon's name.");
    return { section: section.value, weapon: withoutNulls(weapon.read()), fields: withoutNulls(fields.read()) };
  }

  const label = labelled({ name: "section", label: "Section with the weapons", kind: "choice" }, section);
  return { element: el("div", { class: "stack" }, label, holder, fold("The character's own numbers", fields.element)), read };
}
