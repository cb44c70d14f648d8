import { Click } from "./click.js";
import { Emitter } from "./emitter.js";
import { EventApplier } from "./event-applier.js";
import { asksOdds, isQuery, readIntent } from "./intents.js";
import { inDoubt } from "./link.js";
import { bridgeDown, reasonOf, Refused, refusedAs } from "./refused.js";
import { SerialQueue } from "./timing.js";
import { say } from "./words.js";

/** @import {Table} from "./click.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Query} from "./intents.js" */
/** @import {Answer, Card, CardRef, Description, Refusal, TableEvent, Tabletop, User} from "./types.js" */

/** Every click is answered within this time, if only to say that it is `late`. */
const ANSWER_TIMEOUT_MS = 10_000;
const CARDS_KEPT = 200;

/**
 * A GM's browser at the table. While the bridge names it the host, it reads the sheets for each click and writes each
 * event back to them. On standby it touches nothing, and passes clicks to the host.
 * @extends {Emitter<{description: Description}>}
 */
export class Host extends Emitter {
  /** The bridge's rulesets and the table's settings, as last heard. @type {Description|null} */
  description = null;

  #connection;
  #tabletop;
  #queue = new SerialQueue();
  #stopped = false;
  /** @type {EventApplier|null} */
  #applier = null;
  /** The description asked for on this link. @type {Promise<unknown>|null} */
  #describing = null;
  /** Recent cards, by number. While the link lasts, every change to one arrives as an event. @type {Map<number, Card>} */
  #cards = new Map();

