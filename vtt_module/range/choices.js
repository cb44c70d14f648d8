// What one person has chosen at one table. It stays in their browser, and nobody else's clicks change it.

import { StoredValue } from "./storage.js";

/** @import {Aims, Choice} from "./aim.js" */
/** @import {Token} from "./tokens.js" */

export class Choices {
  /**
   * @param {string} table
   * @param {string} user
   */
  constructor(table, user) {
    this.aims = new StoredValue(`kept.${table}.${user}.aims`, () => /** @type {Aims} */ ({ shooter: null, of: {} }));
  }

  /** @param {string | null} shooter */
  chooseShooter(shooter) {
    this.aims.update((aims) => ({ ...aims, shooter }));
  }

  /**
   * @param {Token} shooter
   * @param {Choice} choice
   */
  remember({ id }, choice) {
    this.aims.update((aims) => ({ ...aims, of: { ...aims.of, [id]: { ...aims.of[id], ...choice } } }));
  }
}
