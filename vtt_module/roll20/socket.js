/** A tab's end of the websocket that the service worker holds for it. Opening one wakes the worker. */
export class WorkerSocket extends EventTarget {
  #port = chrome.runtime.connect();

  constructor() {
    super();
    this.#port.onMessage.addListener(({ type, data }) => this.dispatchEvent(new MessageEvent(type, { data })));
    this.#port.onDisconnect.addListener(() => {
      // Unread, it would be logged as an error.
      void chrome.runtime.lastError;
      this.dispatchEvent(new Event("close"));
    });
  }

  /** @param {string} text */
  send(text) {
    this.#port.postMessage(text);
  }

  close() {
    this.#port.disconnect();
  }
}
