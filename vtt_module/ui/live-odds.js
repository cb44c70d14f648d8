// Keeps the odds in step with a form that is being changed.
import { demand, explain } from "./asking.js";

/** @import {Ask, ModeOdds, Shot} from "../core/types.js" */

/** The odds, or why there are none. @typedef {{odds: ModeOdds}|{problem: string}} Forecast */

const TYPING_PAUSE_MS = 90;

/**
 * Gives a function to call at every change. One question is out at a time, and an answer that a later change has
 * overtaken is never shown.
 * @param {object} parts
 * @param {Ask} parts.ask
 * @param {() => Shot & {shooter: string}} parts.shot May throw `Refused`.
 * @param {HTMLElement} parts.region Is marked busy while what it shows is out of date.
 * @param {(forecast: Forecast) => void} parts.show
 */
export function liveOdds({ ask, shot, region, show }) {
  let changes = 0;
  let asking = false;
  /** @type {ReturnType<typeof setTimeout>|undefined} */
  let timer;

  /** @returns {Promise<Forecast>} */
  async function forecast() {
    try {
      return { odds: await demand(ask, { do: "odds", ...shot() }) };
    } catch (error) {
      return { problem: explain(error) };
    }
  }

  async function refresh() {
    if (asking) return;
    asking = true;
    let asked, answer;
    do {
      asked = changes;
      answer = await forecast();
    } while (asked !== changes);
    asking = false;
    clearTimeout(timer);
    region.setAttribute("aria-busy", "false");
    show(answer);
  }

  return () => {
    region.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(refresh, changes === 0 ? 0 : TYPING_PAUSE_MS);
    changes += 1;
  };
}
