import { describeUnwritten } from "./effects.js";
import { inDoubt } from "./link.js";
import { reasonOf, Refused, refusedAs } from "./refused.js";
import { NOBODY } from "./snapshots.js";
import { backoff } from "./timing.js";
import { say } from "./words.js";

/** @import {Connection} from "./connection.js" */
/** @import {SerialQueue} from "./timing.js" */
/** @import {Card, Description, Effect, Frame, Stamp, TableEvent, Tabletop} from "./types.js" */

/** A card that will not post is given up after this many tries. A write never is. */
const CARD_TRIES = 4;

/** A sheet may still bear an old journal's stamp when a copy of that journal is put back a second time. */
const JOURNALS_REMEMBERED = 10;

/**
 * Copies the journal onto the tabletop, each event once and in order, for one term as host. It ends with its link:
 * another host may have moved the cursor since, so the next applier starts by loading that again.
 */
export class EventApplier {
  /** The last event that is wholly on the tabletop. */
  seen = 0;
  /** What the GM was told of each event that a sheet could not take, by its number. @type {Map<number, string>} */
  unwritten = new Map();

  #connection;
  #tabletop;
  #queue;
  #describe;
  #ended = false;
  #failures = 0;
  #warned = false;
  /** @type {Stamp[]} */
  #earlier = [];
  /** What is left to do for the event in hand. A step that fails stays first. @type {(() => Promise<void>)[]} */
  #steps = [() => this.#loadCursor()];
  /** @type {Map<number, TableEvent>} */
  #ahead = new Map();
  /** The clicks that wait for `seen` to rise. @type {((value?: unknown) => void)[]} */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout>|undefined} */
  #retry;

  /**
   * @param {Connection} connection
   * @param {Tabletop} tabletop
   * @param {SerialQueue} queue Shared with earlier appliers, whose last write may still be under way.
   * @param {() => Promise<Description>} describe
   */
  constructor(connection, tabletop, queue, describe) {
    this.#connection = connection;
    this.#tabletop = tabletop;
    this.#queue = queue;
    this.#describe = describe;
    this.journal = /** @type {string} */ (connection.journal);
    this.#wake();
  }

  /** @param {TableEvent} event */
  receive(event) {
    if (event.seq > this.seen) this.#ahead.set(event.seq, event);
    this.#wake();
  }

  /**
   * Runs a job once every known event is on the sheets, and writes none meanwhile, so `seen` is true of what it reads.
   * @template T
   * @param {() => Promise<T>} job
   */
  betweenEvents(job) {
    return this.#queue.run(async () => {
      await this.#catchUp();
      return job();
    });
  }

  /** @param {number} seq Resolves once this event is on the sheets and in the chat. */
  async reach(seq) {
    while (this.seen < seq) {
      this.stopIfEnded();
      await new Promise((resolve) => this.#waiting.push(resolve));
    }
  }

  /** @param {Frame} frame Sent on this applier's link only. */
  async send(frame) {
    this.stopIfEnded();
    return this.#connection.send(frame, { resend: false });
  }

  end() {
    this.#ended = true;
    clearTimeout(this.#retry);
    this.#notifyWaiting();
  }

  stopIfEnded() {
    if (this.#ended) throw inDoubt("interrupted");
  }

  #wake() {
    // A failure has already been reported and its retry set.
    this.#queue.run(() => this.#catchUp()).catch(() => {});
  }

  async #catchUp() {
    clearTimeout(this.#retry);
    try {
      while (this.#steps.length > 0 || this.seen < this.#connection.seq) {
        this.stopIfEnded();
        if (this.#steps.length === 0) this.#steps = this.#stepsFor(await this.#nextEvent());
        await this.#steps[0]();
        this.#steps.shift();
        this.#failures = 0;
        this.#warned = false;
      }
    } catch (error) {
      this.stopIfEnded();
      throw this.#stalled(error);
    }
    this.stopIfEnded();
  }

  async #loadCursor() {
    const cursor = await this.#tabletop.loadCursor();
    this.stopIfEnded();
    const places = cursor ? [{ journal: cursor.journal, seq: cursor.seq }, ...(cursor.earlier ?? [])] : [];
    const place = places.find(({ journal }) => journal === this.journal);
    this.#earlier = places.filter((other) => other !== place).slice(0, JOURNALS_REMEMBERED);
    if (place && place.seq > this.#connection.seq) {
      // The sheets bear stamps that this journal would hand out again, so the bridge must give it a new id.
      this.#connection.rejoin(place);
    } else if (cursor?.journal === this.journal) {
      this.seen = cursor.seq;
      this.#notifyWaiting();
    } else {
      await this.#moveTo(Math.max(this.#connection.welcomeSeq, place?.seq ?? 0));
      if (cursor) this.#tabletop.warn(say("ENFILADE.Host.JournalAdopted"));
    }
  }

  async #nextEvent() {
    if (!this.#ahead.has(this.seen + 1)) {
      /** @type {{events: TableEvent[]}} */
      const { events } = await this.send({ type: "events", after: this.seen });
      for (const event of events) this.#ahead.set(event.seq, event);
    }
    const event = this.#ahead.get(this.seen + 1);
    if (!event) throw new Error(`The bridge has no event ${this.seen + 1}.`);
    return event;
  }

  /** @param {TableEvent} event */
  #stepsFor(event) {
    const effects = event.effects.filter(({ token }) => token !== NOBODY);
    const sheetOf = (/** @type {Effect} */ { sheet, token }) => sheet ?? token;
    return [
      ...[...new Set(effects.map(sheetOf))].map((id) => () => this.#write(event, effects.filter((effect) => sheetOf(effect) === id))),
      // An event with no card has only its notes to say what it left alone.
      async () => (event.view ? this.#show(event.view, event) : event.notes?.forEach((note) => this.#tabletop.warn(note))),
      () => this.#moveTo(event.seq),
    ];
  }

  /**
   * @param {TableEvent} event
   * @param {Effect[]} effects All of one sheet's, through whichever of its tokens.
   */
  async #write({ seq, view }, effects) {
    const [{ token, sheet: sheetId }] = effects;
    const unwritten = await this.#tabletop.write(token, effects, { journal: this.journal, seq });
    if (unwritten.effects.length === 0) return;

    const sheet = await this.#tabletop.read(token, { role: "combatant", sheetId }).catch(() => null);
    const message = describeUnwritten(unwritten, {
      name: [sheet, view?.shooter, ...(view?.targets ?? [])].find((named) => named?.id === token)?.name ?? token,
      weapons: [...(sheet?.weapons ?? []), ...(view ? [view.weapon] : [])],
      ruleset: (await this.#describe()).rulesets.find(({ name }) => name === (view ?? sheet)?.ruleset),
    });
    this.#tabletop.warn(message, { lasting: true });
    this.unwritten.set(seq, `${this.unwritten.get(seq) ?? ""} ${message}`.trim());
  }

  /** @type {(card: Card, event: TableEvent) => Promise<void>} */
  async #show(card, event) {
    try {
      await this.#tabletop.show(card, event);
    } catch (error) {
      if (refusedAs(error, "unavailable") || this.#failures + 1 < CARD_TRIES) throw error;
      this.#tabletop.warn(say("ENFILADE.Host.CardLost", { card: card.card, reason: reasonOf(error) }));
    }
  }

  /** @param {number} seq */
  async #moveTo(seq) {
    const earlier = this.#earlier;
    await this.#tabletop.saveCursor({ journal: this.journal, seq, ...(earlier.length > 0 && { earlier }) });
    this.seen = seq;
    for (const done of this.#ahead.keys()) if (done <= seq) this.#ahead.delete(done);
    this.#notifyWaiting();
  }

  /**
   * Sets the retry and tells the GM, once for each stall.
   * @param {unknown} error
   * @returns What a click that is held up should be told.
   */
  #stalled(error) {
    this.#retry = setTimeout(() => this.#wake(), backoff(++this.#failures));
    if (refusedAs(error, "rate_limited")) return error;
    const message = say("ENFILADE.Host.WriteFailed", { reason: reasonOf(error) });
    if (!this.#warned) this.#tabletop.warn(message);
    this.#warned = true;
    return new Refused("unavailable", message, say("ENFILADE.Host.Stuck"));
  }

  #notifyWaiting() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
