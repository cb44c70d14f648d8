import { isRecord, same } from "./values.js";

/** @type {(list: unknown[], id: unknown) => unknown} */
const rowIn = (list, id) => list.find((row) => isRecord(row) && row.id === id);

/**
 * A profile as it was edited, keeping what play changed while its form was open. Where both changed a value, the edit wins.
 * @param {unknown} opened
 * @param {unknown} edited
 * @param {unknown} current
 * @returns {unknown}
 */
export function keepingPlay(opened, edited, current) {
  if (same(opened, current)) return edited;
  if (isRecord(opened) && isRecord(edited) && isRecord(current)) {
    const keys = Object.keys({ ...edited, ...current });
    return Object.fromEntries(keys.map((key) => [key, keepingPlay(opened[key], edited[key], current[key])]));
  }
  if (Array.isArray(opened) && Array.isArray(edited) && Array.isArray(current) && edited.some(isRecord)) {
    return edited.map((row) => keepingPlay(rowIn(opened, row.id), row, rowIn(current, row.id)));
  }
  // The form fills in a default for what was left out, which is no edit.
  return opened === undefined || same(opened, edited) ? current : edited;
}
