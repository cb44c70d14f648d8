// Tells the bridge of each turn and round that ends in Roll20's tracker.

import { newId } from "../core/ids.js";
import { Refused } from "../core/refused.js";
import { notice, row, toGm } from "./chat/text.js";
import { endRound, follow } from "./tracker.js";

/** @import { Intent } from "../core/types.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Ending, Progress, Turn } from "./tracker.js" */

/** Roll20 shows no round number, so the GM is told how it is being counted. @param {Ending} ending */
const announcement = ({ ends, round }) =>
  toGm(notice("Enfilade", row("Tracker", ends === "combat" ? "The combat has ended." : `Round ${round.number} has ended.`)));

export class Rounds {
  #memory;
  #demand;

  /**
   * @param {Memory} memory
   * @param {(intent: Intent) => Promise<unknown>} demand Asks as the GM.
   */
  constructor(memory, demand) {
    this.#memory = memory;
    this.#demand = demand;
  }

  /** @param {Turn[]} order The tracker as it read when it changed. */
  async follow(order) {
    const { combat } = await this.#memory.recall();
    const progress = follow(combat, order, newId);
    if (JSON.stringify(progress.combat) !== JSON.stringify(combat)) await this.#settle(progress);
  }

  async endRound() {
    const { combat } = await this.#memory.recall();
    if (!combat) throw new Refused("conflict", "There is no round to end. Open the turn tracker and add the tokens to it.");
    await this.#settle(endRound(combat));
  }

  /**
   * The place is kept last. If the tab closes first, the endings are found again, and their ids make them harmless.
   * @param {Progress} progress
   */
  async #settle({ combat, endings }) {
    const refusals = [];
    for (const ending of endings.filter(({ combatants }) => combatants.length)) {
      try {
        await this.#demand({ do: "end_turn", ...ending });
        if (ending.ends !== "turn") await this.#memory.postOnce(ending.id, [announcement(ending)]);
      } catch (error) {
        if (!(error instanceof Refused) || ["unavailable", "late"].includes(error.code)) throw error;
        refusals.push(error);
      }
    }
    await this.#memory.keep({ combat });
    if (refusals.length) throw refusals[0];
  }
}
