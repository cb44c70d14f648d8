// The grammar of a whispered command. What its options mean is the ruleset's business: see options.js.

import { Refused } from "../../core/refused.js";
import { attempt, isText } from "../../core/values.js";
import { pack, unpack } from "../packed.js";

/** @typedef {Map<string, string>} Typed Options as they were typed. */
/**
 * @typedef {{name: string, aimed: boolean}[]} Actions Those of every ruleset, with a weapon or without. Each is a verb.
 * @typedef {{verb: string, shooter: string, targets: string[], shots: Typed[], secret: boolean}} ShooterCommand
 * @typedef {{verb: typeof REVIEWS[number], card: number, targets: string[], journal?: string}} ReviewCommand
 * @typedef {{verb: "react", shooter: string, card: number, choice: string, journal?: string}} ReactCommand Its `shooter` is whoever reacts.
 * @typedef {ShooterCommand | ReactCommand | ReviewCommand | {verb: "allow", message: string} | {verb: typeof BARE[number]}} Command
 */

export const PREFIX = "enfilade";
const LONGEST = 2000;
const ROLL20_ID = /^-[\w-]{1,63}$/;
const REVIEWS = /** @type {const} */ (["apply", "undo", "restore", "approve", "decline"]);
const BARE = /** @type {const} */ (["end_round", "end_phase", "apply_all"]);
/** A button's command shows in chat, so it has just enough of the journal's id to tell it from an earlier one. */
const JOURNAL_SHOWN = 8;

/** What a prompt sends for a weapon that is left out of a declaration. */
export const HOLD_FIRE = "Hold fire";
const SHOOTER = "@{selected|token_id}";
export const AT_TARGET = "at @{target|token_id}";

/** The one macro that everyone needs. */
export const MACRO = `/w gm ${PREFIX} menu ${SHOOTER}`;

/** The token that the macro was used on, if this is its text. @param {string} text */
export const menuToken = (text) => text.match(`^${PREFIX} menu (\\S+)$`)?.[1];

export const PHASE_BUTTONS = [
  { label: "Apply all", command: `${PREFIX} apply_all` },
  { label: "End the phase", command: `${PREFIX} end_phase` },
];

/** @param {string} journal */
export const journalWord = (journal) => `journal=${journal.slice(0, JOURNAL_SHOWN)}`;

/** @type {(token: string, card: {card: number, journal: string}, choice: string) => string} */
export const reactCommand = (token, { card, journal }, choice) => [PREFIX, "react", token, card, pack(choice), journalWord(journal)].join(" ");

/** Each verb, with an example of how it goes on. @param {Actions} actions @returns {Map<string, string>} */
const verbsOf = (actions) =>
  new Map([
    ["menu", SHOOTER],
    ["attack", `${SHOOTER} ${AT_TARGET} mode=burst`],
    ["declare", `${SHOOTER} ${AT_TARGET} distance=6 weapon=ac-5 weapon=ac-10 mode=double_tap`],
    ...actions
      .filter(({ name }) => name !== "attack")
      .map(({ name, aimed }) => /** @type {const} */ ([name, aimed ? `${SHOOTER} ${AT_TARGET}` : SHOOTER])),
    ...REVIEWS.map((verb) => /** @type {const} */ ([verb, "12"])),
    ["allow", "-OkAL3vTq8xZp1WcYd2e"],
    ["react", `${SHOOTER} 12 ${pack("0:Dive")}`],
    ...BARE.map((verb) => /** @type {const} */ ([verb, ""])),
  ]);

/** A refusal that an example would help with. @param {string} message */
export const mistyped = (message) => new Refused("mistyped", message);

/** Cuts what a player typed to a length that a reply can quote. @param {string} text */
export const quoted = (text) => `“${text.length > 60 ? `${[...text].slice(0, 60).join("")}…` : text}”`;

/** @param {string} text */
const wordsOf = (text) => text.split(/\s+/).filter(Boolean);

/**
 * Whether this looks meant for us: it opens with our name, or with a slip of it and one of our verbs or a shooter.
 * @param {string} text
 * @param {boolean} whispered Aloud, our name alone is only talk.
 */
