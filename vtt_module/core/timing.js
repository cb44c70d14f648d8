const FIRST_MS = 250;
const LONGEST_MS = 10_000;

/**
 * How long to wait before trying again. The jitter keeps a club's tables from all coming back in the same instant.
 * @param {number} failures So far, in a row.
 */
export function backoff(failures) {
  const ceiling = Math.min(LONGEST_MS, FIRST_MS * 2 ** (failures - 1));
  return (ceiling * (1 + Math.random())) / 2;
}

/** @type {(ms: number) => Promise<undefined>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs jobs one at a time, in the order given. */
export class SerialQueue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  run(job) {
    const result = this.#last.then(job);
    this.#last = result.catch(() => {});
    return result;
  }
}
