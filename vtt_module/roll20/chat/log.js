// Reads Roll20's chat log.

import { newId } from "../../core/values.js";
import { guardPresses } from "../../ui/double-press.js";
import { missingParts, pageChanged } from "../page/client.js";
import { MESSAGE, PARTS } from "../page/site.js";
import { isCommand } from "./command.js";
import { post } from "./post.js";
import { Repeats, sentAt } from "./repeats.js";
import { noticeToGm } from "./text.js";

/** @import { Byline } from "./speaker.js" */
/**
 * A message that is meant for us. A `repeat` is the second half of a double click.
 * @typedef {{id: string, text: string, whispered: boolean, byline: Byline, repeat?: boolean}} Message
 */

const ECHO_MS = 15_000;
/** Roll20 drops what is sent before its chat has started, so a greeting is sent again after this, and then ever less often. */
const GREET_AGAIN_MS = 2000;
/** How far a sender's clock may be behind the GM's. */
const SLOW_CLOCK_MS = 30_000;

/** @param {Element} element */
const idOf = (element) => element.getAttribute(MESSAGE.idAttribute) ?? "";

/**
 * The first message of this one's run, which alone says who spoke.
 * @param {Element} element
 */
function headOf(element) {
  const whispered = element.matches(MESSAGE.whisper);
  for (let at = /** @type {Element|null} */ (element); at; at = at.previousElementSibling) {
    if (!at.matches(MESSAGE.any)) continue;
    if (at.matches(MESSAGE.whisper) !== whispered) break;
    if (at.querySelector(MESSAGE.byline)) return at;
  }
  return element;
}

/**
 * @param {Element} element
 * @returns {Byline & {to?: string}}
 */
function bylineOf(element) {
  const head = headOf(element);
  const shown = head.querySelector(MESSAGE.byline)?.textContent?.trim() ?? "";
  // Only a whisper's byline is in Roll20's words: aloud, a player may call themselves "(To GM)".
  const [to, from] = [MESSAGE.sent, MESSAGE.received].map((form) =>
    head.matches(MESSAGE.whisper) ? shown.match(form)?.[1] : undefined,
  );
  return {
    own: element.matches(MESSAGE.own) || to !== undefined,
    name: from ?? shown.replace(/:$/, ""),
    player: element.getAttribute(MESSAGE.playerAttribute) ?? undefined,
    account: head.querySelector(MESSAGE.avatar)?.getAttribute("src")?.match(MESSAGE.account)?.[1],
    to,
  };
}

/**
 * @param {Element} element
 * @returns {Message|null}
 */
function messageOf(element) {
  if (element.querySelector(MESSAGE.template)) return null;
  const text = [...element.childNodes]
    .filter((node) => !(node instanceof Element && node.matches(MESSAGE.trimmings)))
    .map((node) => node.textContent)
    .join("")
    .trim();
  const whispered = element.matches(MESSAGE.whisper);
  if (!isCommand(text, whispered)) return null;
  const { to, ...byline } = bylineOf(element);
  // The GM may whisper a macro to a player, to show them how.
  return to === undefined || /^gm$/i.test(to) ? { id: idOf(element), text, whispered, byline } : null;
}

const drawn = () => [...document.querySelectorAll(`${PARTS.log} ${MESSAGE.any}`)];

/** A command that is still in the log. @param {string} id */
export function findMessage(id) {
  const element = drawn().find((each) => idOf(each) === id);
  return element ? messageOf(element) : null;
}

/**
 * Passes on each new command once. History streams in at no fixed time and the GM's clock may be wrong, so "new" means
 * later than a greeting of our own. Its coming back also proves that chat works in both directions.
 */
export class ChatListener {
  #onMessage;
  #tag = newId().slice(0, 6);
  #observer = new MutationObserver(() => this.#read());
  /** @type {Element|null} */
  #log = null;
  /** When each greeting was sent. @type {number[]} */
  #greetings = [];
  /** The greeting's id. @type {string|undefined} */
  #since;
  /** @type {Set<string>} */
  #seen = new Set();
  #repeats = new Repeats();

  /** @param {(message: Message) => void} onMessage */
  constructor(onMessage) {
    this.#onMessage = onMessage;
  }

  /**
   * Starts listening, or finds the log again if Roll20 has replaced it. Refuses if the greeting went astray.
   * @returns {boolean} Whether new commands are being heard yet.
   */
  listen() {
    const log = document.querySelector(PARTS.log);
    if (log instanceof HTMLElement && log !== this.#log) {
      // The answer to a click scrolls the log, which can bring another button under a double click's second half.
      this.#log = guardPresses(log, MESSAGE.button);
      this.#observer.disconnect();
      this.#observer.observe(log, { childList: true, subtree: true });
      this.#read();
    }
    const due = (this.#greetings.at(-1) ?? 0) + GREET_AGAIN_MS * this.#greetings.length;
    if (this.#since === undefined && Date.now() > due && !log?.textContent?.includes(`(${this.#tag})`)) {
      post([noticeToGm("Listening", `in this tab (${this.#tag})`)]);
      this.#greetings.push(Date.now());
    }
    if (this.#since !== undefined && !MESSAGE.id.test(this.#since))
      throw pageChanged(`it cannot tell the time from ${MESSAGE.idAttribute}`);
    if (this.#since === undefined && Date.now() - this.#greetings[0] > ECHO_MS)
      throw missingParts([`its own whisper as ${MESSAGE.any}${MESSAGE.whisper}`]);
    return this.#since !== undefined;
  }

  #read() {
    const elements = drawn();
    this.#since ??= elements
      .find((each) => each.matches(MESSAGE.whisper) && each.textContent?.includes(`(${this.#tag})`))
      ?.getAttribute(MESSAGE.idAttribute) ?? undefined;
    if (!this.#since || !MESSAGE.id.test(this.#since)) return;
    const since = this.#since;
    const unseen = elements.slice(elements.findIndex((each) => idOf(each) === since) + 1).filter((each) => !this.#seen.has(idOf(each)));
    for (const element of elements) this.#seen.add(idOf(element));
    // What is dated before the greeting but drawn after it is late history, which comes in a heap, or is from a slow clock.
    const early = unseen.filter((each) => idOf(each) < since);
    const isHistory = early.some((each) => !messageOf(each) || sentAt(since) - sentAt(idOf(each)) > SLOW_CLOCK_MS);
    for (const element of unseen) {
      const message = !(isHistory && early.includes(element)) && messageOf(element);
      if (message) this.#onMessage({ ...message, repeat: this.#repeats.isRepeat(message) });
    }
  }
}
