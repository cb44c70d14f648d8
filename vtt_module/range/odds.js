// The odds on the macro buttons, asked for again whenever anything that they rest on changes.

import { newId } from "../core/values.js";
import { shotOf } from "./aim.js";

/** @import {Ask, ModeOdds} from "../core/types.js" */
/** @import {View} from "./range.js" */

/**
 * @param {Ask} ask
 * @param {() => void} redraw
 * @returns {(view: View) => ModeOdds | null} The odds for a view; null until they are known.
 */
export function oddsCache(ask, redraw) {
  let [asked, askedFor] = ["", ""];
  /** @type {ModeOdds | null} */
  let odds = null;
  /** A new one comes with each change of settings, and each time that the bridge is back. @type {View["description"] | undefined} */
  let described;

  return ({ aim, ruleset, user, combat, description, scene, tokens }) => {
    if (!aim?.weapon || !ruleset.odds) return null;
    const shot = shotOf({ ...aim, weapon: aim.weapon });
    const question = JSON.stringify([shot, user, tokens, combat, scene.cursor.read()]);
    if (question !== asked || description !== described) {
      // The old odds stay up until the new ones come, so that the buttons do not flicker, unless they were someone else's.
      const whose = `${user.id} ${shot.shooter} ${shot.weapon}`;
      if (whose !== askedFor) odds = null;
      [asked, askedFor, described] = [question, whose, description];
      ask({ id: newId(), do: "odds", ...shot }).then((answer) => {
        if (asked !== question) return;
        odds = answer.ok ? answer.result : null;
        redraw();
      });
    }
    return odds;
  };
}
