// What one tab of the range knows: the open table, who is looking at it, and what it has to tell them.

import { Refused } from "../core/refused.js";
import { signIn } from "../ui/sign-in.js";
import { currentAim } from "./aim.js";
import { Choices } from "./choices.js";
import { frameOf } from "./intents.js";
import { tableToOpen } from "./prepare/start.js";
import { Session } from "./session.js";

/** @import {Ask, Description, Frame, Ruleset, Status, User} from "../core/types.js" */
/** @import {Aim} from "./aim.js" */
/** @import {Combat, LogCard} from "./session.js" */
/** @import {Token} from "./tokens.js" */
/** @typedef {{tone: "refusal" | "news", lines: string[]}} Notice */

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
 * @property {"gm" | "invited" | number} side A number is the player whose side the GM is looking from; 0 is any.
 * @property {Token[]} tokens
 * @property {Combat | null} combat
 * @property {LogCard[]} cards Newest first.
 * @property {Choices} choices
 * @property {Aim | null} aim
 */

const OPENING = "The table is still opening. Try again in a moment.";

export class Range {
  /** @type {Notice | null} */
  notice = null;
  /** @type {Session | null} */
  session = null;
  /** @type {View["side"]} */
  #side = "gm";
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Opens what the address asks for. */
  async start() {
    const address = new URLSearchParams(location.hash.slice(1));
    const { table, news } = await tableToOpen(address);
    await this.open(table);
    this.tell("news", ...news);
  }

  /**
   * Opens a table as its GM.
   * @param {string} table
   * @param {{asPlayer?: number}} [how] To look from a player's side.
   */
  async open(table, { asPlayer } = {}) {
    await this.#join(table, await signIn({ table }), asPlayer ?? "gm", { as_player: asPlayer });
  }

  /** The token with which the open table was joined. */
  get token() {
    return this.#requireSession().token;
  }

  /** @returns {Status} */
  get status() {
    return this.session?.connection.status ?? { state: "connecting" };
  }

  /** Null while a table is opening, or if it has no ruleset that works. @returns {View | null} */
  get view() {
    if (!this.session) return null;
    const { table, description, state, cards, connection: { user } } = this.session;
    const ruleset = description?.rulesets.find(({ name }) => name === state?.table.ruleset);
    if (!description || !state || !user || !ruleset) return null;
    const { sheets: tokens, seq, combat, table: { title, archived } } = state;
    const choices = new Choices(table, user.id);
    const aim = currentAim(choices.aims.read(), tokens, ruleset);
    return { table, title, archived, seq, description, ruleset, user, side: this.#side, tokens, combat, cards, choices, aim };
  }

  /** The view, for a click that cannot do without one. */
  requireView() {
    const { view } = this;
    if (!view) throw new Refused("unavailable", OPENING);
    return view;
  }

  /** Gives a query's result, or a command's event once the view shows it. Throws `Refused`. @param {Frame} frame */
  async send(frame) {
    return this.#requireSession().send(frame);
  }

  /** @type {Ask} */
  ask = (intent) => this.send(frameOf(intent)).then((result) => ({ ok: true, result }), (error) => {
    if (error instanceof Refused) return { ok: false, error: error.toJSON() };
    throw error;
  });

  /**
   * @param {Notice["tone"]} tone
   * @param {...string} lines None clears the notice.
   */
  tell(tone, ...lines) {
    this.notice = lines.length ? { tone, lines } : null;
    this.#redraw();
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

  #requireSession() {
    if (!this.session) throw new Refused("unavailable", OPENING);
    return this.session;
  }

  /**
   * @param {string} table
   * @param {string} token
   * @param {View["side"]} side
   * @param {Record<string, unknown>} hello
   */
  async #join(table, token, side, hello) {
    this.session?.connection.stop();
    const session = new Session(table, token, hello);
    [this.session, this.#side, this.notice] = [session, side, null];
    session.on("change", this.#redraw);
    await session.start();
    history.replaceState(null, "", `#${new URLSearchParams({ table })}`);
  }
}
