// What the popup may ask of a Roll20 tab.

import { profileOf, readProfile } from "../core/profile.js";
import { Refused } from "../core/refused.js";
import { explain } from "../ui/asking.js";
import { call } from "./page/client.js";
import { linkedToken } from "./tokens/links.js";
import { sheetFrom, updateForProfile } from "./tokens/sheets.js";

/** @import { Intent, Profile } from "../core/types.js" */
/** @import { Token } from "./page/agent.js" */
/** @import { HostSession } from "./session.js" */
/** @import { TabStatus } from "./tab.js" */

/** @param {Token} token */
const fingerprint = ({ gmnotes, markers, bars }) =>
  JSON.stringify([gmnotes, markers, Object.values(bars).map(({ value, max }) => [value, max])]);

/** @param {() => TabStatus} status @param {() => HostSession|null} current */
function requestsOf(status, current) {
  const deleted = () => new Refused("conflict", "That token has been deleted.");
  function session() {
    const connected = current();
    if (connected) return connected;
    throw new Refused("unavailable", status().message ?? "The game is not connected to the bridge.");
  }
  return {
    status: async () => status(),
    ask: async (/** @type {Intent} */ intent) => session().askOrThrow(intent),
    tokens: async () => call("tokens"),

    /** A token's profile as it stands, bars and markers included. @param {string} id */
    async open(id) {
      const game = await session().game();
      const token = call("token", id);
      if (!token) throw deleted();
      return { profile: profileOf(sheetFrom(token, game)), seen: fingerprint(token) };
    },

    /**
     * @param {string} id
     * @param {Profile} profile
     * @param {string} seen As `open` gave it. A form that has sat open must not hand back rounds fired since.
     */
    async save(id, profile, seen) {
      const game = await session().game();
      const token = await linkedToken(id, game, undefined, game.bars);
      if (!token) throw deleted();
      const stale = `${token.name} has changed since this form was opened. Press Refresh, and edit it again.`;
      if (fingerprint(token) !== seen) throw new Refused("conflict", stale);
      call("save", id, updateForProfile(token, game, readProfile(profile)));
    },
  };
}

/** @typedef {ReturnType<typeof requestsOf>} Requests */

/** @param {Parameters<typeof requestsOf>} tab */
export function answerPopup(...tab) {
  const requests = requestsOf(...tab);
  chrome.runtime.onMessage.addListener((/** @type {{name: keyof Requests, args: []}} */ { name, args }, _, respond) => {
    Reflect.apply(requests[name], requests, args).then(
      (/** @type {unknown} */ result) => respond({ ok: true, result }),
      (/** @type {Refused} */ error) =>
        respond({ ok: false, error: { code: error.code ?? "unavailable", message: explain(error) } }),
    );
    return true;
  });
}
