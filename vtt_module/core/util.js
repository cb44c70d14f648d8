/** @type {(ms: number) => Promise<undefined>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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
