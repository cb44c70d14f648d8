// Roll20's chat has no escape that can be relied on, so users' text goes in with look-alikes for all that it expands.
// The bridge does the same to cards, in cards/roll20.py.

/** @type {Record<string, string>} */
const LOOK_ALIKES = {
  "[": "［",
  "]": "］",
  "{": "｛",
  "}": "｝",
  "<": "‹",
  ">": "›",
  "#": "＃",
  "*": "∗",
  "`": "ˋ",
  "&": "＆",
  "%": "％",
  "\\": "＼",
};

// Without braces, @ and ? start nothing. An & or a % matters only in an entity or %NEWLINE%, and a # only before a name.
const EXPANDED = /[[\]{}<>*`\\]|[&%#](?=\S)/gu;
const BLANKS = /[\p{Cc}\p{Z}]+/gu;

/**
 * The text, as one line that Roll20 shows and does not act on.
 * @param {string} text
 */
export function inert(text) {
  return text
    .replace(BLANKS, " ")
    .trim()
    .replace(EXPANDED, (character) => LOOK_ALIKES[character]);
}

/**
 * One row of Roll20's default template.
 * @param {string} label Our own word.
 * @param {string} text
 */
export const row = (label, text) => `{{${label}=${inert(text)}}}`;

/** @typedef {{label: string, command: string}} Button */

/** As entities, a command's prompts and targets wait for the click, and its brackets do not end the link. @param {string} command */
const deferred = (command) => command.replace(/[@?{}|()[\]:*&%#"]/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * A row of buttons, each of which whispers its command to the GM in the name of whoever clicks.
 * @param {Button[]} buttons Users' text in a command must be inert already.
 * @param {string} [label]
 */
export function buttonRow(buttons, label = "GM's call") {
  if (!buttons.length) return "";
  const links = buttons.map((button) => `[${inert(button.label)}](!&#13;/w gm ${deferred(button.command)})`);
  return `{{${label}=${links.join(" ")}}}`;
}

/**
 * Rows under users' names. Roll20 keeps one row for each label, so unseen characters make each a new one.
 * @param {[string, Button[]][]} rows
 */
export const buttonRows = (rows) =>
  rows.map(([label, buttons], place) => buttonRow(buttons, inert(label).replaceAll("=", "＝") + "\u200c".repeat(place + 1))).filter(Boolean);

/**
 * A message in Roll20's default template.
 * @param {string} title
 * @param {string[]} rows
 */
export const notice = (title, ...rows) => ["&{template:default}", row("name", title), ...rows].filter(Boolean).join(" ");

/** @param {string} line */
export const toGm = (line) => `/w gm ${line}`;

/** A whisper to the GM that opens with one row. @type {(label: string, text: string, ...rows: string[]) => string} */
export const noticeToGm = (label, text, ...rows) => toGm(notice("Enfilade", row(label, text), ...rows));

/** A name cannot have look-alikes and still be whispered to. @param {string} name */
export const isAddressable = (name) => name !== "" && inert(name) === name && !name.includes('"');

/**
 * Whispers to a player, or answers aloud if their name is no address.
 * @param {string} name
 * @param {string} line
 */
export const toPlayer = (name, line) => (isAddressable(name) ? `/w "${name}" ${line}` : line);
