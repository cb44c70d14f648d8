// Setting a token up: its ruleset, its sheet, its weapons, and a file to fill them from.
import { newProfile, profileOf } from "../core/profile.js";
import { invalid } from "../core/refused.js";
import { newId, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { explain, reporting } from "./asking.js";
import { growingList } from "./compound-controls.js";
import { asChoices, choiceControl, flagControl, labelled, select, textControl } from "./controls.js";
import { alertLine, el, fill } from "./dom.js";
import { fieldsForm } from "./fields.js";
import { importFile } from "./files.js";
import { warning } from "./odds.js";

/** @import {Ask, Description, Field, Named, Profile, Ruleset, Weapon} from "../core/types.js" */
/** @import {Form, Values} from "./fields.js" */

/**
 * A tabletop's own controls for the weapons, such as a library's.
 * @typedef {object} WeaponTools
 * @property {(add: (weapon: Weapon) => void) => HTMLElement} forList
 * @property {(read: () => Weapon) => HTMLElement} forEach
 */

/**
 * @param {object} setup
 * @param {Pick<Description, "rulesets">} setup.description
 * @param {Profile|null} [setup.profile]
 * @param {string} [setup.name] If given, even empty, the form asks for the token's name.
 * @param {Named[]} [setup.tokens] Those that it may be linked to, such as its leader.
 * @param {Ask} setup.ask
 * @param {WeaponTools} [setup.weaponTools]
 * @param {(sheet: HTMLElement, profile: Profile) => void} [setup.onDraw] Called as a sheet's part is drawn, and again after a file has filled it in.
 * @returns {Form<{profile: Profile, name: string}>}
 */
export function profileForm({ description: { rulesets }, profile, name, tokens = [], ask, weaponTools, onDraw }) {
  const start = profile ?? newProfile(rulesets[0].name);
  const naming = textControl(nameField(), name);
  const choices = rulesets.map((ruleset) => ({ value: ruleset.name, label: ruleset.label }));
  if (!choices.some(({ value }) => value === start.ruleset)) choices.push({ value: start.ruleset, label: start.ruleset });
  const picker = select(choices, start.ruleset);
  const holder = el("div");

  /** Each ruleset tried keeps what was typed for it. @type {Map<string, Form<Profile>>} */
  const sheets = new Map();

  /** @param {string} name */
  function described(name) {
    const ruleset = rulesets.find((one) => one.name === name);
    if (!ruleset) throw invalid(say("ENFILADE.ui.profile.unknownRuleset", { name }));
    return ruleset;
  }

  /** @param {Profile} from */
  function draw(from) {
    const sheet = sheetForm(described(from.ruleset), from, tokens, weaponTools);
    onDraw?.(sheet.element, from);
    sheets.set(from.ruleset, sheet);
    return sheet;
  }

  const current = () => sheets.get(picker.value) ?? draw(picker.value === start.ruleset ? start : newProfile(picker.value));

  function show() {
    try {
      fill(holder, current().element);
    } catch (error) {
      fill(holder, warning(explain(error)));
    }
  }

  const importing = rulesets.filter(({ imports }) => imports.length > 0);
  const importer = fileImporter(importing.flatMap(({ imports }) => imports), async (file) => {
    const filled = [picker.value, ...sheets.keys()].find((tried) => importing.some((one) => one.name === tried));
    const standing = sheets.get(filled ?? "")?.read();
    const { sheet, notes } = await importFile(file, ask, standing);
    draw(profileOf({ ...sheet, links: standing?.links }, described(sheet.ruleset).gauges));
    picker.value = sheet.ruleset;
    if (!naming.input.value.trim()) naming.input.value = sheet.name;
    show();
    return [say("ENFILADE.ui.import.done", { name: sheet.name }), ...notes];
  });

  picker.addEventListener("input", show);
  show();
  const element = el("div", { class: "enfilade enfilade-form enfilade-profile" },
    el("div", { class: "enfilade-grid" },
      name !== undefined && naming.element,
      choices.length > 1 && labelled({ name: "ruleset", label: say("ENFILADE.ui.profile.ruleset"), kind: "choice" }, picker)),
    importer,
    holder,
  );
  const read = () => ({ name: name === undefined ? naming.input.value : naming.read(), profile: current().read() });
  return { element, read };
}

/** @returns {Field} */
function nameField() {
  return { name: "name", label: say("ENFILADE.ui.profile.name"), kind: "text", required: true };
}

/**
 * @param {Ruleset} ruleset
 * @param {Profile} profile
 * @param {Named[]} tokens
 * @param {WeaponTools} [tools]
 * @returns {Form<Profile>}
 */
function sheetForm(ruleset, profile, tokens, tools) {
  const fields = keepingTheRest(ruleset.fields.sheet, profile.fields);
  const links = (tokens.length ? ruleset.fields.scene : []).filter(({ kind }) => kind === "token").map((field) => {
    const choices = asChoices(tokens);
    return { name: field.name, ...choiceControl({ ...field, kind: "choice", choices, required: false, default: null }, profile.links?.[field.name]) };
  });
  const weapons = growingList(
    { name: "weapons", label: say("ENFILADE.ui.profile.weapons"), kind: "rows" },
    profile.weapons,
    (weapon) => {
      const form = keepingTheRest([nameField(), ...ruleset.fields.weapon], weapon ?? { id: newId() });
      if (tools) form.element.append(tools.forEach(() => /** @type {Weapon} */ (form.read())));
      return form;
    },
    say("ENFILADE.ui.profile.addWeapon"),
  );
  if (tools) weapons.element.append(tools.forList(weapons.add));
  const label = say("ENFILADE.ui.profile.unharmed");
  const unharmed = flagControl({ name: "unharmed", label, help: say("ENFILADE.ui.profile.unharmedHelp") });

  const element = el("div", { class: "enfilade-stack" },
    fields.element,
    Object.keys(profile.full ?? {}).length > 0 && unharmed.element,
    links.length > 0 && el("div", { class: "enfilade-grid" }, links.map((link) => link.element)),
    weapons.element,
  );
  const read = () => {
    const linked = withoutNulls({ ...profile.links, ...Object.fromEntries(links.map((link) => [link.name, link.read()])) });
    return profileOf({
      ruleset: ruleset.name,
      fields: fields.read(),
      weapons: /** @type {Weapon[]} */ (weapons.read()),
      links: Object.keys(linked).length ? linked : undefined,
      full: unharmed.read() ? undefined : profile.full,
    }, ruleset.gauges);
  };
  return { element, read };
}

/**
 * A form that also gives back the values that it does not draw, such as a weapon's id.
 * @param {Field[]} fields
 * @param {Values} values
 * @returns {Form<Values>}
 */
function keepingTheRest(fields, values) {
  const { element, read } = fieldsForm(fields, values);
  return { element, read: () => withoutNulls({ ...values, ...read() }) };
}

/**
 * @param {string[]} endings
 * @param {(file: File) => Promise<string[]>} take Gives what to tell the user.
 */
function fileImporter(endings, take) {
  if (endings.length === 0) return null;
  const alert = alertLine();
  const status = el("div", { class: "enfilade-help", role: "status" });
  const input = el("input", { type: "file", accept: endings.join(","), onchange });

  async function onchange() {
    const file = input.files?.[0];
    if (!file) return;
    fill(status);
    await reporting(alert, async () => fill(status, (await take(file)).map((line) => el("p", null, line))));
    // So that choosing the same file again, once it is mended, counts as a change.
    input.value = "";
  }

  const label = say("ENFILADE.ui.import.label", { endings: endings.join(", ") });
  return el("div", { class: "enfilade-import" }, labelled({ name: "file", label, kind: "text" }, input), status, alert);
}
