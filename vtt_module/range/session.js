// One tab's connection to a kept table, and what the bridge last said of that table. It works nothing out for itself.

import { Connection } from "../core/connection.js";
import { Emitter } from "../core/emitter.js";
import { socketUrl } from "../core/pairing.js";
import { Refused, refusedAs } from "../core/refused.js";
import { SerialQueue } from "../core/timing.js";
import { newId } from "../core/values.js";
import { Doubts } from "./doubts.js";

/** @import {Card, Description, Frame, TableEvent} from "../core/types.js" */
/** @import {Notice} from "./range.js" */
/** @import {Side, Token} from "./tokens.js" */
/** @typedef {{id: string, number: number, turn: Side}} Combat */
/** @typedef {{sheets: Token[], actions: Record<string, string[]>, seq: number, table: {title: string, ruleset: string, archived: boolean}, combat: Combat | null}} State */
/** `tally` is what the attack did, for drawing it. @typedef {Card & {asking?: boolean, apart?: Record<string, number>, tally?: {spent?: number, verdict?: string, hits: Record<string, number>}}} LogCard */
/** @typedef {"describe" | "sheets" | "cards"} Query */

/** @type {Query[]} */
const EVERYTHING = ["describe", "sheets", "cards"];
const RETRY_MS = 1000;
const DROPPED = "The scene has been replaced, so your attack no longer waits for the GM.";

/** @extends {Emitter<{change: null, fault: unknown, notes: string[], verdict: Notice}>} */
export class Session extends Emitter {
  /** @type {Description | null} */
  description = null;
  /** @type {State | null} */
  state = null;
  /** Newest first. @type {LogCard[]} */
  cards = [];
  /** Where the next page of cards starts, if the bridge has earlier ones than these. @type {number | null} */
  before = null;
  /** Whether it is joined, and has heard all that happened while it was not. */
  current = false;

  /** What must be asked again. @type {Set<Query>} */
  #stale = new Set();
  /** Cards that have come with events. They wait for the sheets, so that a card and its counts change together. @type {LogCard[]} */
  #arrived = [];
  /** Whether the log goes back further than its first page. */
  #extended = false;
  #queue = new SerialQueue();

