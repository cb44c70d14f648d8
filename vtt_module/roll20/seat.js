// One tab's seat at the bridge. The bridge makes one seat the host, and that one alone answers chat and the tracker.

import { Connection } from "../core/connection.js";
import { Host } from "../core/host.js";
import { socketUrl } from "../core/pairing.js";
import { Refused, reasonOf } from "../core/refused.js";
import { notice, row, toGm } from "./chat/text.js";
import { Memory } from "./memory.js";
import { answer, gmUser, refusalLines } from "./orders.js";
import { TURNS_CHANGED, onSignal } from "./page/channel.js";
import { call } from "./page/client.js";
import { Rounds } from "./rounds.js";
import { bridgeAddress, loadSettings, tableOf } from "./settings.js";
import { WorkerSocket } from "./socket.js";
import { Roll20Tabletop } from "./tabletop.js";

/** @import { Description, Intent, TableEvent, User } from "../core/types.js" */
/** @import { Message } from "./chat/log.js" */
/** @import { Game } from "./tokens/sheets.js" */

/** After this long a command is not carried out: a shot must not go off when the table has moved on. */
const STALE_MS = 60_000;
const STANDBY_POLL_MS = 500;

export class Seat {
  #gameId;
  #memory;
  #connection;
  #tabletop;
  #host;
  #stopFollowing;
  /** Commands and turns, in the order that they happened. */
  #queue = Promise.resolve();

  /**
   * @param {string} gameId
   * @param {string} token
   */
  constructor(gameId, token) {
    this.#gameId = gameId;
    this.#memory = new Memory(gameId);
    this.#connection = new Connection({
      url: socketUrl(bridgeAddress()),
      token,
      table: tableOf(gameId),
      openSocket: () => new WorkerSocket(),
    });
    this.#tabletop = new Roll20Tabletop(this.#memory, () => this.game());
    this.#host = new Host(this.#connection, this.#tabletop);
    this.rounds = new Rounds(this.#memory, (intent) => this.demand(intent, gmUser()));
    this.#stopFollowing = onSignal(TURNS_CHANGED, () => this.#followTurns());
    this.#connection.on("status", () => this.#followTurns());
    this.#connection.on("event", (event) => this.#report(event));
    this.#connection.start();
  }

  get status() {
    return this.#connection.status;
  }

  stop() {
    this.#stopFollowing();
    this.#host.stop();
    this.#connection.stop();
  }

  async journal() {
    await this.#connection.ready();
    return this.#connection.journal ?? "";
  }

  /** @returns {Promise<Game>} */
  async game() {
    /** @type {Description} */
    const { rulesets } = this.#host.description ?? (await this.#connection.send({ type: "describe" }));
    return { rulesets, bars: (await loadSettings(this.#gameId)).bars };
  }

  /**
   * The host's result, or its refusal thrown.
   * @param {Intent} intent
   * @param {User} user
   */
  async demand(intent, user) {
    const answer = await this.#host.handle(intent, user);
    if (answer.ok) return answer.result;
    throw new Refused(answer.error.code, answer.error.message);
  }

  /** @param {Message} message */
  hear(message) {
    const staleAt = Date.now() + STALE_MS;
    this.#inTurn(async () => {
      if (!(await this.#fallsToUs(message, staleAt))) return;
      await this.#memory.answerOnce(message.id, async () =>
        Date.now() < staleAt ? answer(message, this) : refusalLines(message, "That waited too long. Use the macro again."),
      );
    });
  }

  /**
   * A standby keeps hold of a command until the host has answered it, in case the host's tab closes first.
   * @param {Message} message
   * @param {number} staleAt
   */
  async #fallsToUs({ id }, staleAt) {
    // Only the role matters here. If the bridge is down, carrying the command out will say so.
    await this.#connection.ready().catch(() => {});
    while (!(await this.#memory.isDone(id))) {
      if (this.status.state !== "standby") return true;
      if (Date.now() > staleAt) break;
      await this.#connection.changed(STANDBY_POLL_MS);
    }
    return false;
  }

  #followTurns() {
    if (this.status.state !== "host") return;
    try {
      // Read now: by this job's turn, the tracker may have moved on again.
      const order = call("turns");
      this.#inTurn(() => this.rounds.follow(order));
    } catch (error) {
      this.#tabletop.warn(reasonOf(error));
    }
  }

  /** The end of a turn has no card to say which sheets could not be settled. @param {TableEvent} event */
  #report({ kind, notes = [], seq }) {
    if (kind !== "turn_ended" || !notes.length || this.status.state !== "host") return;
    const line = toGm(notice("Enfilade", row("Tracker", notes.join(" "))));
    this.#inTurn(() => this.#memory.postOnce(`${this.#connection.journal}:${seq}`, [line]));
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    this.#queue = this.#queue
      .then(job)
      .catch((error) => this.#tabletop.warn(reasonOf(error)))
      .catch(console.error);
  }
}
