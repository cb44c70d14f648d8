// Reads Roll20's chat log and posts to it.

import { newId } from "../../core/values.js";
import { guardPresses } from "../../ui/double-press.js";
import { missingParts, pageChanged } from "../page/client.js";
import { EXTRAS, MESSAGE, PARTS } from "../page/site.js";
import { isCommand } from "./command.js";
import { Repeats } from "./repeats.js";
import { noticeToGm } from "./text.js";

/** @import { Byline } from "./speaker.js" */
/**
 * A message that is meant for us. A `repeat` is the second half of a double click.
 * @typedef {{id: string, text: string, whispered: boolean, byline: Byline, repeat?: boolean}} Message
 */

const ECHO_MS = 15_000;

/**
 * Sends lines in the GM's own name, leaving whatever they were typing as it was.
 * @param {string[]} lines
 */
export function post(lines) {
  const box = document.querySelector(PARTS.box);
  const send = document.querySelector(PARTS.send);
  if (!(box instanceof HTMLTextAreaElement)) throw missingParts([PARTS.box]);
  if (!(send instanceof HTMLElement)) throw missingParts([PARTS.send]);
  const voice = document.querySelector(`select${EXTRAS.speakingAs}`);
  const voices = voice instanceof HTMLSelectElement ? voice : { selectedIndex: 0 };
  const { value, selectionStart, selectionEnd } = box;
  const { selectedIndex } = voices;
  voices.selectedIndex = 0;
  for (const line of lines) {
    box.value = line;
    send.click();
  }
  voices.selectedIndex = selectedIndex;
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
}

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
  /** @type {number|undefined} */
  #greetedAt;
  /** The greeting's id. @type {string|undefined} */
  #since;
  /** @type {Set<string>} */
  #handled = new Set();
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
    if (this.#greetedAt === undefined) {
      post([noticeToGm("Listening", `in this tab (${this.#tag})`)]);
      this.#greetedAt = Date.now();
    }
    if (this.#since !== undefined && !MESSAGE.id.test(this.#since))
      throw pageChanged(`it cannot tell the time from ${MESSAGE.idAttribute}`);
    if (this.#since === undefined && Date.now() - this.#greetedAt > ECHO_MS)
      throw missingParts([`its own whisper as ${MESSAGE.any}${MESSAGE.whisper}`]);
    return this.#since !== undefined;
  }

  #read() {
    const elements = drawn();
    this.#since ??= elements
      .find((each) => each.matches(MESSAGE.whisper) && each.textContent?.includes(`(${this.#tag})`))
      ?.getAttribute(MESSAGE.idAttribute) ?? undefined;
    if (!this.#since || !MESSAGE.id.test(this.#since)) return;
    for (const element of elements) {
      const id = idOf(element);
      const message = id > this.#since && !this.#handled.has(id) && messageOf(element);
      if (!message) continue;
      this.#handled.add(id);
      this.#onMessage({ ...message, repeat: this.#repeats.isRepeat(message) });
    }
  }
}
