// One tab's place at one scene's table: its socket, and the host that answers its clicks.

import { Connection } from "../core/connection.js";
import { Host } from "../core/host.js";
import { socketUrl } from "../core/pairing.js";
import { Scene } from "./scene.js";
import { rangeTabletop } from "./tabletop.js";

export class Sitting {
  #unsubscribers;

  /**
   * @param {string} table
   * @param {string} token
   * @param {object} page
   * @param {() => void} page.changed The connection's status or the description has changed.
   * @param {(message: string) => void} page.warn
   */
  constructor(table, token, { changed, warn }) {
    const ruleset = (/** @type {string} */ name) => this.host.description?.rulesets.find((each) => each.name === name);
    this.scene = new Scene(table);
    this.connection = new Connection({ url: socketUrl(location.origin), token, table });
    /** @type {Host} */
    this.host = new Host(this.connection, rangeTabletop(this.scene, { ruleset, warn }));
    this.#unsubscribers = [this.connection.on("status", changed), this.host.on("description", changed)];
    this.connection.start();
  }

  /** Resolves once the bridge has described its rulesets. @returns {Promise<void>} */
  described() {
    return new Promise((resolve) => {
      if (this.host.description) resolve();
      else this.#unsubscribers.push(this.host.on("description", () => resolve()));
    });
  }

  leave() {
    for (const unsubscribe of this.#unsubscribers) unsubscribe();
    this.host.stop();
    this.connection.stop();
  }
}
