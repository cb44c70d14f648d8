// The controls for fields that hold several values.
import { same } from "../core/values.js";
import { say } from "../core/words.js";
import { asChoices, BadField, flagControl, labelled, numberControl, select, whenEmpty } from "./controls.js";
import { button, domId, el } from "./dom.js";
import { guardPresses } from "./double-press.js";

/** @import {Faces, Field, Named, Ruleset} from "../core/types.js" */
/** @import {Control, DrawControl} from "./controls.js" */
/** @import {Child} from "./dom.js" */

/** Draws the fields inside a group or a row. @typedef {(fields: Field[], values: Record<string, any>) => Control} Nest */

/**
 * @param {Pick<Field, "name"|"label"|"help"|"kind">} field
 * @param {...Child} children
 */
export function fieldset(field, ...children) {
  const help = field.help ? el("small", { id: domId(), class: "enfilade-help" }, field.help) : null;
  const props = { class: "enfilade-set", dataset: { field: field.name, kind: field.kind }, "aria-describedby": help?.id };
  return el("fieldset", props, el("legend", null, field.label), help, ...children);
}

/**
 * Runs `read`, saying in any refusal which part of the form it came from.
 * @template T
 * @param {string} part
 * @param {() => T} read
 */
export function within(part, read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadField) error.message = say("ENFILADE.ui.field.within", { part, message: error.message });
    throw error;
  }
}

/** @type {DrawControl<string[]>} */
export function choicesControl(field, chosen) {
  const boxes = (field.choices ?? []).map(({ value, label }) => ({
    value,
    ...flagControl({ name: value, label }, chosen?.includes(value)),
  }));
  return {
    element: fieldset(field, el("div", { class: "enfilade-row" }, boxes.map((box) => box.element))),
    read: () => boxes.filter((box) => box.read()).map((box) => box.value),
  };
}

/** A number for every choice, or for none. @type {DrawControl<Record<string, number>>} */
export function pointsControl(field, points) {
  const cells = (field.choices ?? []).map(({ value: name, label }) => ({
    name,
    ...numberControl({ name, label, kind: "number", required: true, min: field.min ?? 0, max: field.max }, points?.[name]),
  }));
  const element = fieldset(field, el("div", { class: "enfilade-points" }, cells.map((cell) => cell.element)));
  const read = () => {
    if (cells.every(({ input }) => input.value === "" && !input.validity.badInput)) return whenEmpty(field, cells[0]?.input ?? element);
    return within(field.label, () => Object.fromEntries(cells.map((cell) => [cell.name, cell.read()])));
  };
  return { element, read };
}

/**
 * @param {Field} field
 * @param {Record<string, any>|null|undefined} values
 * @param {Nest} nest
 * @returns {Control}
 */
export function groupControl(field, values, nest) {
  const group = nest(field.fields ?? [], values ?? {});
  const element = fieldset(field, group.element);
  if (field.default !== null) return { element, read: () => within(field.label, group.read) };

  // Its own fields have defaults, so only a tick can say that the group is not there at all.
  const present = flagControl({ name: "present", label: field.label }, values != null);
  group.element.before(present.element);
  const show = () => (group.element.hidden = !present.read());
  present.element.addEventListener("input", show);
  show();
  return { element, read: () => (present.read() ? within(field.label, group.read) : null) };
}

/**
 * @param {Field} field
 * @param {Record<string, any>[]|null|undefined} rows
 * @param {Nest} nest
 * @returns {Control}
 */
export function rowsControl(field, rows, nest) {
  const described = field.fields ?? [];
  /** @type {Field} */
  const id = { name: "id", label: say("ENFILADE.ui.rows.id"), kind: "text", required: true };
  const fields = described.some(({ name }) => name === "id") ? described : [id, ...described];
  const idInputs = () => [...list.element.querySelectorAll("input")].filter((input) => input.parentElement?.dataset.field === "id");
  const list = growingList(field, rows ?? [], (row) => nest(fields, row ?? { id: freeId() }));

  /** @returns {string} */
  function freeId() {
    const taken = new Set(idInputs().map((input) => input.value.trim()));
    let number = taken.size + 1;
    while (taken.has(`#${number}`)) number += 1;
    return `#${number}`;
  }

  function read() {
    /** @type {Record<string, any>[]} */
    const found = list.read();
    const repeat = found.findIndex((row, index) => found.findIndex((other) => other.id === row.id) < index);
    if (repeat < 0) return found;
    throw new BadField(idInputs()[repeat] ?? list.element, say("ENFILADE.ui.rows.repeated", { label: field.label, id: found[repeat].id }));
  }

  return { element: list.element, read };
}

