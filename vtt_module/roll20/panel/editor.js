// One token's set-up: typed in, imported from its character sheet, or copied to others.

import { newProfile } from "../../core/profile.js";
import { checkedProfile, reporting } from "../../ui/asking.js";
import { choicesControl } from "../../ui/compound-controls.js";
import { labelled, select } from "../../ui/controls.js";
import { alertLine, button, el, fill, fold, note } from "../../ui/dom.js";
import { warning } from "../../ui/odds.js";
import { profileForm } from "../../ui/profile-form.js";
import { Attributes } from "../import/attributes.js";
import { draftFrom } from "../import/draft.js";
import { knownLayout, pickedLayout } from "../import/layouts.js";
import { loadSettings, saveSettings } from "../settings.js";
import { barsForm } from "./bars.js";
import { askVia, request } from "./game-tab.js";
import { gapsForm, layoutForm } from "./import.js";

/** @import { Profile, Ruleset } from "../../core/types.js" */
/** @import { Form } from "../../ui/fields.js" */
/** @import { Layout } from "../import/layouts.js" */
/** @import { Listed, Opened } from "../tokens/set-up.js" */

/**
 * @typedef {object} Editing
 * @property {number} tab
 * @property {string} game
 * @property {Ruleset[]} rulesets
 * @property {Opened} opened
 * @property {Listed[]} others
 * @property {(news?: string) => Promise<void>} reopen
 */

/** @param {Editing} editing */
export function tokenEditor(editing) {
  const { tab, game, rulesets, opened: { token, profile, usualBars, usualRuleset }, others, reopen } = editing;
  const choices = rulesets.map(({ name, label }) => ({ value: name, label }));
  const picker = select(choices, [profile.ruleset, usualRuleset, rulesets[0].name].find((name) => choices.some(({ value }) => value === name)) ?? "");
  const ruleset = () => /** @type {Ruleset} */ (rulesets.find(({ name }) => name === picker.value));
  const [holder, alert] = [el("div"), alertLine()];
  /** Each ruleset tried keeps what was typed for it. @type {Map<string, HTMLElement>} */
  const tried = new Map();

  /** @param {HTMLElement} element */
  function show(element) {
    tried.set(picker.value, element);
    fill(holder, element);
  }

  /** The token under the ruleset that is picked. Of another's fields, it keeps those that the bars and markers give. */
  function standing() {
    if (profile.ruleset === picker.value) return profile;
    const { conditions, fields: { sheet } } = ruleset();
    const shown = { hp: profile.fields.hp, max_hp: profile.fields.max_hp, conditions: profile.fields.conditions.filter((/** @type {string} */ name) => conditions.some((each) => each.name === name)) };
    const fields = Object.entries(shown).filter(([name, value]) => value !== undefined && sheet.some((field) => field.name === name));
    return { ...newProfile(picker.value), fields: Object.fromEntries(fields) };
  }

  /**
   * A form, with the token's bars and the button that saves both.
   * @param {Form<Profile>} form
   * @param {HTMLElement} [extra] Another button.
   */
  function saving(form, extra) {
    const [bars, refusal] = [barsForm(token, usualBars, ruleset()), alertLine()];
    const save = async () => {
      const checked = await checkedProfile(form.read(), standing(), token.name, askVia(tab));
      await request(tab, "save", token.id, { opened: profile, edited: checked, bars: bars.read() });
      await reopen("Saved to the token.");
    };
    const saveButton = button("Save to the token", () => reporting(refusal, save, form.element), { look: "primary" });
    return el("div", { class: "stack" }, form.element, bars.element, refusal, el("p", { class: "buttons" }, saveButton, extra, button("Start again", () => reporting(refusal, reopen))));
  }

  /** @param {Profile} start */
  function wholeForm(start) {
    const tokens = others.map(({ id, label }) => ({ id, name: label }));
    const onDraw = ruleset().imports.length ? foldFilled : undefined;
    const { element, read } = profileForm({ description: { rulesets: [ruleset()] }, profile: start, tokens, ask: askVia(tab), onDraw });
    return saving({ element, read: () => read().profile });
  }

  /** @param {Layout} layout @param {Attributes} sheet */
  function showImport(layout, sheet) {
    picker.value = layout.ruleset;
    const form = gapsForm(draftFrom(layout.read(sheet), ruleset(), standing()), ruleset(), layout.label);
    const more = el("span", { class: "buttons" },
      button("Edit everything", () => show(wholeForm(form.draft()))),
      button("Pick other fields", () => reporting(alert, () => askForLayout(sheet))));
    show(saving(form, more));
  }

  /** @param {Attributes} sheet @param {string} [why] */
  async function askForLayout(sheet, why) {
    const name = picker.value;
    const form = layoutForm(sheet, ruleset(), (await loadSettings(game)).layouts?.[name]);
    const use = async () => {
      const picked = form.read();
      await saveSettings(game, { layouts: { ...(await loadSettings(game)).layouts, [name]: picked } });
      showImport(pickedLayout(name, picked), sheet);
    };
    const buttons = el("p", { class: "buttons" }, button("Use these fields", () => reporting(alert, use), { look: "primary" }), button("Start again", () => reporting(alert, reopen)));
    show(el("div", { class: "stack" }, why && note(why), form.element, buttons));
  }

  async function importSheet() {
    const sheet = new Attributes(await request(tab, "attributes", token.id));
    const picked = (await loadSettings(game)).layouts?.[picker.value];
    const layout = [picked && pickedLayout(picker.value, picked), knownLayout(sheet)].find((each) => each?.fits(sheet));
    if (layout) return showImport(layout, sheet);
    await askForLayout(sheet, `Enfilade does not know this sheet's layout. Say where it keeps a weapon's figures for ${ruleset().label}, and that is kept for this game. For another ruleset, pick it above and import again.`);
  }

  picker.addEventListener("input", () => show(tried.get(picker.value) ?? wholeForm(standing())));
  show(wholeForm(standing()));
  return el("div", { class: "stack" },
    profile.ruleset && others.length > 0 && copySection(editing),
    profile.ruleset && profile.ruleset !== picker.value && warning(`It is set up for the ruleset ${profile.ruleset}, which this bridge does not have. Saving replaces that.`),
    labelled({ name: "ruleset", label: "Ruleset", kind: "choice" }, picker),
    token.character && el("p", null, button("Import from the character sheet", () => reporting(alert, importSheet))),
    alert,
    holder,
  );
}

