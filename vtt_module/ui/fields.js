// Draws a form from a ruleset's description of its fields.
import { same, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { choicesControl, groupControl, pointsControl, rowsControl, targetsControl } from "./compound-controls.js";
import { BadField, choiceControl, flagControl, numberControl, numbersControl, textControl, wordsControl } from "./controls.js";
import { el, fold } from "./dom.js";

/** @import {Field, Named, Ruleset} from "../core/types.js" */
/** @import {Control} from "./controls.js" */

/**
 * @template [Value=any]
 * @typedef {object} Form
 * @property {HTMLElement} element It is no `<form>`, so it can be mounted inside one.
 * @property {() => Value} read Throws a `Refused` that names a bad field.
 * @property {() => Promise<unknown>} [settled] To be awaited before `read`, if an answer that is on its way may change the form.
 * @property {() => void} [refresh] Works out its odds again, for when the table has changed under it.
 */

/**
 * @typedef {object} FormOptions
 * @property {Named[]} [targets] For fields of kind `targets`.
 * @property {() => void} [onChange]
 * @property {Record<string, Control>} [controls] Fields that the caller draws in its own way, by name.
 */

/** @typedef {Record<string, any>} Values */
/** A shooter's fields, the weapon in hand and the target's fields. @typedef {{shooter?: Values, weapon?: Values, target?: Values}} Firer */

/**
 * `read()` gives every field that matters as things stand; one left empty gives its default, or null. `readIf(changes)` is what it would
 * give after those changes. `edits()` gives only those that the user has changed. `draft()` and `draftEdits()` pass over bad fields,
 * for use while somebody is typing, and `problem()` says what is wrong with the first.
 * @param {Field[]} fields
 * @param {Values} [values]
 * @param {FormOptions} [options]
 * @returns {Form<Values> & {readIf: (changes: Values) => Values, edits: () => Values, draft: () => Values, draftEdits: () => Values, problem: () => string|undefined}}
 */
export function fieldsForm(fields, values = {}, { targets = [], onChange, controls = {} } = {}) {
  // A `token` field is a link, which the profile's form draws; and with no targets there are none to list.
  const wanted = fields.filter(({ derived, kind }) => !derived && kind !== "token" && (kind !== "targets" || targets.length > 0));
  const drawn = wanted.map((field) => {
    const value = values[field.name] === undefined ? field.default : values[field.name];
    return { field, value, ...(Object.hasOwn(controls, field.name) ? controls[field.name] : control(field, value, targets)) };
  });
  const advanced = drawn.filter(({ field }) => field.advanced);
  const more = advanced.length ? fold(say("ENFILADE.ui.field.more"), grid(advanced)) : null;
  // A choice that is in force is never out of sight.
  if (more) more.open = advanced.some(({ field, value }) => field.required || (value != null && !same(value, field.default)));
  const element = el("div", { class: "enfilade enfilade-fields" }, grid(drawn.filter(({ field }) => !field.advanced)), more);

  function draft() {
    /** @type {Values} */
    const found = {};
    for (const { field, read } of drawn) {
      try {
        found[field.name] = read();
      } catch (error) {
        if (!(error instanceof BadField)) throw error;
      }
    }
    return found;
  }

  function showWhatMatters() {
    const shown = mattering(fields, { ...values, ...draft() });
    for (const one of drawn) one.element.hidden = !shown.includes(one.field);
    if (more) more.hidden = advanced.every((one) => one.element.hidden);
  }

  /** @param {Values} changed */
  function readIf(changed) {
    const sent = mattering(fields, { ...values, ...draft(), ...changed });
    return { ...Object.fromEntries(drawn.filter(({ field }) => sent.includes(field)).map((one) => [one.field.name, one.read()])), ...changed };
  }

  const read = () => readIf({});
  const first = draft();
  const edits = () => Object.fromEntries(Object.entries(read()).filter(([name, value]) => !same(first[name], value)));

  function problem() {
    try {
      read();
    } catch (error) {
      if (error instanceof BadField) return error.message;
      throw error;
    }
    return undefined;
  }

  showWhatMatters();
  element.addEventListener("input", () => {
    showWhatMatters();
    onChange?.();
  });
  return { element, read, readIf, edits, draft, problem, draftEdits: () => changes(first, draft()) };
}

/**
 * Inputs in columns, then a line of tick boxes, then the fields that take the whole width.
 * @param {{field: Field, element: HTMLElement}[]} drawn
 */
function grid(drawn) {
  const flags = drawn.filter(({ field }) => field.kind === "flag").map(({ element }) => element);
  const others = drawn.map(({ element }) => element).filter((element) => !flags.includes(element));
  const isWide = (/** @type {HTMLElement} */ element) => element instanceof HTMLFieldSetElement;
  return el("div", { class: "enfilade-grid" },
    others.filter((element) => !isWide(element)),
    flags.length > 0 && el("div", { class: "enfilade-row" }, flags),
    others.filter(isWide),
  );
}

/**
 * @param {Field} field
 * @param {Values} siblings
 */
export function matters(field, siblings) {
  return Object.entries(field.when ?? {}).every(([name, wanted]) => name.includes(".") || wanted.includes(siblings[name]));
}

/**
 * The options that apply to this weapon in this shooter's hands. A part that is left out rules nothing out.
 * @param {Ruleset} ruleset
 * @param {Firer} firer
 * @param {Field[]} [options]
 */
export function applicable(ruleset, firer, options = ruleset.fields.options) {
  /** @param {[string, unknown[]]} condition */
  function holds([path, wanted]) {
    const [part, name] = /** @type {[keyof Firer, string?]} */ (path.split("."));
    if (!name || !firer[part]) return true;
    const usual = ruleset.fields[part].find((field) => field.name === name)?.default;
    const value = firer[part][name] ?? usual;
    return wanted.includes(value) || (wanted.includes("*") && !same(value, usual));
  }
  const applies = (/** @type {Pick<Field, "when">} */ { when = {} }) => Object.entries(when).every(holds);
  return options.filter(applies).map((field) => (field.choices ? { ...field, choices: field.choices.filter(applies) } : field));
}

/**
 * The fields that matter, given these values. One that does not counts as its default for those after it.
 * @param {Field[]} fields
 * @param {Values} values
 */
function mattering(fields, values) {
  const defaults = Object.fromEntries(fields.map((field) => [field.name, field.default]));
  const siblings = { ...defaults, ...values };
  return fields.filter((field) => {
    if (matters(field, siblings)) return true;
    siblings[field.name] = field.default;
    return false;
  });
}

/**
 * For each fire mode, the options that firing in it sends. A button that shows a mode's odds must ask and fire with the same ones.
 * @param {Ruleset} ruleset
 * @param {Values} options
 * @param {Firer} [firer]
 * @returns {Record<string, Values>} Empty if the ruleset has no modes.
 */
export function optionsByMode(ruleset, options, firer = {}) {
  return Object.fromEntries((modeField(ruleset)?.choices ?? []).map(({ value: mode }) => {
    /** @type {Values} */
    const chosen = { ...withoutNulls(options), mode };
    const sent = mattering(applicable(ruleset, firer), chosen).filter(({ name }) => name in chosen);
    return [mode, Object.fromEntries(sent.map(({ name }) => [name, chosen[name]]))];
  }));
}

/**
 * @param {Field} field
 * @param {any} value
 * @param {Named[]} targets
 * @returns {Control}
 */
function control(field, value, targets) {
  /** @type {import("./compound-controls.js").Nest} */
  const nest = (fields, values) => {
    const { element, read } = fieldsForm(fields, values, { targets });
    return { element, read: () => withoutNulls(read()) };
  };
  switch (field.kind) {
    case "number": return numberControl(field, value);
    case "numbers": return numbersControl(field, value);
    case "flag": return flagControl(field, value);
    case "choice": return choiceControl(field, value);
    case "choices": return choicesControl(field, value);
    case "words": return wordsControl(field, value);
    case "points": return pointsControl(field, value);
    case "group": return groupControl(field, value, nest);
    case "rows": return rowsControl(field, value, nest);
    case "targets": return targetsControl(field, value, targets);
    default: return textControl(field, value);
  }
}

/**
 * The values that differ from those before, with null for one that has gone.
 * @param {Values} before
 * @param {Values} after
 * @returns {Values}
 */
export function changes(before, after) {
  const names = Object.keys({ ...before, ...after }).filter((name) => !same(before[name], after[name]));
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}

/** @param {Ruleset} ruleset */
export function modeField(ruleset) {
  return ruleset.fields.options.find(({ name, kind }) => name === "mode" && kind === "choice");
}
