// `game.i18n`. A sentence that the world's language lacks is shown in English.

import { world } from "./server.js";
import { strict, utils } from "./utils.js";

const words = {};

/** Takes a catalogue for each language: `{ en: {…}, es: {…} }`. */
export function translate(catalogues) {
  for (const [lang, catalogue] of Object.entries(catalogues)) Object.assign((words[lang] ??= {}), utils.flattenObject(catalogue));
}

const find = (key) => words[i18n.lang]?.[key] ?? words.en?.[key];

export const i18n = strict("game.i18n", {
  get lang() { return world.lang ?? "en"; },
  has: (key) => find(key) !== undefined,
  localize(key) {
    if (key.startsWith("ENFILADE.") && !i18n.has(key)) reportError(new Error(`No text for ${key}`));
    return find(key) ?? key;
  },
  format: (key, data = {}) =>
    i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (!(name in data)) reportError(new Error(`No value for {${name}} in ${key}`));
      return data[name];
    }),
});
