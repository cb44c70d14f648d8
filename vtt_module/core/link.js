import { Refused, refusedFrom } from "./refused.js";
import { isText, parseJson } from "./values.js";
import { say } from "./words.js";

/** @import {Frame} from "./types.js" */

/**
 * As much of a `WebSocket` as is used, for a tabletop whose real one lives elsewhere. It dispatches `open`, `message`
 * (with `data`) and `close`.
 * @typedef {EventTarget & {send(text: string): void, close(): void}} Socket
 */
/** @typedef {(url: string) => Socket} OpenSocket */
/** @typedef {ReturnType<typeof setTimeout>} Timer */
/** @typedef {{id: string, lastId: string, resolve(result: unknown): void, reject(error: Refused): void, timer: Timer}} Waiting */

export const PROTOCOL = 1;

/** A link that stays silent this long after being asked something is dead, whatever the socket says. */
export const SILENCE_MS = 8_000;

/** After this long a frame is not sent again: a shot must not go off when the table has moved on. */
export const GIVE_UP_MS = 30_000;

/** The id of the event that completes a command. A declaration makes one for each weapon. @type {(id: string, declared?: number) => string} */
export const lastEventId = (id, declared) => (declared ? `${id}#${declared}` : id);

/** Nobody knows whether a frame has landed. If it was `interrupted`, that is because its link was lost. */
export const inDoubt = (code = "late") => new Refused(code, say("ENFILADE.Host.Late"));

/** One socket to the bridge, from its opening frame to its end. It never reconnects. */
export class Link {
  #socket;
  #onClose;
  #closed = false;
  /** @type {Timer|undefined} */
  #watchdog;
  /** @type {Set<Waiting>} */
  #waiting = new Set();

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
      this.#answer(frame);
      onFrame(frame);
    });
    this.#expectAnswer();
  }

  /** @type {(frame: Frame, deadline: number) => Promise<any>} Gives a command's last event or a query's result. */
  ask(frame, deadline) {
    this.tell(frame);
    this.#expectAnswer();
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(inDoubt()), deadline - Date.now());
      this.#waiting.add({ id: frame.id, lastId: lastEventId(frame.id, (frame.requests ?? frame.attacks)?.length), resolve, reject, timer });
    });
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
    for (const { reject, timer } of this.#waiting) {
      clearTimeout(timer);
      reject(inDoubt("interrupted"));
    }
  }

  /** The bridge answers each frame, even two with one id, so an answer is for the oldest that it fits. @param {Frame} frame */
  #answer(frame) {
    const { type, id, error, result } = frame;
    const waiting = [...this.#waiting].find((sent) => id === (type === "event" ? sent.lastId : sent.id));
    if (!waiting || type === "intent") return;
    clearTimeout(waiting.timer);
    this.#waiting.delete(waiting);
    if (error) waiting.reject(refusedFrom(error));
    else waiting.resolve(result ?? frame);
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
