// The grammar of a whispered command. What its options mean is the ruleset's business: see options.js.

import { Refused } from "../../core/refused.js";

/** @typedef {Map<string, string>} Typed Options as they were typed. */
/**
 * @typedef {{verb: "attack"|"reload"|"clear_jam", shooter: string, targets: string[], typed: Typed, secret: boolean}} ActCommand
 * @typedef {{verb: "declare", shooter: string, targets: string[], shots: Typed[], secret: boolean}} DeclareCommand
 * @typedef {{verb: "apply"|"undo"|"approve"|"decline", card: number, targets: string[], journal?: string}} ReviewCommand
 * @typedef {ActCommand | DeclareCommand | ReviewCommand | {verb: "allow", message: string} | {verb: "end_round"}} Command
 */

export const PREFIX = "enfilade";
const LONGEST = 2000;
const ROLL20_ID = /^-[\w-]{1,63}$/;

/** How each verb goes on. */
const EXAMPLES = new Map([
  ["attack", "@{selected|token_id} at @{target|token_id} mode=burst"],
  ["declare", "@{selected|token_id} at @{target|token_id} distance=6 weapon=ac-5 weapon=ac-10 mode=double_tap"],
  ["reload", "@{selected|token_id}"],
  ["clear_jam", "@{selected|token_id}"],
  ["apply", "12"],
  ["undo", "12"],
  ["approve", "12"],
  ["decline", "12"],
  ["allow", "-OkAL3vTq8xZp1WcYd2e"],
  ["end_round", ""],
]);

/** @param {string} message */
export const mistyped = (message) => new Refused("invalid_request", message);

/** Cuts what a player typed to a length that a reply can quote. @param {string} text */
export const quoted = (text) => `“${text.length > 60 ? `${[...text].slice(0, 60).join("")}…` : text}”`;

/** @param {string} text */
const wordsOf = (text) => text.split(/\s+/).filter(Boolean);

/**
 * Whether this looks meant for us: it opens with our name, or with a slip of it and one of our verbs.
 * @param {string} text
 * @param {boolean} whispered Aloud, our name alone is only talk.
 */
export function isCommand(text, whispered) {
  const [first = "", second = ""] = wordsOf(text.toLowerCase());
  return (whispered && first === PREFIX) || (/^\W?enf/.test(first) && EXAMPLES.has(second));
}

/**
 * A well-formed command like the one that was tried.
 * @param {string} text
 */
export function exampleFor(text) {
  const tried = wordsOf(text.toLowerCase())[1];
  const verb = EXAMPLES.has(tried) ? tried : "attack";
  return `/w gm ${PREFIX} ${verb} ${EXAMPLES.get(verb)}`.trim();
}

/**
 * @param {string} text
 * @returns {Command}
 * @throws {Refused}
 */
export function parseCommand(text) {
  if (text.length > LONGEST) throw mistyped(`The command has ${text.length} characters, and the most is ${LONGEST}.`);
  const [prefix = "", typedVerb = "", ...words] = wordsOf(
    text
      .split("=")
      .map((part) => part.trimEnd())
      .join("="),
  );
  if (prefix.toLowerCase() !== PREFIX) throw mistyped(`A command starts with ${PREFIX}, not ${quoted(prefix)}.`);
  const verb = typedVerb.toLowerCase();
  switch (verb) {
    case "attack":
    case "reload":
    case "clear_jam": {
      const { pairs, ...who } = firing(words);
      return { verb, ...who, typed: once(pairs) };
    }
    case "declare": {
      const { pairs, ...who } = firing(words);
      return { verb, ...who, shots: shotsOf(pairs) };
    }
    case "apply":
    case "undo":
    case "approve":
    case "decline":
      return review(verb, words);
    case "allow":
      if (words.length !== 1 || !ROLL20_ID.test(words[0])) throw mistyped("allow takes the id of one chat message.");
      return { verb, message: words[0] };
    case "end_round":
      if (words.length) throw mistyped(`end_round takes nothing after it, but has ${quoted(words[0])}.`);
      return { verb };
    default: {
      const cause = verb ? `${quoted(typedVerb)} is not a command.` : "The command is missing.";
      throw mistyped(`${cause} Use one of: ${[...EXAMPLES.keys()].join(", ")}.`);
    }
  }
}

/**
 * `SHOOTER [at TARGET…] [name=value…] [secret]`. A value runs on over spaces, as answers to prompts do.
 * @param {string[]} words
 */
function firing([shooter, ...words]) {
  if (!shooter || /^at$|=/i.test(shooter)) throw mistyped("The shooter is missing. Select your token first.");
  tokenId(shooter);
  /** @type {[string, string][]} */
  const pairs = [];
  /** @type {Set<string>} */
  const targets = new Set();
  let secret = false;
  let reading = "nothing";
  for (const word of words) {
    const equals = word.indexOf("=");
    if (equals >= 0) {
      pairs.push([word.slice(0, equals).toLowerCase(), word.slice(equals + 1)]);
      reading = "value";
    } else if (word.toLowerCase() === "secret") [secret, reading] = [true, "nothing"];
    else if (word.toLowerCase() === "at") reading = "targets";
    else if (reading === "targets") targets.add(tokenId(word));
    else if (reading === "value") pairs[pairs.length - 1][1] += ` ${word}`;
    else throw mistyped(`${quoted(word)} is out of place. Targets follow the word at, and an option is name=value.`);
  }
  if (!targets.size && words.some((word) => word.toLowerCase() === "at")) throw mistyped("No target follows the word at.");
  return { shooter, targets: [...targets], pairs, secret };
}

/** @param {string} word */
function tokenId(word) {
  if (ROLL20_ID.test(word)) return word;
  throw mistyped(`${quoted(word)} is not a token's id. Let Roll20 fill the id in, as in the example.`);
}

/**
 * @param {[string, string][]} pairs
 * @returns {Typed}
 */
function once(pairs) {
  const typed = new Map();
  for (const [name, value] of pairs) {
    if (typed.has(name)) throw mistyped(`${quoted(name)} is given twice.`);
    typed.set(name, value.trim());
  }
  return typed;
}

/**
 * Each `weapon=` opens a shot. Options before the first are shared by all.
 * @param {[string, string][]} pairs
 */
function shotsOf(pairs) {
  /** @type {[string, string][][]} */
  const groups = [[]];
  for (const pair of pairs) {
    if (pair[0] === "weapon") groups.push([]);
    groups[groups.length - 1].push(pair);
  }
  const [shared, ...own] = groups.map(once);
  if (!own.length) throw mistyped("No weapon is declared. Name each that fires with weapon=.");
  return own.map((shot) => new Map([...shared, ...shot]));
}

/**
 * `CARD [TARGET…] [journal=ID]`
 * @param {ReviewCommand["verb"]} verb
 * @param {string[]} words
 * @returns {ReviewCommand}
 */
function review(verb, [number = "", ...words]) {
  if (!/^[1-9]\d{0,14}$/.test(number)) throw mistyped(`${verb} takes a card's number, not ${quoted(number)}.`);
  const journal = words.at(-1)?.match(/^journal=(.+)$/)?.[1];
  const rest = journal ? words.slice(0, -1) : words;
  if (verb !== "apply" && rest.length) throw mistyped(`${verb} takes only a card's number, but has ${quoted(rest[0])}.`);
  return { verb, card: Number(number), targets: [...new Set(rest.map(tokenId))], journal };
}
