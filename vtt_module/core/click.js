import { commandId, frameFor } from "./frames.js";
import { asksOdds } from "./intents.js";
import { GIVE_UP_MS, inDoubt, lastEventId } from "./link.js";
import { Refused, refusedAs, resultOf } from "./refused.js";
import { say } from "./words.js";

/** @import {Connection} from "./connection.js" */
/** @import {HostIntent} from "./frames.js" */
/** @import {EventApplier} from "./event-applier.js" */
/** @import {Card, CardRef, Description, TableEvent, Tabletop, User} from "./types.js" */
/** @typedef {{tabletop: Tabletop, applier: EventApplier, describe: () => Promise<Description>, cardOf: (ref: CardRef) => Promise<Card>}} Table */
/** @typedef {Pick<TableEvent, "kind"|"seq"|"card">} Landed */

/** How long to wait for a table to find its new host. */
const PAUSE_MS = 250;

/** @type {Partial<Record<HostIntent["do"], TableEvent["kind"]>>} */
const KINDS = { apply: "applied", apply_all: "applied", amend: "amended", decline: "declined", undo: "undone", restore: "restored" };

/** One intent on its way to the journal. Each try uses the same id, and the sheets as they then are. */
export class Click {
  /** How far it is known to have got. @type {"unsent"|"sent"|"stored"} */
  stage = "unsent";

  #intent;
  #user;
  #giveUpAt = Date.now() + GIVE_UP_MS;

  /**
   * @param {HostIntent} intent
   * @param {User} user
   */
  constructor(intent, user) {
    this.#intent = intent;
    this.#user = user;
  }

  /**
   * Tries, as host or through the host, until there is an answer: a lost link or a change of host only means another try.
   * @param {Connection} connection
   * @param {() => Table|null} hosted The table, while this browser is its host.
   */
  async run(connection, hosted) {
    await connection.ready();
    const { journal } = connection;
    for (;;) {
      if (Date.now() >= this.#giveUpAt) throw this.late();
      const { status } = connection;
      const table = hosted();
      const retrying = this.stage !== "unsent";
      try {
        return await (table ? this.asHost(table) : this.#throughHost(connection));
      } catch (error) {
        // "Not now" says nothing of whether an earlier try landed.
        const notNow = retrying && refusedAs(error, "rate_limited", "unavailable");
        if (!notNow && !refusedAs(error, "interrupted", "not_host")) throw error;
      }
      if (connection.status === status) await connection.changed(PAUSE_MS);
      // A click that never left is refused at once. One that may have landed waits for the bridge to say.
      await (this.stage === "unsent" ? connection.ready() : connection.rejoined(journal, this.#giveUpAt));
    }
  }

  /**
   * One try. A command resolves once its event is on the sheets and in the chat.
   * @param {Table|null} table
   */
  async asHost(table) {
    if (!table) throw inDoubt("not_host");
    const { answer } = await this.#dispatch(table).catch((error) => this.#earlierAnswer(table.applier, error));
    if (asksOdds(this.#intent)) return answer;
    /** @type {Landed} */
    const { kind, seq, card } = await answer;
    this.stage = "stored";
    await table.applier.reach(seq);
    // A declaration has an event for each shot, and is answered by the last.
    const events = this.#intent.do === "declare" ? this.#intent.shots.length : 1;
    const unwritten = Array.from({ length: events }, (_, back) => table.applier.unwritten.get(seq - back) ?? []).flat();
    if (unwritten.length === 0) return { kind, seq, card };
    return { kind, seq, card, warning: this.#user.gm ? unwritten.join(" ") : say("ENFILADE.Host.Unwritten.ForPlayer") };
  }

  /** @returns What to say when there is no answer yet. */
  late() {
    return this.stage === "stored" ? new Refused("late", say("ENFILADE.Host.StoredNotWritten")) : inDoubt();
  }

  /**
   * Reads and sends in one turn of the queue, which keeps clicks in order. The answer is awaited outside it.
   * @param {Table} table
   * @returns {Promise<{answer: Promise<any>}>}
   */
  #dispatch(table) {
    const [intent, user, { applier }] = [this.#intent, this.#user, table];
    return applier.betweenEvents(async () => {
      const frame = await frameFor(intent, user, table);
      if (asksOdds(intent)) return { answer: applier.send(frame) };
      applier.stopIfEnded();
      if (Date.now() > this.#giveUpAt) throw this.late();
      if (this.stage === "unsent") this.stage = "sent";
      return { answer: applier.send({ ...frame, id: commandId(intent, user) }) };
    });
  }

  /**
   * The sheets no longer allow the intent, but an earlier try, here or at another host, may have landed while they did.
   * @param {EventApplier} applier
   * @param {unknown} error Stands if none did.
   * @returns {Promise<{answer: Promise<Landed>}>}
   */
  async #earlierAnswer(applier, error) {
    const intent = this.#intent;
    if (asksOdds(intent) || refusedAs(error, "interrupted")) throw error;
    const command = lastEventId(commandId(intent, this.#user), intent.do === "declare" ? intent.shots.length : 0);
    /** @type {Card} */
    const card = await applier.send({ type: "card", command, formats: [] }).catch((/** @type {unknown} */ doubt) => {
      if (refusedAs(doubt, "interrupted")) throw doubt;
      throw refusedAs(doubt, "conflict") || this.stage === "unsent" ? error : this.late();
    });
    const held = card.status === "waiting" || card.status === "declined";
    const kind = KINDS[intent.do] ?? (held ? "held" : "resolved");
    return { answer: Promise.resolve({ kind, seq: card.seq, card: card.card }) };
  }

  /** @param {Connection} connection */
  async #throughHost(connection) {
    if (this.stage === "unsent" && !asksOdds(this.#intent)) this.stage = "sent";
    const relay = { type: "relay", user: this.#user, intent: this.#intent };
    const answer = await connection.send(relay, { resend: false }).catch((/** @type {unknown} */ error) => {
      // The host has left, perhaps after sending it.
      throw refusedAs(error, "unavailable") ? inDoubt("interrupted") : error;
    });
    return resultOf(answer);
  }
}
