// What one tab of the range knows: the open table, who is looking at it, and what it has to tell them.

import { Refused, refusedAs } from "../core/refused.js";
import { signIn } from "../ui/sign-in.js";
import { currentAim } from "./aim.js";
import { Choices } from "./choices.js";
import { frameOf } from "./intents.js";
import { tableToOpen } from "./prepare/start.js";
import { asPlayerIn, invitedSeat, keepSeat, lastTableAsGm } from "./seats.js";
import { Session } from "./session.js";

/** @import {Ask, Description, Frame, Ruleset, Status, User} from "../core/types.js" */
/** @import {Aim} from "./aim.js" */
/** @import {Seat} from "./seats.js" */
/** @import {Combat, LogCard} from "./session.js" */
/** @import {Token} from "./tokens.js" */
/** One with a `basis` goes when the table is no longer as that describes it. @typedef {{tone: "refusal" | "news", lines: string[], basis?: string}} Notice */

/**
 * The table at one moment, as one user sees it.
 * @typedef {object} View
 * @property {string} table Its name in links.
 * @property {string} title
 * @property {boolean} archived
 * @property {number} seq The last event that the tokens include.
 * @property {Description} description
 * @property {Ruleset} ruleset
 * @property {User} user
 * @property {Seat} seat
 * @property {Token[]} tokens
 * @property {Record<string, string[] | undefined>} offered For each token, the sheet actions that this user may take now.
 * @property {Combat | null} combat
 * @property {LogCard[]} cards Newest first.
 * @property {boolean} more Whether the bridge has earlier cards.
 * @property {Choices} choices
 * @property {Aim | null} aim
 */

const OPENING = "The table is still opening. Try again in a moment.";
const OLD_CARD = "This card is from before the backup was restored, so nothing was changed. If it is still in the chat log, use its buttons there.";
const NOT_INVITED = "This invitation does not open the table. The link is wrong or is another table's, or the GM has revoked it or deleted the table, " +
  "or restored an earlier backup. Ask the GM for a new one.";

