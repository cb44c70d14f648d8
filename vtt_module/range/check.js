// Holds values that came from a file or a box, not from a form, to the fields that describe them.

import { invalid } from "../core/refused.js";
import { isRecord } from "../core/values.js";
import { allowedNumbers } from "../ui/controls.js";

/** @import {Field} from "../core/types.js" */

/**
 * @param {Field[]} fields
 * @param {unknown} values
 * @param {string} path
 */
export function checkFields(fields, values, path) {
  if (!isRecord(values)) throw wrong(path, values, "an object");
  for (const field of fields) {
    if (field.derived || (values[field.name] === undefined && !field.required)) continue;
    checkValue(field, values[field.name], path ? `${path}.${field.name}` : field.name);
  }
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @param {string} path
 */
export function checkValue(field, value, path) {
  if (value === null && field.default === null) return;
  const { min = -Infinity, max = Infinity, fields = [] } = field;
  const choices = field.choices?.map((choice) => choice.value) ?? [];
  const chosen = (/** @type {unknown} */ each) => choices.some((choice) => choice === each);
  /** @type {(holds: boolean, allowed: string) => void} */
  const must = (holds, allowed) => {
    if (!holds) throw wrong(path, value, allowed);
  };

  switch (field.kind) {
    case "number":
      return must(Number.isInteger(value) && Number(value) >= min && Number(value) <= max, allowedNumbers(field));
    case "flag":
      return must(typeof value === "boolean", "true or false");
    case "text":
      return must(typeof value === "string" && value.trim() !== "", "some text");
    case "dice":
      return must(typeof value === "string" || typeof value === "number", `dice, such as ${field.example ?? "2d6"}`);
    case "choice":
      return must(chosen(value), `one of ${choices.join(", ")}`);
    case "choices":
      return must(Array.isArray(value) && value.every(chosen), `a list of ${choices.join(", ")}`);
    case "points":
      return checkFields(choices.map((name) => ({ name, label: name, kind: "number", required: true, min: 0, max: field.max })), value, path);
    case "group":
      return checkFields(fields, value, path);
    case "rows":
      if (!Array.isArray(value)) throw wrong(path, value, "a list");
      return value.forEach((row, index) => {
        checkFields(fields, row, `${path}[${index}]`);
        const unique = typeof row.id === "string" && value.findIndex(({ id }) => id === row.id) === index;
        if (!unique) throw wrong(`${path}[${index}].id`, row.id, "an id that no other entry has");
      });
  }
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {string} allowed
 */
function wrong(path, value, allowed) {
  const shown = value === null ? "empty" : (JSON.stringify(value)?.slice(0, 60) ?? "missing");
  return invalid(`${path} is ${shown}, but it must be ${allowed}.`);
}
