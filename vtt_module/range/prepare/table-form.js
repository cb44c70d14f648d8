// The form that names a new table and chooses its rules.

import { fieldsForm } from "../../ui/fields.js";
import { prompt } from "../../ui/modal.js";
import { makeTable } from "./tables.js";

/** @import {Field} from "../../core/types.js" */
/** @import {Game} from "../../ui/tables.js" */

/** @type {Field} */
export const TITLE = { name: "title", label: "Name", kind: "text", required: true };
const STARTS = [{ value: "empty", label: "No tokens" }, { value: "cast", label: "The ready scene" }];

/**
 * Gives whether the table was made.
 * @param {string} table
 * @param {Game[]} games
 * @param {{ruleset: string, start: "empty" | "cast"}} suggested
 */
export function askForTable(table, games, suggested) {
  const form = fieldsForm([
    TITLE,
    { name: "ruleset", label: "Rules", kind: "choice", required: false, default: suggested.ruleset, choices: games.map(({ name, label }) => ({ value: name, label })) },
    { name: "start", label: "Start with", kind: "choice", required: false, default: suggested.start, choices: STARTS },
  ]);
  return prompt({ title: "New table", form, confirm: "Create", submit: ({ title, ruleset, start }) => makeTable(table, { title, ruleset, cast: start === "cast" }) });
}
