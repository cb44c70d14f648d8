import { Emitter } from "./emitter.js";
import { GIVE_UP_MS, inDoubt, Link, PROTOCOL, SILENCE_MS } from "./link.js";
import { diagnoseRejection } from "./pairing.js";
import { bridgeDown, invalid, Refused, refusedAs } from "./refused.js";
import { backoff } from "./timing.js";
import { newId } from "./values.js";
import { say } from "./words.js";

/** @import {OpenSocket} from "./link.js" */
/** @import {Answer, Ask, Frame, Stamp, Status, TableEvent, User} from "./types.js" */
/** @typedef {{user: User, intent: unknown, reply: (answer: Answer) => void}} Relayed */

/** Chrome puts a service worker to sleep after 30 s of silence. */
const PING_MS = 20_000;

/** How long a click waits to see whether a bridge that was down is back. */
const GRACE_MS = 400;

/** The bridge closes the socket on a larger frame. */
const FRAME_BYTES = 512 * 1024;

/**
 * A connection to one table of the bridge, kept through restarts and dropped sockets. Each event is emitted once, in order.
 * @extends {Emitter<{status: Status, event: TableEvent, intent: Relayed, notice: string, changed: null}>}
 */
export class Connection extends Emitter {
  /** @type {Status} */
  status = { state: "connecting" };
  /** The journal's id; null until the first welcome. @type {string|null} */
  journal = null;
  /** The table's latest event, as far as is known. */
  seq = 0;
  /** The table's latest event at the last welcome. */
  welcomeSeq = 0;
  /** Who the bridge takes this connection for, at a kept table. @type {User|null} */
  user = null;
  /** Whether it is joined or trying to join. */
  running = false;
  /** The first frame of each link. It may be added to before `start`. @type {Frame} */
  hello;

  #url;
  #openSocket;
  #failures = 0;
  /** The last event emitted. @type {Stamp|null} */
  #lastEvent = null;
  /** @type {Link|null} */
  #link = null;
  /** @type {ReturnType<typeof setTimeout>|undefined} */
  #reconnect;
  /** @type {ReturnType<typeof setInterval>|undefined} */
  #pings;

  /** @param {{url: string, token: string, table: string, watch?: boolean, openSocket?: OpenSocket}} options */
  constructor({ url, token, table, watch = false, openSocket }) {
    super();
    this.#openSocket = openSocket;
    this.#url = url;
    this.hello = { type: "hello", protocol: PROTOCOL, token, table, ...(watch && { watch }) };
  }

  /** Whether the bridge has welcomed this connection and still seems to be there. */
  get joined() {
    return ["host", "standby", "watcher", "gm", "player"].includes(this.status.state);
  }

