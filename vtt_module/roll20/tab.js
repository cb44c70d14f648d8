// Runs in each Roll20 tab. It keeps a seat at the bridge for as long as the game is paired and the page is whole.

import { reasonOf } from "../core/refused.js";
import { loadWords } from "../core/words.js";
import { Listener } from "./chat/log.js";
import { Memory } from "./memory.js";
import { refusalLines } from "./orders.js";
import { showBanner } from "./page/banner.js";
import { call, lacking, plantAgent } from "./page/client.js";
import { pause } from "./pause.js";
import { answerPopup } from "./requests.js";
import { Seat } from "./seat.js";
import { loadSettings } from "./settings.js";

/** @import { Status } from "../core/types.js" */
/** @import { Message } from "./chat/log.js" */
/** @typedef {{state: Status["state"]|"loading"|"player"|"unpaired"|"paused", game?: string, message?: string}} TabStatus */

const CHECK_MS = 500;

/** Roll20 builds its page bit by bit, so a part is not called missing until it has stayed away this long. */
const PATIENCE_MS = 3000;

export class Tab {
  /** @type {Seat|null} */
  seat = null;
  /** @type {TabStatus} */
  #status = { state: "loading" };
  /** @type {string|null} */
  #token = null;
  /** @type {string|undefined} */
  #game;
  #wholeAt = Date.now();
  #listener = new Listener((message) => this.#hear(message));

  /** @returns {TabStatus} */
  get status() {
    const { state, error } = this.seat?.status ?? {};
    return { game: this.#game, ...(state ? { state, message: error?.message } : this.#status) };
  }

  async check() {
    try {
      if (!chrome.runtime?.id) throw new Error("Enfilade has been updated or switched off. Reload the game.");
      await this.#takeSeat();
    } catch (error) {
      this.#leave({ state: "paused", message: reasonOf(error) });
    }
    const { state, message = "" } = this.status;
    showBanner(state === "paused" || state === "refused" ? message : "");
  }

  async #takeSeat() {
    const { loading, missing, player, game } = call("survey");
    if (loading || !missing.length) this.#wholeAt = Date.now();
    if (player) return this.#leave({ state: "player" });
    if (loading && !this.seat) return this.#leave({ state: "loading" });
    if (missing.length && Date.now() - this.#wholeAt > PATIENCE_MS) throw lacking(missing);
    if (missing.length) return;

    this.#game = game;
    const { token } = await loadSettings(game);
    if (!token) return this.#leave({ state: "unpaired" });
    if (token !== this.#token) this.#leave({ state: "connecting" });
    // Refuses a record from a later release before anything is written over it.
    if (!this.seat) await new Memory(game).recall();
    if (!this.#listener.listen()) return;
    this.#token = token;
    this.seat ??= new Seat(game, token);
  }

  /** @param {TabStatus} status */
  #leave(status) {
    this.seat?.stop();
    this.seat = this.#token = null;
    this.#status = status;
  }

  /** @param {Message} message */
  #hear(message) {
    // If chat itself is past answering, the banner is all that is left.
    this.#passOn(message).catch(console.warn);
  }

  /** @param {Message} message */
  async #passOn(message) {
    // This tab may be about to take its seat, and another may be whole.
    if (!this.seat) await pause(PATIENCE_MS);
    if (this.seat) return this.seat.hear(message);
    const cause = this.#status.message ?? "Enfilade is not ready yet. Use the macro again in a moment.";
    if (this.#game) await new Memory(this.#game).answerOnce(message.id, async () => refusalLines(message, cause));
  }
}

export async function startTab() {
  const tab = new Tab();
  await Promise.all([loadWords(), plantAgent()]);
  answerPopup(tab);
  for (;;) {
    await tab.check();
    await pause(CHECK_MS);
  }
}