  /**
   * @param {Connection} connection Not yet started.
   * @param {Tabletop} tabletop
   */
  constructor(connection, tabletop) {
    super();
    this.#connection = connection;
    this.#tabletop = tabletop;
    Object.assign(connection.hello, { cards: tabletop.formats ?? ["html"], notices: true });
    connection.on("status", () => this.#followStatus());
    connection.on("event", (event) => this.#receive(event));
    connection.on("notice", (message) => tabletop.warn(message));
    // An asker whose host leaves tries again itself, so a relayed intent gets just one try here.
    connection.on("intent", async ({ intent, user, reply }) => reply(await this.#answer(intent, user, (click) => click.asHost(this.#hosted()))));
  }

  /**
   * Does what a user asks, if they may. Never rejects.
   * @param {unknown} intent As it came from their browser.
   * @param {User} user As the tabletop vouches for them.
   * @returns {Promise<Answer>}
   */
  handle(intent, user) {
    return this.#answer(intent, user, (click) => click.run(this.#connection, () => this.#hosted()));
  }

  /**
   * The GM's view of a card, in the tabletop's formats. The bridge is asked only for one that no recent event has brought.
   * @param {CardRef & {seq?: number}} ref With `seq`, the card must be at least as new as that event.
   */
  async card({ journal, card, seq = 0 }) {
    this.#requireJournal(journal);
    const kept = this.#cards.get(card);
    if (kept && kept.seq >= seq) return kept;
    return this.#keep(await this.#connection.send({ type: "card", event: card, formats: this.#connection.hello.cards }, { resend: false }));
  }

  /** Leaves the table, and lets go of the tabletop. */
  stop() {
    this.#stopped = true;
    this.#connection.stop();
  }

  #followStatus() {
    const { status, joined } = this.#connection;
    this.#applier?.end();
    this.#cards.clear();
    // A failure is met again by the first click that needs the description.
    if (joined) this.#describe().catch(() => {});
    else this.#describing = null;
    this.#applier = status.state === "host" ? new EventApplier(this.#connection, this.#tabletop, this.#queue, () => this.#describe()) : null;
  }

  /** @param {TableEvent} event */
  #receive(event) {
    if (event.settings && this.description) this.#learn({ ...this.description, settings: event.settings });
    if (event.view) this.#keep(event.view);
    for (const card of event.reworked ?? []) this.#keep(card);
    if (event.view?.answers) this.#cards.delete(event.view.answers);
    // The end of a turn closes offers.
    if (event.kind === "turn_ended") for (const { card, reactions } of this.#cards.values()) if (reactions) this.#cards.delete(card);
    this.#applier?.receive(event);
  }

  /** @param {Card} card */
  #keep(card) {
    if (card.seq >= (this.#cards.get(card.card)?.seq ?? 0)) this.#cards.set(card.card, card);
    if (this.#cards.size > CARDS_KEPT) this.#cards.delete(this.#cards.keys().next().value ?? 0);
    return card;
  }

  /** @param {string} journal A card's. In any other journal, its number would name some other attack. */
  #requireJournal(journal) {
    if (journal !== this.#connection.journal) throw new Refused("conflict", say("ENFILADE.Host.OtherJournal"));
  }

  /** @returns {Table|null} */
  #hosted() {
    if (this.#stopped) throw inDoubt();
    const applier = this.#applier;
    return applier && { tabletop: this.#tabletop, applier, describe: () => this.#describe(), cardOf: (ref) => this.card(ref) };
  }

  /**
   * @param {unknown} raw
   * @param {User} asker
   * @param {(click: Click) => Promise<any>} carryOut
   * @returns {Promise<Answer>}
   */
  async #answer(raw, { id, name, gm }, carryOut) {
    const user = { id, name, gm: gm === true };
    // Odds are asked at every keystroke, so the GM is not warned of each failure.
    const warn = (/** @type {string} */ key, /** @type {unknown} */ error) => {
      if (!this.#stopped && !asksOdds(Object(raw))) this.#tabletop.warn(say(key, { user: name, reason: reasonOf(error) }));
    };
    try {
      if (this.#stopped) throw bridgeDown();
      const intent = readIntent(raw);
      if (isQuery(intent)) return { ok: true, result: await inTime(this.#query(intent, user), bridgeDown) };
      const click = new Click(intent, user);
      // The asker was told that the click might yet land, and has stopped listening.
      const afterAll = (/** @type {unknown} */ error) => refusedAs(error, "late", "interrupted") || warn("ENFILADE.Host.LateRefusal", error);
      return { ok: true, result: await inTime(carryOut(click), () => click.late(), afterAll) };
    } catch (error) {
      return { ok: false, error: refusalFor(user, error, warn) };
    }
  }

  /**
   * @param {Query} intent
   * @param {User} user
   */
  async #query(intent, user) {
    await this.#connection.ready();
    if (intent.do === "check") return this.#connection.send({ type: "check", sheet: intent.sheet, before: intent.before });
    if (intent.do === "record" || intent.do === "actions") return this.#connection.send({ type: intent.do, sheet: intent.sheet });
    if (intent.do === "import") return this.#connection.send({ type: "import", name: intent.name, data: intent.data, sheet: intent.sheet });
    if (intent.do === "describe") return user.gm ? this.#describe() : this.#connection.send({ type: "describe", user });
    this.#requireJournal(intent.journal);
    return this.#connection.send({ type: "card", event: intent.card, formats: intent.formats, user, ...(await this.#ownedBy(user, intent)) });
  }

  /**
   * The bridge sends a player the questions, offers and due rolls of these tokens only.
   * @param {User} user
   * @param {CardRef} ref
   */
  async #ownedBy(user, ref) {
    if (user.gm || !this.#tabletop.playerOwns) return {};
    const { reactions = [], due = [] } = await this.card(ref);
    const owned = [];
    for (const token of new Set([...reactions, ...due].map((each) => each.token))) if (await this.#tabletop.controls(user, token)) owned.push(token);
    return { owned };
  }

  /** @returns {Promise<Description>} */
  async #describe() {
    this.#describing ??= this.#connection.send({ type: "describe" }, { resend: false }).then((description) => this.#learn(description));
    await this.#describing.catch((error) => {
      this.#describing = null;
      throw error;
    });
    return /** @type {Description} */ (this.description);
  }

  /** @param {Description} description */
  #learn(description) {
    this.description = description;
    this.emit("description", description);
  }
}

/**
 * What the asker is told of a failure. The GM is warned of any cause that is kept from them.
 * @param {User} user
 * @param {unknown} error
 * @param {(key: string, error: unknown) => void} warn
 * @returns {Refusal}
 */
function refusalFor(user, error, warn) {
  if (!(error instanceof Refused)) {
    console.error(error);
    warn("ENFILADE.Host.FaultForGm", error);
    return { code: "unavailable", message: say("ENFILADE.Host.Fault") };
  }
  if (error.code === "interrupted") return { code: "late", message: error.message };
  if (user.gm || !error.forPlayers) return error.toJSON();
  warn("ENFILADE.Host.RefusedForGm", error);
  return { code: error.code, message: error.forPlayers };
}

/**
 * The work's result, unless that takes too long. The work goes on regardless.
 * @template T
 * @param {Promise<T>} work
 * @param {() => Refused} timedOut
 * @param {(error: unknown) => void} [onLateFailure]
 * @returns {Promise<T>}
 */
function inTime(work, timedOut, onLateFailure = () => {}) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(timedOut());
      work.catch(onLateFailure);
    }, ANSWER_TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
