// A GM tab's connection to the bridge. Every paired GM tab has one, and the bridge says which of them is the host.

import { Connection } from "../core/connection.js";
import { Emitter } from "../core/emitter.js";
import { Host } from "../core/host.js";
import { pair } from "../core/pairing.js";
import { MODULE, readSetting, tableName, writeSetting } from "./stored.js";
import { foundryTabletop } from "./tabletop.js";

/** @import {Description, Status, TableEvent} from "../core/types.js" */
/** @typedef {{url: string, token: string, table: string}} Pairing */

/** @returns {Pairing|null} A browser's settings are shared by all the worlds on a server, so it keeps one for each. */
export function savedPairing() {
  const table = tableName();
  return readSetting("pairings")?.tables.find((/** @type {Pairing} */ pairing) => pairing.table === table) ?? null;
}

/** @extends {Emitter<{status: Status|null, description: Description, event: TableEvent}>} */
class HostSession extends Emitter {
  /** @type {Connection|null} */
  connection = null;
  /** @type {Host|null} */
  host = null;
  #pairing = "";

  /** Null while this browser is not paired. */
  get status() {
    return this.connection?.status ?? null;
  }

  start() {
    addEventListener("storage", ({ key }) => key === `${MODULE}.pairings` && this.#connect());
    // Another tab's first pairing also names the world's table, and that news may come second.
    for (const hook of /** @type {const} */ (["createSetting", "updateSetting"])) Hooks.on(hook, () => void (this.connection || this.#connect()));
    this.#connect();
  }

  /**
   * @param {string} url
   * @param {string} code May be empty if this browser is paired and only the address has changed.
   */
  async pair(url, code) {
    const saved = savedPairing();
    // Many worlds are called "my-world", so the name has a random part. A code for one table gives a new world that table instead.
    const wanted = tableName() ?? `${game.world.id.slice(0, 40)}-${foundry.utils.randomID(8)}`;
    const name = `${game.user.name} in Foundry: ${game.world.title ?? game.world.id}`;
    const { token, table } = saved && !code ? saved : await pair({ url, code, name, table: wanted, suggested: !tableName(), hosting: true });
    if (!tableName()) await writeSetting("table", { world: game.world.id, name: table });
    const others = readSetting("pairings")?.tables.filter((/** @type {Pairing} */ other) => other.table !== table) ?? [];
    await writeSetting("pairings", { tables: [...others, { url, token, table }] });
    this.#connect();
  }

  #connect() {
    const pairing = savedPairing();
    if (!pairing) return;
    if (JSON.stringify(pairing) !== this.#pairing || !this.connection) {
      this.host?.stop();
      this.#pairing = JSON.stringify(pairing);
      this.connection = new Connection(pairing);
      const gm = { id: game.user.id, name: game.user.name, gm: true };
      /** @type {Host} */
      const host = new Host(this.connection, foundryTabletop(() => host.description?.rulesets ?? [], (intent) => host.handle(intent, gm)));
      this.host = host;
      this.connection.on("status", (status) => this.emit("status", status));
      this.connection.on("event", (event) => this.emit("event", event));
      this.host.on("description", (description) => this.emit("description", description));
    }
    this.connection.start();
    this.emit("status", this.status);
  }
}

export const session = new HostSession();
