// Values as people type them on sheets. Each function gives null for one that it cannot be sure of.

const YARDS_IN = /** @type {const} */ ([
  [/^(ft|foot|feet|'|′)$/, 1 / 3],
  // The translated books give the same figures in metres, and the game system treats the two alike.
  [/^(yds?|yards?|m|met(re|er)s?)$/, 1],
]);

/** @param {unknown} typed */
const tidy = (typed) => String(typed ?? "").normalize("NFKC").replace(/[−–—]/g, "-").trim().toLowerCase();

/** @param {unknown} typed Whether it says that there is nothing here. */
export const isBlank = (typed) => /^(-*|none|n\/a|null)$/.test(tidy(typed));

/**
 * A whole number; one below zero counts as none.
 * @param {unknown} typed
 */
export const count = (typed) => (/^[+-]?\d+(\.0*)?$/.test(tidy(typed)) ? Math.max(0, Number(tidy(typed))) : null);

/**
 * A whole number, which may be below zero.
 * @param {unknown} typed
 */
export const signed = (typed) => (/^[+-]?\d+$/.test(tidy(typed)) ? Number(tidy(typed)) : null);

/**
 * The parts of a value given by range or by magazine: `4D6/2D6/1D6`.
 * @param {unknown} typed
 */
export const parts = (typed) => tidy(typed).split(/\s*\/\s*/);

/**
 * The sizes of magazine in `20/30/50`, smallest first.
 * @param {unknown} typed
 */
export function capacities(typed) {
  const sizes = tidy(typed).split(/\s*(?:\/|, |\bor\b)\s*/).map((size) => count(size.replace(/\s*\p{L}+\.?$/u, "")));
  return sizes.every((size) => size !== null) && !sizes.includes(0) ? sizes.sort((one, other) => one - other) : null;
}

/**
 * `00` is 100, and so is a weapon with no number. `96+` and `96-00` are 96.
 * @param {unknown} typed
 */
export function malfunction(typed) {
  if (isBlank(typed)) return 100;
  const number = count(tidy(typed).replace(/\s*(\+|%|-\s*1?00)$/, ""));
  return number === null || number > 100 ? null : number || 100;
}

/**
 * The most shots in `3` or `1 (3)`. A fraction, such as `1/3`, is one shot every few rounds.
 * @param {unknown} typed
 */
export function usesPerRound(typed) {
  const numbers = tidy(typed).replace(/\b1\s*[/⁄]\s*\d+/g, "1").match(/\d*[.,]?\d+/g);
  return numbers && Math.max(1, ...numbers.map((number) => Math.floor(Number(number.replace(",", ".")))));
}

/**
 * A length on a map, in yards.
 * @param {number} length
 * @param {string} units
 */
export function inYards(length, units) {
  const scale = YARDS_IN.find(([pattern]) => pattern.test(tidy(units).replace(/\.$/, "")))?.[1];
  return scale ? length * scale : null;
}

/**
 * A range, in yards unless it says otherwise: `15`, `15ft`, `@STR/5`.
 * @param {unknown} typed
 * @param {(characteristic: string) => number|null} lookUp
 */
export function yards(typed, lookUp) {
  const [, name, number, divisor = "1", units] =
    /^(?:@?([a-z]{3})|(\d+(?:[.,]\d\d?)?))(?:\s*\/\s*([1-9]\d*))?\s*([a-z'′]*\.?)$/.exec(tidy(typed)) ?? [];
  // `10/20` is two ranges, never a fraction.
  if (number && divisor !== "1") return null;
  const length = name ? lookUp(name) : number ? Number(number.replace(",", ".")) : null;
  return length === null ? null : inYards(length / Number(divisor), units || "yd");
}
