// The content script and the page's own world share only the DOM. Its events are synchronous, so a token can be read,
// changed and saved with nobody's edit slipping in between.

export const CALL = "enfilade:call";
export const RESULT = "enfilade:result";
export const TURNS_CHANGED = "enfilade:turns";

/**
 * Only a string crosses between worlds unharmed.
 * @param {string} type
 * @param {unknown} [data]
 */
export const signal = (type, data = null) => document.dispatchEvent(new CustomEvent(type, { detail: JSON.stringify(data) }));

/**
 * @template Data
 * @param {string} type
 * @param {(data: Data) => void} listener
 * @returns {() => void} Stops listening.
 */
export function onSignal(type, listener) {
  /** @param {Event} event */
  const receive = (event) => event instanceof CustomEvent && listener(JSON.parse(event.detail));
  document.addEventListener(type, receive);
  return () => document.removeEventListener(type, receive);
}