/**
 * A 'Mech's file fills in far more than a side panel has room for, so each list or table that is filled in starts folded.
 * @param {HTMLElement} form
 * @param {Profile} profile
 */
function foldFilled(form, { fields, weapons }) {
  /** @type {Profile["fields"]} */
  const values = { ...fields, weapons };
  for (const more of form.querySelectorAll("details")) more.open = false;
  for (const set of form.querySelectorAll("fieldset")) {
    const { field = "", kind } = set.dataset;
    const isNested = set.parentElement?.closest("fieldset, details");
    if (isNested || kind === "choices" || !Object.keys(values[field] ?? {}).length) continue;
    const folded = fold(set.querySelector("legend")?.textContent ?? field);
    set.replaceWith(folded);
    folded.append(set);
  }
}

/** Those of its kind that are not set up start ticked. @param {Editing} editing */
function copySection({ tab, opened: { token, kind }, others, reopen }) {
  const alike = others.filter((other) => other.kind === kind && !other.ruleset).map(({ id }) => id);
  const choices = others.map(({ id, label, ruleset }) => ({ value: id, label: ruleset ? `${label} (set up already)` : label }));
  const picker = choicesControl({ name: "copies", label: "Give its saved set-up to", kind: "choices", required: false, choices }, alike);
  const alert = alertLine();
  const copy = async () => {
    const { length } = await request(tab, "copy", token.id, /** @type {string[]} */ (picker.read()));
    await reopen(`Copied to ${length} ${length === 1 ? "token" : "tokens"}.`);
  };
  const how = note("Each starts with its guns full and not jammed, and keeps its own hit points and markers.");
  return Object.assign(fold("Copy to other tokens", picker.element, how, alert, button("Copy the set-up", () => reporting(alert, copy))), { open: alike.length > 0 });
}
