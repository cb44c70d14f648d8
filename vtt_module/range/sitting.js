// One tab's place at one scene's table: its socket, and the host that answers its clicks.

import { Connection } from "../core/connection.js";
import { Host } from "../core/host.js";
import { socketUrl } from "../core/pairing.js";
import { Scene } from "./scene.js";
import { rangeTabletop } from "./tabletop.js";

/** @import {Notice} from "./range.js" */

export class Sitting {
  #unsubscribers;

  /**
   * @param {string} table
   * @param {string} token
   * @param {object} page
   * @param {() => void} page.changed The connection's status or the description has changed.
   * @param {(notice: Notice) => void} page.tellGm
   */
  constructor(table, token, { changed, tellGm }) {
    const warn = (/** @type {string} */ message) => tellGm({ tone: "refusal", lines: [message] });
    const ruleset = (/** @type {string} */ name) => this.host.description?.rulesets.find((each) => each.name === name);
    this.scene = new Scene(table);
    this.connection = new Connection({ url: socketUrl(location.origin), token, table });
    /** @type {Host} */
    this.host = new Host(this.connection, rangeTabletop(this.scene, { ruleset, warn, showsNumbers: () => this.#showsNumbers }));
    this.#unsubscribers = [
      this.connection.on("status", changed),
      this.connection.on("event", ({ kind, notes }) => kind === "turn_ended" && notes?.length && tellGm({ tone: "news", lines: notes })),
      this.host.on("description", changed),
      // A card that cannot be fetched now stays off the player's side, and is tried again with the next description.
      this.host.on("description", () => this.#redrawLog().catch(() => {})),
    ];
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

  /** Taken to be on until the bridge has said, so that no card is trusted that should not be. */
  get #showsNumbers() {
    return this.host.description?.settings.table.show_numbers ?? true;
  }

  /** Fetches again the cards that were drawn before the table began or ceased to show targets' numbers. */
  async #redrawLog() {
    for (const { card, numbers } of this.scene.log.read()) {
      if (this.connection.status.state !== "host" || card.journal !== this.connection.journal || numbers === this.#showsNumbers) continue;
      this.scene.post(await this.connection.send({ type: "card", event: card.card }), this.#showsNumbers);
    }
  }
}
