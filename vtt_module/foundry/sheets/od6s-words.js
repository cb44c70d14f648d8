// OpenD6 stores some values in the language of whoever entered them, and one world may hold several languages.

import { lowerCase } from "./od6s-scores.js";

/** Each word in English, Spanish, French and Russian, under the system's key for it. */
const WORDS = {
  RANGED: ["ranged", "distancia", "arme à distance", "дальний"],
  MISSILE: ["missile", "misil", "снаряд"],
  MELEE: ["melee", "cuerpo a cuerpo", "mêlée", "ближний"],
  THROWN: ["thrown", "lanzar", "arme de jet", "метание"],
  EXPLOSIVE: ["explosive", "explosivo", "взрывной"],
  DODGE: ["dodge", "esquivar", "esquive", "уворот", "уклонение"],
  WILLPOWER: ["willpower", "fuerza de voluntad", "voluntad", "volonté", "сила воли", "воля"],
  COMMAND: ["command", "mando", "commandement", "командование"],
};

/** The system's full key for one of its words. @param {string} name */
const keyFor = (name) => `${game.system.id.toUpperCase().replaceAll("-", "_")}.${name}`;

/** A key without the system's prefix, which changed in version 3. @param {unknown} key */
export const bareKey = (key) => String(key ?? "").replace(/^\w*OD6S\./, "");

/** Whether stored text is that word: in a language above, in this browser's, or as its key. @type {(stored: unknown, name: keyof WORDS) => boolean} */
export const means = (stored, name) => bareKey(stored) === name || [...WORDS[name], lowerCase(game.i18n.localize(keyFor(name)))].includes(lowerCase(stored));
