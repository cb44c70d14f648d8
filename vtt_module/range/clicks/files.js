// Files in and out: a table, or a token that a ruleset can read.

import { Refused } from "../../core/refused.js";
import { download, importFile } from "../../ui/files.js";
import { areYouSure } from "../../ui/modal.js";
import { shortId } from "../storage.js";
import { readTable, tableFile } from "../table-file.js";
import { freeName, tokenOf } from "../tokens.js";
import { part } from "../view/parts.js";

/** @import {Press} from "../input.js" */
/** @import {Range} from "../range.js" */
/** @import {Side} from "../tokens.js" */

/** @param {Press} press */
export function exportTable({ view }) {
  download(`enfilade-${view.ruleset.name}-table.json`, new Blob([tableFile(view)], { type: "application/json" }));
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
 */
export async function takeFiles(range, files, side) {
  if (!range.requireView().user.gm) throw new Refused("forbidden", "Only the GM can bring files to the table. Switch to the GM's side first.");
  const news = [];
  let refused = false;
  for (const file of files) {
    const endings = range.requireView().description.rulesets.flatMap(({ imports }) => imports);
    const isToken = endings.some((ending) => file.name.toLowerCase().endsWith(ending));
    try {
      news.push(...(await (isToken ? importToken(range, file, side) : importTable(range, file))));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refused = true;
      news.push(`${file.name} was not imported. ${error.message}`);
    }
  }
  range.tell(refused ? "refusal" : "news", ...news);
}

/**
 * @param {Range} range
 * @param {File} file
 * @param {Side} side
 */
async function importToken(range, file, side) {
  const { sheet, notes } = await importFile(file, range.ask);
  const { scene, tokens, ruleset } = await switchTo(range, sheet.ruleset);
  const token = tokenOf({ ...sheet, id: shortId(), name: freeName(sheet.name, tokens) }, side, ruleset);
  scene.add(token);
  if (side === "player" && sheet.weapons.length) scene.aims.update((aims) => ({ ...aims, shooter: token.id }));
  return [`${token.name} has joined the ${side === "player" ? "players" : "foes"}.`, ...notes];
}

/**
 * The settings go first: if the bridge refuses them, the scene is as it was.
 * @param {Range} range
 * @param {File} file
 */
async function importTable(range, file) {
  const { ruleset, tokens, combat, settings } = await readTable(file, range.requireView().description, range.session?.token ?? "");
  const warning = `Its tokens, round and settings give way to those in ${file.name}, and its chat log is cleared.`;
  if (!(await areYouSure(`Replace the ${ruleset.label} scene?`, warning, "Replace", () => {}))) return [];
  const { scene } = await switchTo(range, ruleset.name);
  await range.send({ do: "settings", settings });
  scene.replace(tokens, combat && { ...combat, id: shortId() });
  return [`The table from ${file.name} is set.`];
}

/**
 * @param {Range} range
 * @param {string} ruleset
 */
async function switchTo(range, ruleset) {
  if (range.requireView().ruleset.name !== ruleset) await range.open(ruleset);
  return range.requireView();
}
