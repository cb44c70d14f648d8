/** @typedef {Record<string, string|number>} Blanks */
/** @typedef {{[key: string]: string|Catalogue}} Catalogue */

const CATALOGUES = ["host.en.json", "core.en.json"];

/** @type {Map<string, string>} */
const sentences = new Map();

/** @type {(key: string, data: Record<string, string>) => string} */
let translate = (key, data) =>
  (sentences.get(key) ?? key).replace(/\{(\w+)\}/g, (blank, name) => (Object.hasOwn(data, name) ? data[name] : blank));

/**
 * The sentence for a key, with its `{blanks}` filled in. It is plain text, never HTML.
 * @param {string} key
 * @param {Blanks} [data]
 */
export function say(key, data = {}) {
  return translate(key, Object.fromEntries(Object.entries(data).map(([name, value]) => [name, String(value)])));
}

/**
 * Hands translation to a tabletop that has language files of its own.
 * @param {(key: string, data: Record<string, string>) => string} format
 */
export function useWords(format) {
  translate = format;
}

/**
 * Learns a catalogue's sentences. As in Foundry's language files, keys may be dotted, nested or both.
 * @param {Catalogue} catalogue
 * @param {string} [prefix]
 */
export function addWords(catalogue, prefix = "") {
  for (const [key, value] of Object.entries(catalogue)) {
    if (typeof value === "string") sentences.set(prefix + key, value);
    else addWords(value, `${prefix}${key}.`);
  }
}

/** Fetches core's English. Node cannot fetch a file: read the catalogues there, and pass them to `addWords`. */
export async function loadWords() {
  await Promise.all(
    CATALOGUES.map(async (name) => {
      const response = await fetch(new URL(`../lang/${name}`, import.meta.url));
      if (!response.ok) throw new Error(`Cannot load ${name}: HTTP ${response.status}`);
      addWords(await response.json());
    }),
  );
}
