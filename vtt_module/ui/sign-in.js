// How the bridge's own pages come by a token.
import { diagnose, pair, sessionToken, socketUrl } from "../core/pairing.js";
import { invalid, Refused } from "../core/refused.js";
import { attempt, parseJson } from "../core/values.js";
import { say } from "../core/words.js";
import { textControl } from "./controls.js";
import { el } from "./dom.js";
import { prompt } from "./modal.js";

const STORE = "enfilade.tokens";
const VERSION = 1;
const PAIRING_CODE = /^[a-z\d]{4}[\s\p{Pd}]*[a-z\d]{4}$/iu;

/** `typed` may open any table; a pairing's opens only its own. @typedef {{typed?: string, paired: [string, string][]}} StoredTokens */

/**
 * The token for a table: the bridge's own if it will hand it over, else one kept in this browser, else one asked for.
 * Throws `Refused` if the bridge is down or the question is dismissed.
 * @param {{table: string, refused?: boolean}} wanted `refused` says that the last one given was turned away.
 * @returns {Promise<string>}
 */
export async function signIn({ table, refused = false }) {
  const own = await sessionToken();
  if (own) return own;
  const stored = load();
  const paired = new Map(stored.paired);
  if (refused && !paired.delete(table)) delete stored.typed;
  const known = paired.get(table) ?? stored.typed;
  if (known && !refused) return known;
  save({ ...stored, paired: [...paired] });

  const { token, isPairing } = await askFor(table, refused);
  save(isPairing ? { ...stored, paired: [...paired.set(table, token)] } : { typed: token, paired: [...paired] });
  return token;
}

/** The token that this browser may hold for the whole bridge, without asking anybody. */
export async function bridgeToken() {
  return (await sessionToken()) ?? load().typed ?? null;
}

/** Keeps a token that the bridge has accepted. @param {string} typed */
export function keepBridgeToken(typed) {
  save({ ...load(), typed });
}

/** The tables that this browser has been paired with. */
export function pairedTables() {
  return load().paired.map(([table]) => table);
}

/**
 * @param {string} table
 * @param {boolean} refused
 */
async function askFor(table, refused) {
  const url = socketUrl(location.origin);
  const label = say("ENFILADE.ui.signIn.secret");
  const secret = textControl({ name: "secret", label, help: say("ENFILADE.ui.signIn.help"), kind: "text", required: true }, "");
  const why = el("p", null, say(refused ? "ENFILADE.ui.signIn.refused" : "ENFILADE.ui.signIn.why", { table }));
  const found = { token: "", isPairing: false };

  /** @param {string} typed */
  async function submit(typed) {
    // A token set by hand can look like a code, so it is tried as a token first.
    const { state, message } = await diagnose({ url, token: typed, table });
    if (state === "ok") found.token = typed;
    else if (state !== "token") throw new Refused("unavailable", message);
    else if (!PAIRING_CODE.test(typed)) throw new Refused("unauthorised", say("ENFILADE.ui.signIn.wrong"));
    else Object.assign(found, { token: await pair({ url, code: typed, table }), isPairing: true });
  }

  const form = { element: el("div", { class: "enfilade-form" }, why, secret.element), read: secret.read };
  if (await prompt({ title: say("ENFILADE.ui.signIn.title"), form, confirm: say("ENFILADE.ui.signIn.confirm"), submit })) return found;
  throw new Refused("unauthorised", say("ENFILADE.ui.signIn.dismissed"));
}

/** @returns {StoredTokens} */
function load() {
  // If storage is barred or holds no JSON, asking again loses nothing.
  const stored = parseJson(attempt(() => localStorage.getItem(STORE)));
  if (stored?.version > VERSION) throw invalid(say("ENFILADE.ui.signIn.newer", { version: stored.version }));
  return { typed: stored?.typed, paired: Array.isArray(stored?.paired) ? stored.paired : [] };
}

/** @param {StoredTokens} stored */
function save(stored) {
  try {
    localStorage.setItem(STORE, JSON.stringify({ version: VERSION, ...stored }));
  } catch (error) {
    console.warn("The token will be asked for again next time.", error);
  }
}
