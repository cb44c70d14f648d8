// Clicks that the bridge never answered. Once it is back, its events say whether each one landed.

/** @import {Connection} from "../core/connection.js" */
/** @import {Frame, TableEvent} from "../core/types.js" */

/** The commands of play, by what a notice calls them. @type {Record<string, string | undefined>} */
const CLICKS = {
  act: "Your last action",
  declare: "Your declaration",
  perform: "Your last action",
  apply_all: "Applying those cards",
  approve: "Your approval",
  decline: "Declining that attack",
  apply: "Applying that damage",
  amend: "Your amendment",
  undo: "Your undo",
  restore: "Restoring that card",
  put_sheet: "Your change to that sheet",
  recount: "Your new count",
  settings: "Your change of settings",
  start_combat: "Starting the combat",
  end_turn: "Ending the turn",
};

export class Doubts {
  /** How many clicks are on their way. */
  sending = 0;
  /** One that was said not to have landed is kept, in case a dying socket delivers it yet. @type {Map<string, {click: string, journal: string | null, told: boolean}>} */
  #unanswered = new Map();
  #connection;
  #tell;

  /**
   * @param {Connection} connection
   * @param {(landed: boolean, verdict: string) => void} tell
   */
  constructor(connection, tell) {
    this.#connection = connection;
    this.#tell = tell;
    connection.on("event", (event) => this.#hear(event));
  }

  /** @param {Frame & {id: string}} frame */
  async send(frame) {
    const click = CLICKS[frame.type];
    if (!click) return this.#connection.send(frame);
    const { journal } = this.#connection;
    this.#unanswered.delete(frame.id);
    this.sending += 1;
    try {
      return await this.#connection.send(frame);
    } catch (error) {
      if (Object(error).code === "late") this.#unanswered.set(frame.id, { click, journal, told: false });
      throw error;
    } finally {
      this.sending -= 1;
    }
  }

  /** To be called when a new link has brought every event that the last one missed. */
  caughtUp() {
    for (const doubt of this.#unanswered.values()) {
      if (doubt.told) continue;
      doubt.told = true;
      this.#tell(false, doubt.journal === this.#connection.journal
        ? `${doubt.click} did not go through before the bridge stopped answering. Nothing was changed or spent.`
        : `${doubt.click} may not have gone through: a backup was restored meanwhile. Check the log.`);
    }
  }

  /** A declaration's events have its id and a number. @param {TableEvent} event */
  #hear({ id = "" }) {
    const [sent] = id.split("#");
    const doubt = this.#unanswered.get(sent);
    if (this.#unanswered.delete(sent)) this.#tell(true, `${doubt?.click} went through after all. There is no need to click again.`);
  }
}
