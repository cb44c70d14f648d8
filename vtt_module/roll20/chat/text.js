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

/**
 * A row of buttons, each of which whispers its command to the GM in the name of whoever clicks.
 * @param {{label: string, command: string}[]} buttons
 */
export function buttonRow(buttons) {
  if (!buttons.length) return "";
  const links = buttons.map(({ label, command }) => `[${inert(label)}](!&#13;/w gm ${command})`);
  return `{{GM's call=${links.join(" ")}}}`;
}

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

/**
 * Whispers to a player. A name cannot have look-alikes and still arrive, so one that needs them is answered aloud.
 * @param {string} name
 * @param {string} line
 */
export function toPlayer(name, line) {
  const addressable = name !== "" && inert(name) === name && !name.includes('"');
  return addressable ? `/w "${name}" ${line}` : line;
}
