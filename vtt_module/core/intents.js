// An intent comes from a player's browser, so nothing in it is believed until it has been read here.

import { Refused } from "./refused.js";
import { isRecord, isText } from "./values.js";
import { say } from "./words.js";

/** @import {Intent, User} from "./types.js" */
/** @typedef {(value: unknown, field: string) => unknown} Check Gives the value to keep, or throws. */

// These keep any frame well under the size and nesting at which the bridge closes the host's socket.
const ID_LENGTH = 200;
const MOST_TARGETS = 50;
const MOST_SHOTS = 30;
const MOST_COMBATANTS = 500;
const VALUES_LENGTH = 8_000;
const DICE_LENGTH = 100_000;
const VALUES_DEPTH = 4;
const FILE_KB = 256;
const FILE_LENGTH = 4 * Math.ceil((FILE_KB * 1024) / 3);

const OPEN_TO_PLAYERS = ["act", "declare", "odds", "describe", "import", "card"];

/**
 * @param {(value: unknown) => boolean} fits
 * @param {string} allowed The key of the words for what fits.
 * @param {Record<string, string|number>} [limits]
 * @returns {Check}
 */
const must = (fits, allowed, limits) => (value, field) => {
  if (fits(value)) return value;
  const data = { field, value: quoted(value), allowed: say(allowed, limits) };
  const key = value === undefined ? "ENFILADE.Host.MissingFromIntent" : "ENFILADE.Host.BadIntent";
  throw new Refused("invalid_request", say(key, data));
};

/** @type {(check: Check, fallback?: unknown) => Check} */
const optional = (check, fallback) => (value, field) => (value == null ? structuredClone(fallback) : check(value, field));

/** @type {(most: number) => Check} */
const text = (most) => must((value) => isText(value) && value.length <= most, "ENFILADE.Host.Allowed.Text", { most });

/** @type {(least: number) => Check} */
const number = (least) =>
  must((value) => Number.isSafeInteger(value) && Number(value) >= least, "ENFILADE.Host.Allowed.Number", { least });

/** @type {(...choices: string[]) => Check} */
const oneOf = (...choices) =>
  must((value) => isText(value) && choices.includes(value), "ENFILADE.Host.Allowed.OneOf", {
    choices: choices.join(", "),
  });

/** @type {(most: number) => Check} */
const values = (most) =>
  must(
    (value) => isRecord(value) && isShallow(value, VALUES_DEPTH) && JSON.stringify(value).length <= most,
    "ENFILADE.Host.Allowed.Values",
  );

/** @type {(check: Check, least: number, most: number) => Check} */
const list = (check, least, most) => (value, field) => {
  const items = Array.isArray(value) ? value : [];
  const fits = () => items === value && items.length >= least && items.length <= most;
  must(fits, "ENFILADE.Host.Allowed.List", { least, most })(value, field);
  return Array.from(items, (item, place) => check(item, `${field}[${place}]`));
};

/** Keeps only the named keys. @type {(shape: Record<string, Check>) => Check} */
const object = (shape) => (value, field) => {
  const given = isRecord(value) ? value : {};
  must(isRecord, "ENFILADE.Host.Allowed.Object")(value, field || "intent");
  const read = Object.entries(shape).map(([key, check]) => [key, check(given[key], field ? `${field}.${key}` : key)]);
  return Object.fromEntries(read.filter(([, kept]) => kept !== undefined));
};

const id = must((value) => isText(value) && value !== "" && value.length <= ID_LENGTH, "ENFILADE.Host.Allowed.Id", {
  most: ID_LENGTH,
});
/** The bridge numbers a declaration's shots after a "#". @type {Check} */
const intentId = (value, field) =>
  must(() => !String(value).includes("#"), "ENFILADE.Host.Allowed.NoHash")(id(value, field), field);
/** @type {Check} */
const file = (value, field) => {
  if (typeof value !== "string" || value.length <= FILE_LENGTH) return text(FILE_LENGTH)(value, field);
  throw new Refused("invalid_request", say("ENFILADE.Host.FileTooBig", { most: FILE_KB }));
};
const secret = optional(must((value) => typeof value === "boolean", "ENFILADE.Host.Allowed.Flag"));
const dice = optional(values(DICE_LENGTH));
const tokens = list(id, 0, MOST_TARGETS);
const shot = { weapon: id, targets: optional(tokens, []), options: optional(values(VALUES_LENGTH), {}) };
const cardRef = { journal: id, card: number(1) };
const change = { ...cardRef, options: optional(values(VALUES_LENGTH)), dice };

/** @type {Record<Intent["do"], Record<string, Check>>} */
const SHAPES = {
  act: { action: oneOf("attack", "reload", "clear_jam"), shooter: id, ...shot, dice, secret },
  declare: { shooter: id, shots: list(object(shot), 1, MOST_SHOTS), secret },
  odds: { shooter: id, ...shot },
  describe: {},
  import: { name: text(ID_LENGTH), data: file },
  card: { ...cardRef, formats: optional(list(oneOf("html", "text", "markdown", "bbcode", "roll20"), 1, 5)) },
  apply: { ...cardRef, targets: optional(tokens) },
  approve: change,
  amend: change,
  decline: { ...cardRef, reason: optional(text(VALUES_LENGTH)) },
  undo: cardRef,
  restore: cardRef,
  settings: { settings: values(VALUES_LENGTH) },
  end_turn: {
    round: object({ combat: id, number: number(0), acting: list(id, 0, MOST_COMBATANTS) }),
    ends: oneOf("turn", "round", "combat"),
    combatants: list(id, 0, MOST_COMBATANTS),
  },
};

/**
 * A copy of the intent with only its known keys, once its shape is right and this user may ask such a thing.
 * @param {unknown} raw
 * @param {User} user
 * @returns {Intent}
 */
export function readIntent(raw, user) {
  const head = { id: intentId, do: oneOf(...Object.keys(SHAPES)) };
  const { do: verb } = /** @type {Intent} */ (object(head)(raw, ""));
  if (!user.gm && !OPEN_TO_PLAYERS.includes(verb)) throw new Refused("forbidden", say("ENFILADE.Host.GmOnly"));
  const intent = /** @type {Intent} */ (structuredClone(object({ ...head, ...SHAPES[verb] })(raw, "")));
  if ("dice" in intent && Object.keys(intent.dice ?? {}).length === 0) delete intent.dice;
  if (!user.gm && "dice" in intent) throw new Refused("forbidden", say("ENFILADE.Host.GmOnlyDice"));
  if (!user.gm && "secret" in intent && intent.secret) throw new Refused("forbidden", say("ENFILADE.Host.GmOnlySecret"));
  return intent;
}

/**
 * @param {unknown} value
 * @param {number} depth
 * @returns {boolean} Whether it is plain JSON, nested no deeper than this.
 */
function isShallow(value, depth) {
  if (typeof value === "number") return Number.isFinite(value);
  if (value == null || typeof value === "string" || typeof value === "boolean") return true;
  return typeof value === "object" && depth > 0 && Object.values(value).every((item) => isShallow(item, depth - 1));
}

/** @param {unknown} value */
function quoted(value) {
  const json = isShallow(value, VALUES_DEPTH) && JSON.stringify(value);
  const whole = json || (typeof value === "object" ? "{…}" : String(value));
  return whole.length > 40 ? `${whole.slice(0, 40)}…` : whole;
}
