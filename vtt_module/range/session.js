// One tab's connection to a kept table, and what the bridge last said of that table. It works nothing out for itself.

import { Connection } from "../core/connection.js";
import { Emitter } from "../core/emitter.js";
import { socketUrl } from "../core/pairing.js";
import { Refused, refusedAs } from "../core/refused.js";
import { SerialQueue } from "../core/timing.js";

/** @import {Card, Description, Frame, TableEvent} from "../core/types.js" */
/** @import {Side, Token} from "./tokens.js" */
/** @typedef {{id: string, number: number, turn: Side}} Combat */
/** @typedef {{sheets: Token[], seq: number, table: {title: string, ruleset: string | null, archived: boolean}, combat: Combat | null}} State */
/** `tally` is what the attack did, for drawing it. @typedef {Card & {tally?: {spent?: number, hits: Record<string, number>}}} LogCard */
/** @typedef {"describe" | "sheets" | "cards"} Query */

/** @extends {Emitter<{change: null, fault: unknown}>} */
export class Session extends Emitter {
  /** @type {Description | null} */
  description = null;
  /** @type {State | null} */
  state = null;
  /** Newest first. @type {LogCard[]} */
  cards = [];
  /** Whether the bridge has earlier cards than these. */
  more = false;

  /** What must be asked again. @type {Set<Query>} */
  #stale = new Set();
  #queue = new SerialQueue();

  /**
   * @param {string} table
   * @param {string} token
   * @param {Record<string, unknown>} hello What its hello adds.
   */
  constructor(table, token, hello) {
    super();
    this.table = table;
    this.token = token;
    this.connection = new Connection({ url: socketUrl(location.origin), token, table });
    Object.assign(this.connection.hello, { cards: ["html"], ...hello });
    this.connection.on("event", (event) => this.#receive(event));
    this.connection.on("changed", () => this.#refresh("sheets", "cards"));
    this.connection.on("status", () => {
      if (this.connection.joined) this.#refresh("describe", "sheets", "cards");
      this.emit("change", null);
    });
  }

  /** Resolves once the table is known, however long the bridge is down. Throws if it is turned away. */
  async start() {
    this.connection.start();
    while (!this.state) {
      const { running, status: { error } } = this.connection;
      if (!running && error) throw new Refused(error.code, error.message);
      await new Promise((resolve, reject) => {
        const stops = [this.on("change", resolve), this.on("fault", reject)];
        this.on("change", () => stops.forEach((stop) => stop()));
      });
    }
  }

  /** Gives a query's result, or a command's event once the table here shows it. @param {Frame} frame */
  async send(frame) {
    const answer = await this.connection.send(frame);
    if (answer.type === "event") await this.#refresh();
    return answer;
  }

  async loadEarlier() {
    const { cards, more } = await this.connection.send({ type: "cards", before: this.cards.at(-1)?.card });
    [this.cards, this.more] = [merged(this.cards, cards), more];
    this.emit("change", null);
  }

  /** @param {TableEvent} event */
  #receive({ kind, view }) {
    if (view) this.cards = merged(this.cards, [view]);
    if (view) this.#refresh("sheets");
    else this.#refresh("sheets", "cards", ...(kind === "settings" ? /** @type {const} */ (["describe"]) : []));
  }

  /** However many events come while it is asking, it asks once more. @param {...Query} queries */
  #refresh(...queries) {
    for (const query of queries) this.#stale.add(query);
    return this.#queue.run(async () => {
      const stale = new Set(this.#stale);
      this.#stale.clear();
      if (stale.size === 0) return;
      const ask = (/** @type {Query} */ type) => stale.has(type) && this.connection.send({ type }, { resend: false });
      const [description, state, log] = await Promise.all([ask("describe"), ask("sheets"), ask("cards")]);
      if (description) this.description = description;
      if (state) this.state = { ...state, sheets: state.sheets.map((/** @type {Token} */ sheet) => ({ ...{ fields: {}, weapons: [] }, ...sheet })) };
      if (log) [this.cards, this.more] = [log.cards, log.more];
      this.emit("change", null);
      // After a lost link, the next welcome asks for everything.
    }).catch((error) => refusedAs(error, "interrupted") || this.emit("fault", error));
  }
}

/** Newest first, each as it last stood. @type {(cards: LogCard[], others: LogCard[]) => LogCard[]} */
function merged(cards, others) {
  const latest = new Map([...cards, ...others].sort((one, other) => one.seq - other.seq).map((card) => [card.card, card]));
  return [...latest.values()].sort((one, other) => other.card - one.card);
}
