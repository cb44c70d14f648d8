// Keeps the odds in step with a form that is being changed.
import { askOrThrow, explain, oneAtATime } from "./asking.js";
import { BadField } from "./controls.js";

/** @import {Ask, ModeOdds, Shot} from "../core/types.js" */

/** The odds, or why there are none. @typedef {{odds: ModeOdds}|{problem: string}} OddsResult */

const TYPING_PAUSE_MS = 90;

/**
 * Gives a function to call at every change. One question is out at a time, and an answer that a later change has
 * overtaken is never shown.
 * @param {object} parts
 * @param {Ask} parts.ask
 * @param {() => Shot & {shooter: string}} parts.shot May throw `Refused`.
 * @param {HTMLElement} parts.region Is marked busy while what it shows is out of date.
 * @param {(result: OddsResult) => void} parts.show
 */
export function liveOdds({ ask, shot, region, show }) {
  /** Set while the user is still typing. @type {ReturnType<typeof setTimeout>|undefined} */
  let timer;
  const refresh = oneAtATime(async (overtaken) => {
    const result = await Promise.resolve().then(() => askOrThrow(ask, { do: "odds", ...shot() })).then(
      (odds) => ({ odds }),
      // The cursor stays where its user is typing.
      (error) => ({ problem: error instanceof BadField ? error.message : explain(error) }),
    );
    if (timer || overtaken()) return;
    region.setAttribute("aria-busy", "false");
    show(result);
  });

  return () => {
    const pause = region.hasAttribute("aria-busy") ? TYPING_PAUSE_MS : 0;
    region.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      refresh();
    }, pause);
  };
}
