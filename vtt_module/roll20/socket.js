/** A tab's end of the websocket that the service worker holds for it. Opening one wakes the worker. */
export class WorkerSocket extends EventTarget {
  #port = chrome.runtime.connect();
  #open = true;

  constructor() {
    super();
    this.#port.onMessage.addListener(({ type, data, code }) => {
      if (type === "close") this.#closed(code);
      else this.dispatchEvent(new MessageEvent(type, { data }));
    });
    this.#port.onDisconnect.addListener(() => {
      // Unread, it would be logged as an error.
      void chrome.runtime.lastError;
      this.#closed();
    });
  }

  /** @param {string} text */
  send(text) {
    if (this.#open) this.#port.postMessage(text);
  }

  close() {
    if (this.#open) this.#port.disconnect();
    this.#open = false;
  }

  /** @param {number} [code] */
  #closed(code) {
    if (!this.#open) return;
    this.close();
    this.dispatchEvent(new CloseEvent("close", { code }));
  }
}
