// How the bridge's own pages come by a token.
import { diagnose, pair, sessionToken, socketUrl } from "../core/pairing.js";
import { invalid, Refused, refusedAs } from "../core/refused.js";
import { attempt, parseJson } from "../core/values.js";
import { say } from "../core/words.js";
import { textControl } from "./controls.js";
import { el } from "./dom.js";
import { fetchWithToken } from "./files.js";
import { areYouSure, prompt } from "./modal.js";

/** @import {Naming} from "../core/pairing.js" */

const STORE = "enfilade.tokens";
const VERSION = 1;
const PAIRING_CODE = /^[a-z\d]{4}[\s\p{Pd}]*[a-z\d]{4}$/iu;

/** `typed` may open any table; a pairing's opens only its own. @typedef {{typed?: string, paired: [string, string][]}} StoredTokens */

/**
 * The token for a table: the bridge's own if it will hand it over, else one kept in this browser, else one asked for.
 * Throws `Refused` if the bridge is down or the question is dismissed.
 * @param {{table: string, refused?: boolean} & Naming} wanted `refused` says that the last one given was turned away.
 * @returns {Promise<string>}
 */
export async function signIn({ table, refused = false, ...naming }) {
  const own = await sessionToken();
  if (own) return own;
  const stored = load();
  const paired = new Map(stored.paired);
  const held = paired.get(table);
  if (refused && !paired.delete(table)) delete stored.typed;
  const known = paired.get(table) ?? stored.typed;
  if (known && !refused) return known;
  save({ ...stored, paired: [...paired] });

  const revoked = held && (await diagnose({ url: socketUrl(location.origin), token: held, table })).revoked;
  // A name that is only suggested may have been made up a moment ago, so it is not quoted.
  const unpaired = naming.suggested ? "ENFILADE.ui.signIn.stranger" : "ENFILADE.ui.signIn.why";
  return askFor(table, say(revoked ? "ENFILADE.ui.signIn.revoked" : refused ? "ENFILADE.ui.signIn.refused" : unpaired, { table }), naming);
}

/** Trades a code for a pairing, which this browser keeps. @param {{code: string, table: string} & Naming} wanted */
export async function pairBrowser(wanted) {
  // Tokens from a newer version are refused before the code is used.
  load();
  const { token, table } = await pair({ url: socketUrl(location.origin), name: say("ENFILADE.ui.signIn.browser"), ...wanted });
  const stored = load();
  save({ ...stored, paired: [...new Map(stored.paired).set(table, token)] });
  return { token, table };
}

/** Whether this browser keeps any token, and so can sign out. */
export function isSignedIn() {
  const stored = attempt(load);
  return Boolean(stored?.typed || stored?.paired.length);
}

/** Asks first. The pairings are revoked, so that none is left on the bridge that nobody holds. */
export async function signOut() {
  const [title, cost, confirm] = [say("ENFILADE.ui.signIn.signOutTitle"), say("ENFILADE.ui.signIn.signOutCost"), say("ENFILADE.ui.signIn.signOut")];
  const done = await areYouSure(title, cost, confirm, async () => {
    const { paired } = load();
    save({ paired: [] });
    await Promise.all(paired.map(([, token]) => fetchWithToken("/connect/sign-out", token, "").catch((error) => {
      if (!refusedAs(error, "unauthorised", "unavailable")) throw error;
    })));
  });
  if (done) location.assign(location.pathname);
}

/** Starts this tab again when another signs out, since it would go on using the bridge's token. A pairing is shut out by the bridge. */
export function followSignOut() {
  window.addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key === STORE && parseJson(oldValue)?.typed && !parseJson(newValue)?.typed) location.reload();
  });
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
 * @param {string} why
 * @param {Naming} naming
 */
async function askFor(table, why, naming) {
  const url = socketUrl(location.origin);
  const label = say("ENFILADE.ui.signIn.secret");
  const secret = textControl({ name: "secret", label, help: say("ENFILADE.ui.signIn.help"), kind: "text", required: true }, "");
  let token = "";

  /** @param {string} typed */
  async function submit(typed) {
    // A token set by hand can look like a code, so it is tried as a token first.
    const { state, message } = await diagnose({ url, token: typed, table });
    if (state === "ok") keepBridgeToken((token = typed));
    else if (state !== "token") throw new Refused("unavailable", message);
    else if (!PAIRING_CODE.test(typed)) throw new Refused("unauthorised", say("ENFILADE.ui.signIn.wrong"));
    else ({ token } = await pairBrowser({ code: typed, table, ...naming }));
  }

  const form = { element: el("div", { class: "enfilade-form" }, el("p", null, why), secret.element), read: secret.read };
  if (await prompt({ title: say("ENFILADE.ui.signIn.title"), form, confirm: say("ENFILADE.ui.signIn.confirm"), submit })) return token;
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
