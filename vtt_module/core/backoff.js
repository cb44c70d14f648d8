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
