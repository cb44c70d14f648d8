import { Click } from "./click.js";
import { Emitter } from "./emitter.js";
import { requireJournal } from "./frames.js";
import { readIntent } from "./intents.js";
import { SerialQueue } from "./serial-queue.js";
import { mayQuoteHidden, playersCard, playersDescription, playersOdds, playersRefusal } from "./privacy.js";
import { reasonOf, Refused, refusedAs } from "./refused.js";
import { EventApplier } from "./event-applier.js";
import { say } from "./words.js";

/** @import {Table} from "./click.js" */
/** @import {Connection, Relayed} from "./connection.js" */
/** @import {Answer, Description, Intent, Refusal, TableEvent, Tabletop, User} from "./types.js" */

/** Every click is answered within this time, if only to say that it is `late`. */
const PATIENCE_MS = 10_000;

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
  #unsubscribers;
  #queue = new SerialQueue();
  #stopped = false;
  /** @type {EventApplier|null} */
  #applier = null;
  /** The description asked for on this link. @type {Promise<unknown>|null} */
  #describing = null;

  /**
   * @param {Connection} connection
   * @param {Tabletop} tabletop
   */
  constructor(connection, tabletop) {
    super();
    this.#connection = connection;
    this.#tabletop = tabletop;
    this.#unsubscribers = [
      connection.on("status", () => this.#followStatus()),
      connection.on("event", (event) => this.#hear(event)),
      connection.on("intent", (relayed) => this.#serve(relayed)),
    ];
    this.#followStatus();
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

  /** Lets go of the tabletop. Stop the connection too, or the table keeps a host that does nothing. */
  stop() {
    this.#stopped = true;
    for (const unsubscribe of this.#unsubscribers) unsubscribe();
    this.#applier?.end();
    this.#applier = null;
  }

  #followStatus() {
    const { status, joined } = this.#connection;
    this.#applier?.end();
    this.#applier = null;
    // A failure is met again by the first click that needs the description.
    if (joined) this.#describe().catch(() => {});
    else this.#describing = null;
    if (status.state === "host") this.#applier = new EventApplier(this.#connection, this.#tabletop, this.#queue, () => this.#describe());
  }

  /** @param {TableEvent} event */
  #hear(event) {
    if (event.settings && this.description) this.#learn({ ...this.description, settings: event.settings });
    this.#applier?.hear(event);
  }

  /**
   * An asker whose host leaves tries again itself, so a relayed intent gets just one try here.
   * @param {Relayed} relayed
   */
  async #serve({ intent, user, reply }) {
    const answer = await this.#answer(intent, user, async (click) => {
      const table = this.#hosted();
      if (!table) throw new Refused("not_host", say("ENFILADE.Host.Late"));
      return click.asHost(table);
    });
    reply(answer);
  }

  /** @returns {Table|null} */
  #hosted() {
    if (this.#stopped) throw new Refused("late", say("ENFILADE.Host.Late"));
    return this.#applier && { tabletop: this.#tabletop, applier: this.#applier, describe: () => this.#describe() };
  }

  /**
   * @param {unknown} raw
   * @param {User} asker
   * @param {(click: Click) => Promise<any>} carryOut
   * @returns {Promise<Answer>}
   */
  async #answer(raw, { id, name, gm }, carryOut) {
    const user = { id, name, gm: gm === true };
    /** @type {Intent|undefined} */
    let intent;
    try {
      if (this.#stopped) throw new Refused("unavailable", say("ENFILADE.Host.Down"));
      intent = readIntent(raw, user);
      if (intent.do === "describe" || intent.do === "import" || intent.do === "card") {
        const slow = () => new Refused("unavailable", say("ENFILADE.Host.Down"));
        return { ok: true, result: await inTime(this.#query(intent, user), slow) };
      }
      const click = new Click(intent, user);
      const afterAll = (/** @type {unknown} */ error) => this.#reportLate(error, user);
      const result = await inTime(carryOut(click), () => click.late(), intent.do === "odds" ? undefined : afterAll);
      return { ok: true, result: intent.do === "odds" && !user.gm ? playersOdds(result) : result };
    } catch (error) {
      return { ok: false, error: this.#refusal(error, user, intent?.do === "odds") };
    }
  }

  /**
   * What needs no sheets, a standby asks of the bridge itself.
   * @param {Extract<Intent, {do: "describe"|"import"|"card"}>} intent
   * @param {User} user
   */
  async #query(intent, user) {
    await this.#connection.ready();
    if (intent.do === "import") return this.#connection.send({ type: "import", name: intent.name, data: intent.data });
    if (intent.do === "describe") {
      const description = await this.#describe();
      return user.gm ? description : playersDescription(description);
    }
    requireJournal(intent, this.#connection.journal);
    const card = await this.#connection.send({ type: "card", event: intent.card, formats: intent.formats });
    return user.gm ? card : playersCard(card);
  }

  /** @returns {Promise<Description>} */
  async #describe() {
    const asked = (this.#describing ??= this.#connection
      .send({ type: "describe" }, { resend: false })
      .then((description) => this.#learn(description)));
    try {
      await asked;
    } catch (error) {
      if (this.#describing === asked) this.#describing = null;
      throw error;
    }
    return /** @type {Description} */ (this.description);
  }

  /** @param {Description} description */
  #learn(description) {
    this.description = description;
    this.emit("description", description);
  }

  /**
   * @param {unknown} error
   * @param {User} user
   * @param {boolean} quiet Odds are asked at every keystroke, so the GM is not warned of each.
   * @returns {Refusal}
   */
  #refusal(error, user, quiet) {
    if (!(error instanceof Refused)) {
      console.error(error);
      if (!quiet) this.#tabletop.warn(say("ENFILADE.Host.FaultForGm", { user: user.name, reason: reasonOf(error) }));
      return { code: "unavailable", message: say("ENFILADE.Host.Fault") };
    }
    if (error.code === "interrupted") return { code: "late", message: error.message };
    if (user.gm) return error.toJSON();
    if (mayQuoteHidden(error) && !quiet) {
      this.#tabletop.warn(say("ENFILADE.Host.RefusedForGm", { user: user.name, reason: error.message }));
    }
    return playersRefusal(error);
  }

  /**
   * The asker was told that the click might yet land, and has stopped listening.
   * @param {unknown} error
   * @param {User} user
   */
  #reportLate(error, user) {
    if (this.#stopped || refusedAs(error, "late", "interrupted")) return;
    this.#tabletop.warn(say("ENFILADE.Host.LateRefusal", { user: user.name, reason: reasonOf(error) }));
  }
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
    }, PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
