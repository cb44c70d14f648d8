import { isText, parseJson } from "./values.js";

/** @import {Frame} from "./types.js" */

/**
 * As much of a `WebSocket` as is used, for a tabletop whose real one lives elsewhere. It dispatches `open`, `message`
 * (with `data`) and `close`.
 * @typedef {EventTarget & {send(text: string): void, close(): void}} Socket
 */
/** @typedef {(url: string) => Socket} OpenSocket */

export const PROTOCOL = 1;

/** A link that stays silent this long after being asked something is dead, whatever the socket says. */
export const SILENCE_MS = 8_000;

/** One socket to the bridge, from its opening frame to its end. It never reconnects. */
export class Link {
  #socket;
  #onClose;
  #closed = false;
  /** @type {ReturnType<typeof setTimeout>|undefined} */
  #watchdog;

  /**
   * Throws if the browser forbids the address.
   * @param {string} url
   * @param {Frame} first
   * @param {{onFrame: (frame: Frame) => void, onClose: () => void}} listeners
   *   `onClose` is called once, unless `close` was called first.
   * @param {OpenSocket} [openSocket]
   */
  constructor(url, first, { onFrame, onClose }, openSocket = (address) => new WebSocket(address)) {
    this.#socket = openSocket(url);
    this.#onClose = onClose;
    this.#socket.addEventListener("open", () => this.tell(first));
    this.#socket.addEventListener("error", () => this.#end());
    this.#socket.addEventListener("close", () => this.#end());
    this.#socket.addEventListener("message", (event) => {
      const frame = parseJson(Object(event).data);
      if (this.#closed || !isText(frame?.type)) return;
      clearTimeout(this.#watchdog);
      this.#watchdog = undefined;
      onFrame(frame);
    });
    this.#expectAnswer();
  }

  /** @param {Frame} frame One that the bridge will answer. */
  ask(frame) {
    this.tell(frame);
    this.#expectAnswer();
  }

  /** @param {Frame} frame One that gets no answer. */
  tell(frame) {
    if (!this.#closed) this.#socket.send(JSON.stringify(frame));
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#watchdog);
    this.#socket.close();
  }

  #expectAnswer() {
    if (!this.#closed) this.#watchdog ??= setTimeout(() => this.#end(), SILENCE_MS);
  }

  #end() {
    if (this.#closed) return;
    this.close();
    this.#onClose();
  }
}
