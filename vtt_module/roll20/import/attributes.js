// A character's stored attributes. Their names are in any letter case, and a field is stored only once it has been changed.

/** @typedef {{name: string, current: string, max: string}} Attribute */
/** Fields that are not blank, by their names in lower case. @typedef {Map<string, string>} Row */

const IN_A_ROW = /^repeating_([^_]+)_([^_]+)_(.+)$/;
/** A reference may name a row by its place, as in `repeating_skills_$0_skill`. */
const BY_PLACE = /^repeating_([^_]+)_\$?(\d+)_(.+)$/;

export class Attributes {
  /** @type {Row} */
  #values = new Map();
  /** Rows' ids as they were first written, which sort in the order that the rows were made. @type {Map<string, string>} */
  #ids = new Map();

  /** @param {Attribute[]} stored */
  constructor(stored) {
    for (const { name, current, max } of stored) {
      if (current.trim()) this.#values.set(name.toLowerCase(), current.trim());
      if (max.trim()) this.#values.set(`${name.toLowerCase()}_max`, max.trim());
      const id = name.split("_")[2] ?? "";
      if (id !== id.toLowerCase()) this.#ids.set(id.toLowerCase(), id);
    }
  }

  /** @param {string} name In lower case. */
  get(name) {
    return this.#values.get(name);
  }

  /** The attributes that are in no section. @returns {Row} */
  plain() {
    return new Map([...this.#values].filter(([name]) => !name.includes("repeating_")));
  }

  sections() {
    return [...new Set([...this.#values.keys()].flatMap((name) => name.match(IN_A_ROW)?.[1] ?? []))].sort();
  }

  /** In the order that the sheet shows them. @param {string} section @returns {Row[]} */
  rows(section) {
    /** @type {Map<string, Row>} */
    const rows = new Map();
    for (const [name, value] of this.#values) {
      const [, within, id, field] = name.match(IN_A_ROW) ?? [];
      if (within === section) rows.set(id, (rows.get(id) ?? new Map()).set(field, value));
    }
    const made = [...rows.keys()].map((id) => this.#ids.get(id) ?? id).sort().map((id) => id.toLowerCase());
    const moved = this.get(`_reporder_repeating_${section}`)?.toLowerCase().split(",") ?? [];
    return [...new Set([...moved, ...made])].flatMap((id) => rows.get(id) ?? []);
  }

  /**
   * What a reference such as `@{firearms_handgun}` stands for. Any other text, or one that leads nowhere, stays as it is.
   * @param {string|undefined} text
   * @param {Record<string, string>} [defaults] The sheet's own.
   */
  resolve(text, defaults = {}) {
    const name = text?.match(/^@\{([^{}|]+)\}$/)?.[1].toLowerCase();
    if (!name) return text;
    const [, section, place, field] = name.match(BY_PLACE) ?? [];
    const value = section ? this.rows(section)[Number(place)]?.get(field) : this.get(name);
    return value ?? (Object.hasOwn(defaults, name) ? defaults[name] : text);
  }
}
