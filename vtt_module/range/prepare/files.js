// Files in and out: a table, or a token that a ruleset can read.

import { invalid, Refused } from "../../core/refused.js";
import { shortId } from "../../core/values.js";
import { el } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { download, importFile } from "../../ui/files.js";
import { prompt } from "../../ui/modal.js";
import { newTableName } from "../../ui/tables.js";
import { part } from "../view/parts.js";
import { freeNames, putCopies } from "./copies.js";
import { sceneOf } from "./start.js";
import { atNewTable, listTables, packed, waitingLost } from "./tables.js";

/** @import {Frame} from "../../core/types.js" */
/** @import {Press} from "../input.js" */
/** @import {Range, View} from "../range.js" */
/** @import {Side} from "../tokens.js" */

/** The bridge's limit. Checked here too, so that a film dropped by mistake is not packed first. */
const MOST_KILOBYTES = 2048;

/** @param {Press} press */
export async function exportTable({ range }) {
  const { name, file, notes } = await range.send({ type: "export_table" });
  download(name, new Blob([file], { type: "application/json" }));
  range.tell("news", ...notes);
}

/** @param {Press} press */
export function pickFile({ data }) {
  const picker = part("picker");
  picker.setAttribute("accept", data.accept ?? "");
  picker.dataset.side = data.side ?? "player";
  picker.click();
}

/**
 * @param {Range} range
 * @param {File[]} files
 * @param {Side} side Where new tokens go.
 * @param {string} [onto] The id of the token that they were dropped on.
 */
export async function takeFiles(range, files, side, onto) {
  const { user, description } = range.requireView();
  if (!user.gm) throw new Refused("forbidden", "Only the GM can bring files to the table.");
  const endings = description.rulesets.flatMap(({ imports }) => imports);
  const news = [];
  let refused = false;
  for (const file of files) {
    const isToken = endings.some((ending) => file.name.toLowerCase().endsWith(ending));
    try {
      news.push(...(await (isToken ? importToken(range, file, side, files.length === 1 ? onto : undefined) : importTable(range, file))));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refused = true;
      news.push(`${file.name} was not imported. ${error.message}`);
    }
  }
  range.tell(refused ? "refusal" : "news", ...news);
}

/**
 * A token of other rules than the table's goes to their ready scene.
 * @param {Range} range
 * @param {File} file
 * @param {Side} side
 * @param {string} [onto]
 */
async function importToken(range, file, side, onto) {
  const { sheet, notes } = await importFile(file, range.ask);
  const { ruleset, description, tokens } = range.requireView();
  const under = tokens.find((token) => token.id === onto && token.ruleset === sheet.ruleset);
  if (under) {
    const use = await askUse(file.name, under.name, under.name.startsWith(sheet.name));
    if (use !== "new") return use ? importOver(range, file, under.id) : [];
  }
  const game = description.rulesets.find(({ name }) => name === sheet.ruleset);
  if (game && game !== ruleset) await range.open(await sceneOf(game));
  const [token] = await putCopies(range, { ...sheet, id: shortId(), side }, 1);
  if (side === "player" && token.weapons.length) range.requireView().choices.chooseShooter(token.id);
  return [`${token.name} has joined the ${side === "player" ? "players" : "foes"}.`, ...notes];
}

/**
 * @param {string} file
 * @param {string} token
 * @param {boolean} alike Whether the file seems to be that token's.
 * @returns {Promise<"new" | "over" | null>}
 */
async function askUse(file, token, alike) {
  const choices = [{ value: "over", label: `Into ${token}'s sheet` }, { value: "new", label: "As a new token" }];
  const form = fieldsForm([{ name: "use", label: "Import it", kind: "choice", required: false, default: alike ? "over" : "new", choices }], {});
  form.element.classList.add("one-column");
  return (await prompt({ title: `Import ${file}`, form, confirm: "Import", submit() {} })) ? form.read().use : null;
}

/**
 * The token is read only now, since play went on while the GM was asked.
 * @param {Range} range
 * @param {File} file
 * @param {string} id
 */
async function importOver(range, file, id) {
  const base = range.requireView().tokens.find((token) => token.id === id);
  if (!base) throw invalid("That token has left the table.");
  const { sheet, notes } = await importFile(file, range.ask, base);
  await range.send({ type: "put_sheet", sheet: { ...base, ...sheet, name: base.name }, base });
  return [`${base.name} is filled in from ${file.name}.`, ...notes];
}

/**
 * @param {Range} range
 * @param {File} file
 * @returns {Promise<string[]>}
 */
async function importTable(range, file) {
  const size = Math.ceil(file.size / 1024);
  if (size > MOST_KILOBYTES) throw invalid(`It is ${size} KB, and a table may be ${MOST_KILOBYTES} KB at most.`);
  const data = await packed(file, file.name);
  const place = await askWhere(file.name, range.requireView());
  if (!place) return [];
  const frame = { type: "import_table", name: file.name, data };
  const { notes = [] } = await (place === "new" ? importAsNew(range, frame) : range.send(frame));
  return [`The table from ${file.name} is set.`, ...notes];
}

/**
 * @param {string} name
 * @param {View} view
 * @returns {Promise<"new" | "here" | null>}
 */
async function askWhere(name, view) {
  const { title } = view;
  const choices = [{ value: "new", label: "As a new table" }, { value: "here", label: `In place of ${title}` }];
  const warning = el("p", { class: "enfilade-warning", hidden: true }, `The tokens, round, settings and chat log of ${title} give way to the file's.${waitingLost(view)}`);
  const where = fieldsForm([{ name: "place", label: "Import it", kind: "choice", required: false, default: "new", choices }], {}, {
    onChange: () => (warning.hidden = where.read().place === "new"),
  });
  const form = { element: el("div", { class: "enfilade-form" }, where.element, warning), read: where.read };
  return (await prompt({ title: `Import ${name}`, form, confirm: "Import", submit() {} })) ? where.read().place : null;
}

/**
 * A table that is exported and imported again is numbered, so that the two can be told apart.
 * @param {Range} range
 * @param {Frame} frame
 */
async function importAsNew(range, frame) {
  const table = newTableName();
  const titles = (await listTables())?.tables.flatMap(({ title }) => title ?? []) ?? [];
  const event = await atNewTable(table, (send) => send(frame));
  await range.open(table);
  const { title } = range.requireView();
  if (titles.includes(title)) await range.send({ type: "set_table", title: freeNames(title, 1, titles)[0] });
  return event;
}
