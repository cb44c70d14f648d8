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
export const parseJson = (text) => attempt(() => JSON.parse(String(text)));

/** Whether two values are alike as JSON, a missing one being null. @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** @type {(values: Record<string, any>) => Record<string, any>} */
export const withoutNulls = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));

/** Leaves out what a command need not be told: false, null, and objects with nothing in them. @param {Record<string, any>} parts */
export const withoutEmpty = (parts) => Object.fromEntries(Object.entries(parts).filter(([, part]) => part && !same(part, {})));

/**
 * @template T
 * @param {() => T} read
 * @returns {T|null} Null if it throws.
 */
export function attempt(read) {
  try {
    return read();
  } catch {
    return null;
  }
}

/** A new random id. `crypto.randomUUID` is not used because a plain http page lacks it. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const shortId = () => newId().slice(0, 10);
