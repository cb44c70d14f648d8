// One tab's connection to the bridge. The bridge makes one tab the host, and that one alone answers chat and the tracker.

import { Connection } from "../core/connection.js";
import { Host } from "../core/host.js";
import { socketUrl } from "../core/pairing.js";
import { reasonOf, Refused, refusedAs, resultOf } from "../core/refused.js";
import { SerialQueue } from "../core/timing.js";
import { newId, same } from "../core/values.js";
import { answer, refusalLines } from "./chat/handler.js";
import { noticeToGm, row } from "./chat/text.js";
import { onSignal, TURNS_CHANGED } from "./page/channel.js";
import { call } from "./page/client.js";
import { bridgeAddress, loadSettings, tableOf } from "./settings.js";
import { WorkerSocket } from "./socket.js";
import { GameStore } from "./store.js";
import { roll20Tabletop } from "./tabletop.js";
import { DOWN_MARKER, lookForHealing } from "./tokens/healing.js";
import { ending, follow, noCombat } from "./tracker.js";

/** @import { Description, Intent, User } from "../core/types.js" */
/** @import { Message } from "./chat/log.js" */
/** @import { Game } from "./tokens/sheets.js" */
/** @import { Combat, Progress } from "./tracker.js" */

/** After this long a command is not carried out: a shot must not go off when the table has moved on. */
const STALE_MS = 60_000;
const STANDBY_POLL_MS = 500;

export class HostSession {
  #gameId;
  #tabletop;
  #host;
  #stopFollowing = onSignal(TURNS_CHANGED, () => this.#followTurns());
  /** Commands and turns, in the order that they happened. */
  #queue = new SerialQueue();
  /** The tokens last seen down at 0. @type {string[]} */
  #emptied = [];

  /**
   * @param {string} gameId
   * @param {string} token
   */
  constructor(gameId, token) {
    this.#gameId = gameId;
    this.token = token;
    this.store = new GameStore(gameId);
    this.connection = new Connection({
      url: socketUrl(bridgeAddress()),
      token,
      table: tableOf(gameId),
      openSocket: () => new WorkerSocket(),
    });
    this.#tabletop = roll20Tabletop(this.store, () => this.game());
    this.#host = new Host(this.connection, this.#tabletop);
    this.connection.on("status", () => this.#followTurns());
    this.connection.start();
  }

  stop() {
    this.#stopFollowing();
    this.#host.stop();
  }

  /** @returns {Promise<Game>} */
  async game() {
    /** @type {Description} */
    const { rulesets } = this.#host.description ?? (await this.askOrThrow({ id: newId(), do: "describe" }));
    return { rulesets, bars: (await loadSettings(this.#gameId)).bars };
  }

  /**
   * The host's result, or its refusal thrown.
   * @param {Intent} intent
   * @param {User} [user] The user of this page, if left out.
   */
  async askOrThrow(intent, user = call("gm")) {
    return resultOf(await this.#host.handle(intent, user));
  }

  /** The journal that a button means by the start of its id. An earlier one stays as it is, for the host to refuse. */
  journalNamed(start = "") {
    const current = this.connection.journal ?? "";
    return current.startsWith(start) ? current : start;
  }

  /** Call it often: a token must be seen at 0, and then healed. */
  async followHealing() {
    if (this.connection.status.state !== "host" || !this.#host.description) return;
    const game = await this.game();
    const { emptied, healed } = lookForHealing(call("marked", DOWN_MARKER), game, this.#emptied);
    this.#emptied = emptied;
    for (const [id, update] of healed) call("save", id, update);
  }

  /** @param {Message} message */
  receive(message) {
    const staleAt = Date.now() + STALE_MS;
    this.#enqueue(async () => {
      // Only the role matters here. If the bridge is down, carrying the command out will say so.
      await this.connection.ready().catch(() => {});
      // A standby keeps hold of a command until the host has answered it, in case the host's tab closes first.
      while (this.connection.status.state === "standby") {
        if (Date.now() > staleAt || (await this.store.isDone(message.id))) return;
        await this.connection.changed(STANDBY_POLL_MS);
      }
      await this.store.answerOnce(message.id, async () =>
        Date.now() < staleAt ? answer(message, this) : refusalLines(message, "That waited too long. Use the macro again."),
      );
    });
  }

  /**
   * Tells the bridge of each turn and round that ends. The combat is stored last: if the tab closes first, the endings are
   * found again, and their ids make them harmless.
   * @param {(combat: Combat|null) => Progress} step
   */
  async advanceCombat(step) {
    const before = (await this.store.load()).combat;
    const { combat, endings } = step(before);
    if (same(combat, before)) return;
    const refusals = [];
    for (const each of endings.filter(({ combatants }) => combatants.length)) {
      try {
        await this.askOrThrow({ do: "end_turn", ...each });
        // Roll20 shows no round number, so the GM is told how it is being counted.
        if (each.ends !== "turn") await this.#announceEnd(each.id, each.ends === "combat" ? "The combat" : `Round ${each.round.number}`);
      } catch (error) {
        if (!(error instanceof Refused) || refusedAs(error, "unavailable", "late")) throw error;
        refusals.push(error);
      }
    }
    await this.store.update(() => ({ combat }));
    if (refusals.length) throw refusals[0];
  }

  /** Applies this phase's cards. @param {string} id The command's. */
  async applyAll(id) {
    const { unapplied = [] } = await this.store.load();
    if (!unapplied.length) throw new Refused("conflict", "No card of this phase has damage left to apply.");
    await this.askOrThrow({ id, do: "apply_all", journal: unapplied[0].journal, cards: unapplied.map(({ card }) => card).sort((one, other) => one - other) });
  }

  /** @param {string} id The command's. */
  async endPhase(id) {
    const { combat } = await this.store.load();
    if (!combat) throw noCombat("phase");
    await this.askOrThrow({ ...ending(combat, "phase"), do: "end_turn", id });
    await this.#announceEnd(`${id}:phase`, "The phase");
  }

  /** @param {string} key @param {string} what */
  async #announceEnd(key, what) {
    const { length } = (await this.store.load()).unapplied ?? [];
    const left = length ? row("Not applied", `${length} of its cards. Apply all no longer takes them: use their own buttons.`) : "";
    await this.store.postOnce(key, [noticeToGm("Tracker", `${what} has ended.`, left)]);
    if (length) await this.store.update(() => ({ unapplied: [] }));
  }

  #followTurns() {
    if (this.connection.status.state !== "host") return;
    try {
      // Read now: by this job's turn, the tracker may have moved on again.
      const order = call("turns");
      this.#enqueue(() => this.advanceCombat((combat) => follow(combat, order, newId)));
    } catch (error) {
      this.#tabletop.warn(reasonOf(error));
    }
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.#queue.run(job).catch((error) => this.#tabletop.warn(reasonOf(error))).catch(console.error);
  }
}