/**
 * A list of the attack's targets, in which one may come up more than once.
 * @param {Field} field
 * @param {string[]|null|undefined} ids
 * @param {Named[]} targets
 * @returns {Control}
 */
export function targetsControl(field, ids, targets) {
  // Choices remembered from another attack may name tokens that this one does not.
  const current = ids?.every((id) => targets.some((target) => target.id === id)) ? ids : [];
  const list = growingList(field, current, (id) => {
    const element = select(asChoices(targets), id ?? targets[0]?.id ?? "");
    element.setAttribute("aria-label", say("ENFILADE.ui.attack.target"));
    return { element, read: () => element.value };
  });
  return { element: list.element, read: () => (list.read().length ? list.read() : whenEmpty(field, list.element)) };
}

/**
 * A numbered list with buttons to add and remove items.
 * @template Item
 * @param {Pick<Field, "name"|"label"|"help"|"kind">} field
 * @param {Item[]} items
 * @param {(item?: Item) => Control} draw Given no item, draws a new one.
 * @param {string} [addLabel]
 * @returns {Control & {add: (item?: Item) => void}}
 */
export function growingList(field, items, draw, addLabel = say("ENFILADE.ui.rows.add", { label: field.label })) {
  /** @type {Set<Control>} */
  const controls = new Set();
  const list = el("ol", { class: "enfilade-list" });
  const announce = () => list.dispatchEvent(new InputEvent("input", { bubbles: true }));
  const add = button(addLabel, () => addItem());

  /** @param {Item} [item] */
  function addItem(item) {
    append(draw(item)).querySelector("input")?.focus();
    announce();
  }

  /** @param {Control} control */
  function append(control) {
    const remove = () => {
      controls.delete(control);
      item.remove();
      add.focus();
      announce();
    };
    const label = say("ENFILADE.ui.rows.remove", { label: field.label });
    const item = el("li", null, control.element, guardPresses(button("×", remove, { look: "quiet", "aria-label": label, title: label })));
    controls.add(control);
    list.append(item);
    return item;
  }

  for (const item of items) append(draw(item));
  const rowName = (/** @type {number} */ index) => say("ENFILADE.ui.rows.row", { label: field.label, number: index + 1 });
  return {
    element: fieldset(field, list, add),
    add: addItem,
    read: () => [...controls].map((control, index) => within(rowName(index), control.read)),
  };
}

/**
 * The faces of real dice, typed in queue by queue: `20 50 00`, `4, 9`, `3+3` and `[6, 4]` alike. `read()` gives only the
 * queues that differ from `rolled`, so the others stay the bridge's own.
 * @param {Ruleset["queues"]} queues
 * @param {Faces} [rolled]
 * @returns {{element: HTMLElement, read: () => Faces}}
 */
export function facesForm(queues, rolled = {}) {
  const inputs = queues.map(({ name }) => el("input", { type: "text", value: rolled[name]?.join(" "), autocomplete: "off", spellcheck: false }));
  const read = () => Object.fromEntries(queues.flatMap(({ name, label }, place) => {
    const words = inputs[place].value.normalize("NFKC").split(/[\s,;+[\]()]+/).filter(Boolean);
    const bad = words.find((word) => !/^\d{1,6}$/.test(word));
    if (bad) throw new BadField(inputs[place], say("ENFILADE.ui.faces.bad", { label, value: bad }));
    const faces = words.map(Number);
    return same(faces, rolled[name] ?? []) ? [] : [[name, faces]];
  }));
  const fields = queues.map((queue, place) => labelled({ ...queue, kind: "text" }, inputs[place]));
  return { element: el("div", { class: "enfilade-grid enfilade-faces", dataset: { field: "dice" } }, fields), read };
}
