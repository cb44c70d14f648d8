/** @template {Record<string, unknown>} Topics What each topic's listeners are given. */
export class Emitter {
  /** @type {{[Topic in keyof Topics]?: Set<(value: Topics[Topic]) => void>}} */
  #listeners = {};

  /**
   * @template {keyof Topics} Topic
   * @param {Topic} topic
   * @param {(value: Topics[Topic]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(topic, listener) {
    const listeners = this.#listeners[topic] ?? new Set();
    this.#listeners[topic] = listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /**
   * @protected
   * @template {keyof Topics} Topic
   * @param {Topic} topic
   * @param {Topics[Topic]} value
   */
  emit(topic, value) {
    for (const listener of [...(this.#listeners[topic] ?? [])]) {
      try {
        listener(value);
      } catch (error) {
        // A broken status light must not cost the table an event.
        console.error(error);
      }
    }
  }
}
