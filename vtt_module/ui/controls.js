// The controls for fields that hold one value.
import { Refused } from "../core/refused.js";
import { say } from "../core/words.js";
import { domId, el } from "./dom.js";

/** @import {Field, Named} from "../core/types.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => any} read Throws `BadField`.
 */

/**
 * @template Value, [More={}]
 * @typedef {(field: Field, value: Value|null|undefined) => Control & More} DrawControl
 */

/** A refusal that knows which input to point at. */
export class BadField extends Refused {
  /**
   * @param {HTMLElement} input
   * @param {string} message
   */
  constructor(input, message) {
    super("invalid_request", message);
    this.input = input;
  }

  /** Unfolds the field, marks it and puts the cursor there. */
  point() {
    const { input } = this;
    for (let folded = input.closest("details"); folded; folded = folded.parentElement?.closest("details") ?? null) folded.open = true;
    input.setAttribute("aria-invalid", "true");
    input.addEventListener("input", () => input.removeAttribute("aria-invalid"), { once: true });
    input.focus();
  }
}

/**
 * Points at the input that a refusal from the bridge is about, if this form has it.
 * @param {Element} form
 * @param {unknown} error Its `field` is a path such as `sheet.weapons[1].damage`, `options.shots` or `dice.tens`.
 */
export function pointAt(form, error) {
  const path = String(Object(error).field ?? "").replace(/^(sheet\.fields|sheet|options)\./, "");
  let found = form;
  for (const [, name, place] of path.matchAll(/([^.[\]]+)(?:\[(\d+)\])?/g)) {
    const around = found.closest("[data-field]");
    const inside = [...found.querySelectorAll("[data-field]")].filter((each) => each.parentElement?.closest("[data-field]") === around);
    const field = inside.find((each) => each.getAttribute("data-field") === name);
    if (!field) break;
    found = (place && field.querySelector("ol")?.children[Number(place)]) || field;
  }
  const input = found !== form && found.querySelector("input, select");
  if (input instanceof HTMLElement) new BadField(input, "").point();
}

/**
 * An input with its label and help.
 * @param {Pick<Field, "name"|"label"|"help"|"kind">} field
 * @param {HTMLElement} input
 */
export function labelled(field, input) {
  input.id = domId();
  const help = field.help ? el("small", { id: domId(), class: "enfilade-help" }, field.help) : null;
  if (help) input.setAttribute("aria-describedby", help.id);
  const label = el("label", { htmlFor: input.id }, field.label);
  const parts = field.kind === "flag" ? [input, label] : [label, input];
  return el("div", { class: "enfilade-field", dataset: { field: field.name, kind: field.kind } }, parts, help);
}

/**
 * @param {{value: string, label: string}[]} choices
 * @param {string} value
 */
export function select(choices, value) {
  return el("select", { value }, choices.map((choice) => el("option", { value: choice.value }, choice.label)));
}

/** Tokens or weapons, as the choices of a select. @param {Named[]} named */
export const asChoices = (named) => named.map(({ id, name }) => ({ value: id, label: name }));

/**
 * What a field left empty stands for.
 * @param {Field} field
 * @param {HTMLElement} input
 */
export function whenEmpty(field, input) {
  if (field.required) throw new BadField(input, say("ENFILADE.ui.field.required", { label: field.label }));
  return field.default ?? null;
}

/** @type {DrawControl<unknown, {input: HTMLInputElement}>} */
export function numberControl(field, value) {
  const { label, min, max } = field;
  const input = el("input", { type: "number", min, max, value, placeholder: field.default, "aria-required": field.required });
  // A phone's number pad has no minus sign.
  if (min != null && min >= 0) input.inputMode = "numeric";
  const read = () => {
    if (input.value === "" && !input.validity.badInput) return whenEmpty(field, input);
    const number = input.valueAsNumber;
    if (Number.isSafeInteger(number) && number >= (min ?? -Infinity) && number <= (max ?? Infinity)) return number;
    const allowed = allowedNumbers(field);
    const key = input.value ? "ENFILADE.ui.field.badNumber" : "ENFILADE.ui.field.notNumber";
    throw new BadField(input, say(key, { label, allowed, value: input.value }));
  };
  return { element: labelled(field, input), input, read };
}

/** A list, typed as `27, 0, 5`. @type {DrawControl<number[]>} */
export function numbersControl(field, values) {
  const { element, input } = textControl({ ...field, default: undefined }, values?.join(", "));
  const read = () => {
    const words = input.value.normalize("NFKC").split(/[\s,;]+/).filter(Boolean);
    const bad = words.find((word) => !/^-?\d{1,9}$/.test(word) || Number(word) < (field.min ?? -Infinity) || Number(word) > (field.max ?? Infinity));
    if (bad) throw new BadField(input, say("ENFILADE.ui.field.badNumber", { label: field.label, allowed: allowedNumbers(field), value: bad }));
    return words.length > 0 ? words.map(Number) : whenEmpty(field, input);
  };
  return { element, read };
}

/** @param {Field} field */
function allowedNumbers({ min, max }) {
  if (min != null && max != null) return say("ENFILADE.ui.field.between", { min, max });
  if (min != null) return say("ENFILADE.ui.field.atLeast", { min });
  return max != null ? say("ENFILADE.ui.field.atMost", { max }) : say("ENFILADE.ui.field.whole");
}

/** Text, and dice too: only the ruleset can tell good dice from bad. @type {DrawControl<unknown, {input: HTMLInputElement}>} */
export function textControl(field, value) {
  const input = el("input", {
    type: "text",
    value,
    placeholder: field.default ?? (field.example && say("ENFILADE.ui.field.example", { example: field.example })),
    autocomplete: "off",
    spellcheck: false,
    "aria-required": field.required,
  });
  const read = () => {
    const typed = input.value.trim();
    if (typed === "") return whenEmpty(field, input);
    // Armour of 2 stays a number unless somebody changes it.
    return typed === String(value) ? value : typed;
  };
  return { element: labelled(field, input), input, read };
}

/**
 * @param {Pick<Field, "name"|"label"|"help">} field
 * @param {unknown} [value]
 * @returns {Control}
 */
export function flagControl(field, value) {
  const input = el("input", { type: "checkbox", checked: Boolean(value) });
  return { element: labelled({ ...field, kind: "flag" }, input), read: () => input.checked };
}

/** @type {DrawControl<unknown>} */
export function choiceControl(field, value) {
  const choices = field.choices ?? [];
  const chosen = choices.find((choice) => choice.value === value)?.value ?? field.default ?? "";
  const blank = { value: "", label: say(field.required ? "ENFILADE.ui.field.choose" : "ENFILADE.ui.field.none") };
  const input = select(field.default == null ? [blank, ...choices] : choices, chosen);
  const read = () => choices.find((choice) => String(choice.value) === input.value)?.value ?? whenEmpty(field, input);
  return { element: labelled(field, input), read };
}

/** A list of texts, one on each line. @type {DrawControl<string[]>} */
export function wordsControl(field, words) {
  const input = el("textarea", { value: words?.join("\n") ?? "", rows: Math.max(words?.length ?? 0, 2), spellcheck: false });
  const read = () => input.value.split("\n").map((word) => word.trim()).filter(Boolean);
  return { element: labelled(field, input), read };
}
