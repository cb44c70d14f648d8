// One tab's connection to one scene's table, and the host that reads and writes that scene's sheets.

import { Connection } from "../core/connection.js";
import { applyEffects, isStamped } from "../core/effects.js";
import { Host } from "../core/host.js";
import { socketUrl } from "../core/pairing.js";
import { sheetOf } from "../core/profile.js";
import { Scene } from "./scene.js";
import { controls } from "./tokens.js";

/** @import {Description, TableEvent} from "../core/types.js" */
/** @import {Notice} from "./range.js" */

export class HostSession {
  /**
   * @param {string} table
   * @param {string} token
   * @param {object} page
   * @param {() => void} page.changed The connection's status or the description has changed.
   * @param {(tone: Notice["tone"], ...lines: string[]) => void} page.tellGm
   */
  constructor(table, token, { changed, tellGm }) {
    const scene = new Scene(table);
    this.scene = scene;
    this.token = token;
    this.connection = new Connection({ url: socketUrl(location.origin), token, table });
    /** @type {Host} */
    this.host = new Host(this.connection, {
      loadCursor: async () => scene.cursor.read(),
      saveCursor: async (cursor) => scene.cursor.write(cursor),
      controls: async (user, id) => controls(user, scene.token(id)),
      round: async (id) => (scene.token(id) ? scene.round : null),
      show: async (card, event) => scene.post(card, this.#showsNumbers, tally(event)),
      write: async (id, effects, stamp) => {
        const found = scene.token(id);
        if (!found) return { effects };
        const ruleset = this.host.description?.rulesets.find(({ name }) => name === found.profile.ruleset);
        const { after, lost } = applyEffects(found.profile, effects, ruleset);
        if (!isStamped(found.stamp, stamp)) scene.change(id, () => ({ ...found, stamp, profile: after }));
        return { effects: lost };
      },
      async read(id) {
        const found = scene.token(id);
        return found ? sheetOf(found.profile, found) : null;
      },
      warn(message) {
        try {
          scene.warnings.update((warnings) => [...new Set([...warnings, message])]);
        } catch {
          // Storage may be the very fault that the warning is about.
          tellGm("refusal", message);
        }
      },
    });
    this.connection.on("status", changed);
    this.connection.on("event", ({ kind, notes }) => kind === "turn_ended" && notes?.length && tellGm("news", ...notes));
    this.host.on("description", changed);
    // A card that cannot be fetched now stays off the player's side, and is tried again with the next description.
    this.host.on("description", () => this.#redrawLog().catch(() => {}));
    /** The bridge's first description of its rulesets. @type {Promise<Description>} */
    this.described = new Promise((resolve) => this.host.on("description", resolve));
    this.connection.start();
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

/** @param {TableEvent} event */
function tally({ outcome }) {
  if (!outcome) return undefined;
  /** @type {{id: string, hits: number}[]} */
  const targets = outcome.targets;
  return { spent: outcome.ammo.spent, hits: Object.fromEntries(targets.map(({ id, hits }) => [id, hits])) };
}