export class Range {
  /** @type {Notice | null} */
  notice = null;
  /** Whether the address is a GM's, who has other tables to go to. */
  asGm = false;
  /** The open table. It stays open until the next one is ready. @type {{session: Session, seat: Seat, choices: Choices} | null} */
  #open = null;
  /** @type {Session | null} */
  #opening = null;
  /** Counts the times that a table was closed, so that a slow start cannot overtake a later one. */
  #closings = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Opens what the address asks for, and nothing else if that fails. */
  async start() {
    this.close();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const address = new URLSearchParams(location.hash.slice(1));
    this.asGm = false;
    const invited = invitedSeat(address);
    if (invited?.invite) return this.#join(invited, invited.invite);
    this.asGm = true;
    address.set("last", lastTableAsGm() ?? "");
    const closings = this.#closings;
    const { table, news } = await tableToOpen(address);
    if (closings !== this.#closings) return;
    await this.open(table, { asPlayer: asPlayerIn(address) });
    if (news.length > 0) this.tell("news", ...news);
  }

  /**
   * Opens a table as its GM.
   * @param {string} table
   * @param {{asPlayer?: number}} [how] To look from a player's side.
   * @returns {Promise<void>}
   */
  async open(table, { asPlayer } = {}) {
    const closings = this.#closings;
    const token = await signIn({ table });
    if (closings !== this.#closings) return;
    try {
      await this.#join({ table, asPlayer }, token);
    } catch (error) {
      if (!asPlayer || !refusedAs(error, "unauthorised", "invalid_request", "conflict")) throw error;
      await this.open(table);
      this.tell("news", "That player is no longer at this table, so you are back on the GM's side.");
    }
  }

  close() {
    this.#closings += 1;
    const sessions = [this.#opening, this.session];
    [this.#opening, this.#open] = [null, null];
    for (const session of sessions) session?.connection.stop();
    this.clearNotice();
  }

  get session() {
    return this.#open?.session ?? null;
  }

  /** Null when no table is open or opening. @returns {Status | null} */
  get status() {
    return (this.session ?? this.#opening)?.connection.status ?? null;
  }

  /** Null until a table is open, or if the bridge lacks its ruleset. @returns {View | null} */
  get view() {
    if (!this.#open) return null;
    const { session: { description, state, cards, before, connection: { user } }, seat, choices } = this.#open;
    const ruleset = description?.rulesets.find(({ name }) => name === state?.table.ruleset);
    if (!description || !state || !user || !ruleset) return null;
    const { sheets: tokens, actions: offered, seq, combat, table: { title, archived } } = state;
    const aim = currentAim(choices.aims.read(), tokens);
    const more = before !== null;
    return { table: seat.table, title: title || seat.table, archived, seq, description, ruleset, user, seat, tokens, offered, combat, cards, more, choices, aim };
  }

  /** The view, for a click that cannot do without one. */
  requireView() {
    const { view } = this;
    if (!view) throw new Refused("unavailable", OPENING);
    return view;
  }

  /** Gives a query's result, or a command's event once the view shows it. Throws `Refused`. @param {Frame} frame */
  async send(frame) {
    const answer = await this.#requireSession().send(frame);
    // Whoever fires again has caught up.
    if (frame.type === "act" || frame.type === "declare") this.#open?.choices.missed.clear();
    this.#redraw();
    return answer;
  }

  /**
   * Others play on while a dialog is open, so it is refreshed after each of their events.
   * @param {Promise<unknown>} open
   * @param {() => unknown} [refresh]
   */
  keepFresh(open, refresh) {
    const session = this.#requireSession();
    let seq = session.state?.seq;
    const stop = session.on("change", () => {
      if (seq === session.state?.seq) return;
      seq = session.state?.seq;
      this.attempt(async () => refresh?.());
    });
    return open.finally(stop);
  }

  /** @type {Ask} */
  ask = async (intent) => {
    try {
      // A form can outlast its card, whose number may by now be another's.
      if ("journal" in intent && intent.journal !== this.#requireSession().connection.journal) throw new Refused("conflict", OLD_CARD);
      return { ok: true, result: await this.send(frameOf(intent)) };
    } catch (error) {
      if (error instanceof Refused) return { ok: false, error: error.toJSON() };
      throw error;
    }
  };

  /**
   * Says something until the next click, or until what a click rests on has changed.
   * @param {Notice["tone"]} tone
   * @param {...string} lines None clears the notice.
   */
  tell(tone, ...lines) {
    this.notice = lines.length ? { tone, lines, basis: this.#basis() } : null;
    this.#redraw();
  }

  clearNotice() {
    this.tell("news");
  }

  /** Runs what a user asked for, and tells them if it fails. @param {() => unknown} work */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      // Not `explain`, whose words may be the very thing that failed to load.
      this.tell("refusal", error instanceof Refused ? error.message : `The range could not do that: ${error}`);
      if (!(error instanceof Refused)) reportError(error);
    }
  }

  /** Takes stock after any change to the table, or to whether the page can be seen. */
  changed() {
    if (this.notice?.basis && this.notice.basis !== this.#basis()) this.notice = null;
    this.#redraw();
    if (!this.#open) return;
    const { session: { current, state, cards, connection: { journal } }, choices } = this.#open;
    if (current && state && journal && document.visibilityState !== "hidden") this.attempt(() => choices.see({ journal, seq: state.seq }, cards));
    else choices.away = true;
  }

  /** All that can be the cause of a refusal. Other people's shots are no part of it, so they leave time to read. */
  #basis() {
    if (!this.session?.state) return undefined;
    const { state: { sheets, combat, table }, description, connection } = this.session;
    return JSON.stringify([connection.joined, sheets.map((sheet) => (sheet.yours ? sheet : sheet.id)), combat, table, description?.settings]);
  }

  #requireSession() {
    if (!this.session) throw new Refused("unavailable", OPENING);
    return this.session;
  }

  /**
   * @param {Seat} wanted
   * @param {string} token
   */
  async #join(wanted, token) {
    const [overtaken, session] = [this.#opening, new Session(wanted.table, token, wanted.asPlayer)];
    this.#opening = session;
    overtaken?.connection.stop();
    session.on("change", () => this.changed());
    const failure = await session.start().catch((/** @type {unknown} */ error) => error);
    if (this.#opening !== session) return;
    this.#opening = null;
    if (failure) {
      session.connection.stop();
      throw wanted.invite && refusedAs(failure, "unauthorised", "invalid_request") ? new Refused("unauthorised", NOT_INVITED) : failure;
    }

    const user = session.connection.user?.id ?? "";
    const seat = wanted.invite ? { ...wanted, player: user } : wanted;
    this.close();
    this.#open = { session, seat, choices: new Choices(seat, user) };
    session.on("fault", (error) => this.attempt(() => Promise.reject(error)));
    session.on("notes", (notes) => this.tell("news", ...notes));
    session.on("verdict", (notice) => {
      this.notice = notice;
      this.#redraw();
    });
    // Starting again leaves nothing of the table on the page, and says why, or asks a GM for a new token.
    session.connection.on("status", ({ state }) => state === "refused" && this.attempt(() => this.start()));
    this.changed();
    keepSeat(seat);
  }
}
