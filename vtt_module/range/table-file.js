// A table as a file: one scene's tokens, round and settings. The journal stays on the bridge.

import { readProfile } from "../core/profile.js";
import { invalid, Refused } from "../core/refused.js";
import { fetchWithToken } from "../ui/files.js";
import { checkFields, checkValue } from "./check.js";
import { FIGURES, SIDES } from "./tokens.js";

/** @import {Description, Field, Ruleset} from "../core/types.js" */
/** @import {View} from "./range.js" */
/** @import {Token} from "./tokens.js" */

const FORMAT = "enfilade-table";
const VERSION = 1;
const MOST_BYTES = 2 * 1024 * 1024;

/** @type {(name: string, kind: Field["kind"], more?: Partial<Field>) => Field} */
const field = (name, kind, more) => ({ name, label: name, kind, required: true, ...more });

const NAMED = [field("id", "text"), field("name", "text")];
const TOKENS = field("tokens", "rows", { fields: [...NAMED, field("side", "choice", { choices: SIDES }), field("figure", "choice", { choices: FIGURES })] });
const ROUND = [field("number", "number", { min: 1 }), field("turn", "choice", { choices: SIDES })];
const COMBAT = field("combat", "group", { fields: ROUND, required: false, default: null });

/** @param {View} view */
export function tableFile({ ruleset, tokens, combat, description: { settings } }) {
  const table = {
    format: FORMAT,
    version: VERSION,
    ruleset: ruleset.name,
    combat: combat && { number: combat.number, turn: combat.turn },
    settings: { table: settings.table, ruleset: settings.rulesets[ruleset.name] ?? {} },
    tokens: tokens.map(({ stamp, ...token }) => token),
  };
  return `${JSON.stringify(table, null, 2)}\n`;
}

/**
 * Checks the whole file before anything is done with it.
 * @param {Blob} file
 * @param {Description} description
 * @param {string} token The bridge works out the file's encoding.
 */
export async function readTable(file, description, token) {
  if (file.size > MOST_BYTES) throw invalid(`It is ${Math.ceil(file.size / 1024)} KB, and a table may be ${MOST_BYTES / 1024} KB at most.`);
  const answer = await fetchWithToken("/text", token, file);
  const table = parsed(JSON.parse(await answer.text()).text);
  if (table?.format !== FORMAT) throw invalid(`It is not a table exported from the range: it lacks "format": "${FORMAT}".`);
  if (table.version > VERSION) throw invalid(`It is from a newer Enfilade (format ${table.version}; this one reads ${VERSION}). Update Enfilade.`);
  if (table.version !== VERSION) throw invalid(`Its version is ${JSON.stringify(table.version) ?? "missing"}, but it must be ${VERSION}.`);

  const ruleset = description.rulesets.find(({ name }) => name === table.ruleset);
  if (!ruleset) {
    const known = description.rulesets.map(({ name }) => name).join(", ");
    throw invalid(`Its ruleset is ${JSON.stringify(table.ruleset) ?? "missing"}, and this bridge has ${known}.`);
  }
  checkFields([TOKENS, COMBAT], table, "");
  const settings = { table: table.settings?.table ?? {}, rulesets: { [ruleset.name]: table.settings?.ruleset ?? {} } };
  checkFields(description.table, settings.table, "settings.table");
  checkFields(ruleset.fields.settings, settings.rulesets[ruleset.name], "settings.ruleset");
  /** @type {Token[]} */
  const tokens = table.tokens.map((/** @type {Token} */ token) => checked(token, ruleset));
  return { ruleset, tokens, settings, combat: table.combat ? { number: table.combat.number, turn: table.combat.turn } : null };
}

/**
 * @param {Token} token
 * @param {Ruleset} ruleset
 */
function checked(token, ruleset) {
  try {
    const profile = readProfile(token.profile);
    if (profile.ruleset !== ruleset.name) throw invalid(`its ruleset is "${profile.ruleset}", but the table's is "${ruleset.name}".`);
    const sheet = ruleset.fields.sheet.map((each) => ({ ...each, required: false }));
    checkFields(sheet, profile.fields, "fields");
    checkFields(sheet, profile.full ?? {}, "full");
    checkValue({ ...TOKENS, fields: [...NAMED, ...ruleset.fields.weapon] }, profile.weapons, "weapons");
    return { ...token, profile };
  } catch (error) {
    throw error instanceof Refused ? invalid(`${token.name}: ${error.message}`) : error;
  }
}

/** @param {string} text */
function parsed(text) {
  if (!text.trim()) throw invalid("It is empty.");
  const start = text.trimStart().slice(0, 20);
  if (!start.startsWith("{")) {
    throw invalid(`It is neither a table nor a kind of file that a ruleset reads: it starts with ${JSON.stringify(start)}, and a table starts with "{".`);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalid(`It is cut off or damaged, and no longer JSON: ${/** @type {Error} */ (error).message}.`);
  }
}