  /**
   * @param {string} table
   * @param {string} token
   * @param {number} [asPlayer]
   */
  constructor(table, token, asPlayer) {
    super();
    this.connection = new Connection({ url: socketUrl(location.origin), token, table });
    Object.assign(this.connection.hello, { cards: ["html"], as_player: asPlayer });
    this.doubts = new Doubts(this.connection, (landed, verdict) => this.emit("verdict", { tone: landed ? "news" : "refusal", lines: [verdict] }));
    this.connection.on("event", (event) => this.#receive(event));
    this.connection.on("changed", () => this.#refresh("sheets", "cards"));
    this.connection.on("status", () => this.#statusChanged());
  }

  /** Resolves once the table is known, however long the bridge is down. Throws if it is turned away. @returns {Promise<void>} */
  start() {
    this.connection.start();
    return new Promise((resolve, reject) => {
      this.on("fault", reject);
      this.on("change", () => {
        const { running, status: { error } } = this.connection;
        if (this.current) resolve();
        else if (!running && error) reject(new Refused(error.code, error.message));
      });
    });
  }

  /** Gives a result or an event, or throws a refusal, once the table here shows all that came before it. @param {Frame} frame */
  async send(frame) {
    try {
      return await this.doubts.send({ ...frame, id: frame.id ?? newId() });
    } finally {
      await this.#refresh();
    }
  }

  /** A phone that has slept may hold a dead socket, and asking finds that out. */
  wake() {
    this.connection.send({ type: "ping" }).catch(() => {});
  }

  async loadEarlier() {
    const { cards, before } = await this.connection.send({ type: "cards", before: this.before });
    [this.cards, this.before, this.#extended] = [merged(this.cards, cards), before, true];
    this.emit("change", null);
  }

  /** As far back as it went before, so that an earlier card is not taken from whoever is reading it. */
  async #askLog() {
    const page = (/** @type {number | undefined} */ before) => this.connection.send({ type: "cards", before }, { resend: false });
    let { cards, before } = await page(undefined);
    if (before === null) this.#extended = false;
    while (this.#extended && before > (this.before ?? 0)) {
      const earlier = await page(before);
      [cards, before] = [merged(cards, earlier.cards), earlier.before];
    }
    return { cards, before };
  }

  #statusChanged() {
    this.current = false;
    // Any hello makes a table, and this one was deleted while the link was down.
    if (this.connection.joined && !this.connection.user) this.connection.refuse(new Refused("conflict", "This table is no longer kept on the bridge."));
    if (this.connection.joined) this.#refresh(...EVERYTHING);
    this.emit("change", null);
  }

  /** @param {TableEvent} event */
  #receive({ kind, view, notes, effects = [], reworked = [] }) {
    // Some offers end with the turn.
    if (kind === "turn_ended" && this.cards.some(({ reactions }) => reactions)) this.#stale.add("cards");
    // Points that one card spends or gives back decide what the others can offer.
    const points = this.description?.rulesets.flatMap(({ gauges }) => gauges.points.map(({ field }) => field));
    if (effects.some(({ path }) => points?.includes(path[0]))) this.#stale.add("cards");
    // A roll that one card calls for is answered, or loses its cause, on another.
    const reworks = view?.sheet_action || ["undone", "restored", "amended", "turn_ended"].includes(kind);
    if (view?.answers || (reworks && this.cards.some(({ due }) => due))) this.#stale.add("cards");
    if (view) this.#arrived.push(view, ...reworked.filter(({ card }) => card >= (this.before ?? 0)));
    if (kind === "turn_ended" && notes?.length) this.#refresh("sheets").then(() => this.emit("notes", notes));
    if (kind === "settings") this.#refresh(...EVERYTHING);
    else if (view || ["turn_ended", "hidden"].includes(kind)) this.#refresh("sheets");
    else this.#refresh("sheets", "cards");
  }

  /** However many events come while it is asking, it asks once more. @param {...Query} queries */
  #refresh(...queries) {
    for (const query of queries) this.#stale.add(query);
    return this.#queue.run(() => this.#askAgain()).catch((error) => {
      if (refusedAs(error, "rate_limited")) setTimeout(() => this.#refresh(...EVERYTHING), RETRY_MS);
      // After a lost link, the next welcome asks for everything.
      else if (!refusedAs(error, "interrupted")) this.emit("fault", error);
    });
  }

  /** This user's own attacks, but for any that a restored backup has taken away. */
  #waiting() {
    const { journal, user } = this.connection;
    return this.cards.filter((card) => card.status === "waiting" && card.user?.id === user?.id && card.journal === journal);
  }

  async #askAgain() {
    const [stale, arrived] = [this.#stale, this.#arrived];
    if (stale.size === 0) return;
    [this.#stale, this.#arrived] = [new Set(), []];
    const ask = (/** @type {Query} */ type) => stale.has(type) && this.connection.send({ type }, { resend: false });
    const [description, state, log] = await Promise.all([ask("describe"), ask("sheets"), stale.has("cards") && this.#askLog()]);
    if (description) this.description = description;
    if (state) this.state = state;
    const waited = this.#waiting();
    if (log) [this.cards, this.before] = [log.cards, log.before];
    else this.cards = merged(this.cards, arrived);
    // A new scene declines them and clears the log in one step, so no card is left to say so.
    const gone = this.before === null && waited.some(({ card }) => !this.cards.some((shown) => shown.card === card));
    if (gone && this.#waiting().length === 0) this.emit("notes", [DROPPED]);
    if (!this.current && this.connection.caughtUp) {
      this.current = true;
      this.doubts.caughtUp();
    }
    this.emit("change", null);
  }
}

/** Newest first, each as it last stood. @type {(cards: LogCard[], others: LogCard[]) => LogCard[]} */
function merged(cards, others) {
  const latest = new Map([...cards, ...others].sort((one, other) => one.seq - other.seq).map((card) => [card.card, card]));
  return [...latest.values()].sort((one, other) => other.card - one.card);
}