export function isCommand(text, whispered) {
  const [first = "", second = "", third = ""] = wordsOf(text.toLowerCase());
  if (whispered && first === PREFIX) return true;
  return verbsOf([]).has(second) ? /^\W?enf/.test(first) : /^\W?enf[il]{2}/.test(first) && ROLL20_ID.test(third);
}

/** A well-formed command like the one that was tried. @param {string} text @param {Actions} actions */
export function exampleFor(text, actions) {
  const [verbs, tried] = [verbsOf(actions), wordsOf(text.toLowerCase())[1]];
  const verb = verbs.has(tried) ? tried : "attack";
  return `/w gm ${PREFIX} ${verb} ${verbs.get(verb)}`.trim();
}

/**
 * @param {string} text
 * @param {Actions} actions
 * @returns {Command}
 * @throws {Refused}
 */
export function parseCommand(text, actions) {
  if (text.length > LONGEST) throw mistyped(`The command has ${text.length} characters, and the most is ${LONGEST}.`);
  const [prefix = "", typedVerb = "", ...words] = wordsOf(text.replace(/\s+=/g, "="));
  if (prefix.toLowerCase() !== PREFIX) throw mistyped(`A command starts with ${PREFIX}, not ${quoted(prefix)}.`);
  const verbs = [...verbsOf(actions).keys()];
  const verb = verbs.find((each) => each.toLowerCase() === typedVerb.toLowerCase());
  if (!verb) {
    const cause = typedVerb ? `${quoted(typedVerb)} is not a command.` : "The command is missing.";
    throw mistyped(`${cause} Use one of: ${verbs.join(", ")}.`);
  }
  if (verb === "allow") {
    if (words.length !== 1 || !ROLL20_ID.test(words[0])) throw mistyped("allow takes the id of one chat message.");
    return { verb, message: words[0] };
  }
  const bare = BARE.find((each) => each === verb);
  if (bare && words.length) throw mistyped(`${bare} takes nothing after it, but has ${quoted(words[0])}.`);
  if (bare) return { verb: bare };
  // A plug-in may have an action of this name, which never has a card's number after its shooter.
  if (verb === "react" && (/^\d/.test(words[1] ?? "") || !actions.some(({ name }) => name === verb))) return reaction(words);
  const reviewing = REVIEWS.find((each) => each === verb);
  if (reviewing) return review(reviewing, words);
  const { pairs, ...who } = firing(verb === "declare" ? wordsOf(` ${words.join(" ")} `.replace(/ hold fire(?= )/gi, "")) : words);
  return { verb, ...who, shots: verb === "declare" ? shotsOf(pairs) : [once(pairs)] };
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
  if (!targets.size && words.some((word) => word.toLowerCase() === "at"))
    throw mistyped("No target follows the word at.");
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

/** @param {string} verb @param {string} word */
export function cardNumber(verb, word) {
  if (/^[1-9]\d{0,14}$/.test(word)) return Number(word);
  throw mistyped(`${verb} takes a card's number, not ${quoted(word)}.`);
}

/** @param {string[]} words */
const journalIn = (words) => words.at(-1)?.match(/^journal=(.+)$/)?.[1];

/**
 * `TOKEN CARD CHOICE [journal=ID]`
 * @param {string[]} words
 * @returns {ReactCommand}
 */
function reaction([token = "", number = "", word = "", ...words]) {
  const [shooter, card, choice] = [tokenId(token), cardNumber("react", number), attempt(() => unpack(word))];
  if (!isText(choice)) throw mistyped(`${quoted(word)} is not a choice on a card. Press one of its buttons.`);
  return { verb: "react", shooter, card, choice, journal: journalIn(words) };
}

/**
 * `CARD [TARGET…] [journal=ID]`
 * @param {ReviewCommand["verb"]} verb
 * @param {string[]} words
 * @returns {ReviewCommand}
 */
function review(verb, [number = "", ...words]) {
  const [card, journal] = [cardNumber(verb, number), journalIn(words)];
  const rest = journal ? words.slice(0, -1) : words;
  if (verb !== "apply" && rest.length) throw mistyped(`${verb} takes only a card's number, but has ${quoted(rest[0])}.`);
  return { verb, card, targets: [...new Set(rest.map(tokenId))], journal };
}