  /** Whether it has had every event that it missed before the last welcome. */
  get caughtUp() {
    return this.joined && (this.#lastEvent?.seq ?? 0) >= this.welcomeSeq;
  }

  start() {
    if (this.running) return;
    this.running = true;
    this.#failures = 0;
    this.#setStatus({ state: "connecting" });
    this.#connect();
  }

  stop() {
    this.#giveUp({ state: "down", error: bridgeDown().toJSON() });
  }

  /** Stops, because trying again cannot help. @param {Refused} error */
  refuse(error) {
    this.#giveUp({ state: "refused", error: error.toJSON() });
  }

  /**
   * Sends a command or a query, and sends it again after a reconnect until it is answered or is `late`.
   * @param {Frame} frame Given an id if it has none.
   * @param {{resend?: boolean}} [options] With `resend: false`, a lost link rejects as `interrupted` instead.
   * @returns {Promise<any>} A command's event (the last, if it makes several) or a query's result.
   */
  async send(frame, { resend = true } = {}) {
    const numbered = { ...frame, id: frame.id ?? newId() };
    if (new TextEncoder().encode(JSON.stringify(numbered)).length > FRAME_BYTES) throw invalid(say("ENFILADE.Host.TooBig"));
    if (resend && !this.joined) await this.ready();
    const [journal, deadline] = [this.journal, Date.now() + GIVE_UP_MS];
    for (;;) {
      try {
        if (!this.joined || !this.#link) throw inDoubt("interrupted");
        return await this.#link.ask(numbered, deadline);
      } catch (error) {
        if (!resend || !refusedAs(error, "interrupted")) throw error;
      }
      await this.rejoined(journal, deadline);
    }
  }

  /** Resolves once a frame that was lost on its way to this journal may be sent again. @type {(journal: string|null, deadline: number) => Promise<void>} */
  async rejoined(journal, deadline) {
    while (!this.joined && this.running && Date.now() < deadline) await this.changed(deadline - Date.now());
    if (!this.joined || Date.now() >= deadline) throw inDoubt();
    // A new journal cannot know whether the old one had the frame, so it could land twice.
    if (this.journal !== journal) throw new Refused("conflict", say("ENFILADE.Host.JournalChanged"));
  }

  /** Resolves once there is a bridge to talk to. If it was down, this tries it at once, and refuses if it still is. */
  async ready() {
    if (this.running && !this.joined) {
      const first = this.status.state === "connecting";
      this.#connect();
      await this.changed(first ? SILENCE_MS : GRACE_MS);
    }
    if (this.joined) return;
    const { state, error } = this.status;
    throw state === "refused" && error ? new Refused(error.code, error.message) : bridgeDown();
  }

  /**
   * Waits for the status to change, but no longer than this.
   * @param {number} ms
   * @returns {Promise<void>}
   */
  changed(ms) {
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        unsubscribe();
        resolve();
      };
      const timer = setTimeout(finish, ms);
      const unsubscribe = this.on("status", finish);
    });
  }

  /**
   * Says hello again from a place past the journal's end, which tells the bridge that an older copy was put back.
   * @param {Stamp} place
   */
  rejoin(place) {
    if (!this.running) return;
    this.#lastEvent = place;
    this.#disconnect();
    this.#setStatus({ state: "connecting" });
    this.#connect();
  }

  #connect() {
    if (this.#link || !this.running) return;
    clearTimeout(this.#reconnect);
    const place = this.#lastEvent && { journal: this.#lastEvent.journal, seen: this.#lastEvent.seq };
    try {
      this.#link = new Link(
        this.#url,
        { ...this.hello, ...place },
        { onFrame: (frame) => this.#receive(frame), onClose: () => this.#lost(bridgeDown()) },
        this.#openSocket,
      );
    } catch {
      this.refuse(new Refused("unavailable", say("ENFILADE.Host.Unopenable", { url: this.#url })));
    }
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "welcome") this.#welcomed(frame);
    else if (frame.type === "error" && (!this.joined || frame.revoked)) this.#rejected(frame);
    // A kept table has been deleted, or this player's invitation revoked. Another hello could make the table again.
    else if (this.user && frame.error?.code === "unauthorised") this.refuse(new Refused(frame.error.code, frame.error.message));
    else if (frame.type === "role") this.#setStatus({ state: frame.role });
    else if (frame.type === "notice") this.emit("notice", frame.message);
    else if (frame.type === "changed") this.#changed(frame.user);
    else if (frame.type === "event") this.#receiveEvent(/** @type {Frame & TableEvent} */ (frame));
    else if (frame.type === "intent") {
      const link = this.#link;
      const reply = (/** @type {Answer} */ answer) => link?.tell({ type: "relayed", id: frame.id, answer });
      this.emit("intent", { user: frame.user, intent: frame.intent, reply });
    }
  }

  /** The GM has renamed this player, or given them other characters. @param {User} user */
  #changed(user) {
    this.user = user;
    this.emit("changed", null);
  }

  /** @param {Frame} welcome */
  #welcomed({ role, journal, seq, user = null }) {
    if (journal !== this.#lastEvent?.journal) this.#lastEvent = { journal, seq };
    this.journal = journal;
    this.user = user;
    this.seq = this.welcomeSeq = seq;
    this.#failures = 0;
    this.#pings = setInterval(() => this.send({ type: "ping" }, { resend: false }).catch(() => {}), PING_MS);
    this.#setStatus({ state: role });
  }

  /** @param {TableEvent} event */
  #receiveEvent(event) {
    this.seq = Math.max(this.seq, event.seq);
    if (!this.#lastEvent || event.seq <= this.#lastEvent.seq) return;
    this.#lastEvent = { journal: this.#lastEvent.journal, seq: event.seq };
    this.emit("event", event);
  }

  /** @param {Frame} frame */
  #rejected(frame) {
    const error = new Refused(frame.error.code, diagnoseRejection(frame).message);
    if (["unauthorised", "invalid_request", "forbidden", "conflict"].includes(error.code)) this.refuse(error);
    else this.#lost(error);
  }

  /** @param {Refused} error */
  #lost(error) {
    this.#disconnect();
    this.#reconnect = setTimeout(() => this.#connect(), backoff(++this.#failures));
    this.#setStatus({ state: "down", error: error.toJSON() });
  }

  /** @param {Status} status */
  #giveUp(status) {
    this.running = false;
    this.#disconnect();
    this.#setStatus(status);
  }

  #disconnect() {
    clearTimeout(this.#reconnect);
    clearInterval(this.#pings);
    this.#link?.close();
    this.#link = null;
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status.state === this.status.state && status.error?.message === this.status.error?.message) return;
    this.status = status;
    this.emit("status", status);
  }
}

/** How a watcher, which has no sheets, asks the table's host to act. @type {(connection: Connection, user: User) => Ask} */
export const askHost = (connection, user) => (intent) =>
  connection.send({ type: "relay", user, intent }).catch(({ code = "unavailable", message }) => ({ ok: false, error: { code, message } }));
