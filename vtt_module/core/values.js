/**
 * @param {unknown} value
 * @returns {value is Record<string, any>} Whether it is what JSON calls an object.
 */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} value
 * @returns {value is string}
 */
export const isText = (value) => typeof value === "string";

/** @param {unknown} text Gives null if it is not JSON. */
export function parseJson(text) {
  try {
    return JSON.parse(String(text));
  } catch {
    return null;
  }
}
