// What the popup may ask of a Roll20 tab.

import { profileOf, readProfile } from "../core/profile.js";
import { Refused } from "../core/refused.js";
import { explain } from "../ui/asking.js";
import { gmUser } from "./orders.js";
import { call } from "./page/client.js";
import { linkedToken } from "./tabletop.js";
import { readNote } from "./tokens/notes.js";
import { sheetFrom, updateForProfile } from "./tokens/sheets.js";

/** @import { Answer, Intent, Profile } from "../core/types.js" */
/** @import { Token } from "./page/agent.js" */
/** @import { Tab } from "./tab.js" */

/** @param {Token} token */
const fingerprint = ({ gmnotes, markers, bars }) =>
  JSON.stringify([gmnotes, markers, Object.values(bars).map(({ value, max }) => [value, max])]);

const gone = () => new Refused("conflict", "That token has been deleted.");

/** @param {Tab} tab */
function requestsOf(tab) {
  function seat() {
    if (tab.seat) return tab.seat;
    throw new Refused("unavailable", tab.status.message ?? "The game is not connected to the bridge.");
  }
  return {
    status: async () => tab.status,

    /** @param {Intent} intent */
    ask: (intent) => seat().demand(intent, gmUser()),

    tokens: async () => call("tokens").map(({ id, name }) => ({ id, name })),

    /** A token's profile as it stands, bars and markers included. @param {string} id */
    async open(id) {
      const game = await seat().game();
      const token = call("token", id);
      if (!token) throw gone();
      const saved = Boolean(readNote(token).profile);
      return { name: token.name, profile: profileOf(sheetFrom(token, game)), saved, seen: fingerprint(token) };
    },

    /**
     * @param {string} id
     * @param {Profile} profile
     * @param {string} seen As `open` gave it. A form that has sat open must not hand back rounds fired since.
     */
    async save(id, profile, seen) {
      const game = await seat().game();
      await linkedToken(id, () => game.bars);
      const token = call("token", id);
      if (!token) throw gone();
      if (fingerprint(token) !== seen)
        throw new Refused(
          "conflict",
          `${token.name} has changed since this form was opened. Press Refresh, and edit it again.`,
        );
      call("save", id, updateForProfile(token, game, readProfile(profile)));
    },
  };
}

/** @typedef {ReturnType<typeof requestsOf>} Requests */

/** @param {Tab} tab */
export function answerPopup(tab) {
  const requests = requestsOf(tab);
  /** @param {{name: keyof Requests, args: unknown[]}} request @returns {Promise<Answer>} */
  async function answer({ name, args }) {
    try {
      return { ok: true, result: await Reflect.apply(requests[name], requests, args) };
    } catch (error) {
      return { ok: false, error: { code: error instanceof Refused ? error.code : "unavailable", message: explain(error) } };
    }
  }
  chrome.runtime.onMessage.addListener((request, _sender, respond) => {
    void answer(request).then(respond);
    return true;
  });
}
