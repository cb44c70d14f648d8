// Runs in each Roll20 tab. It stays connected to the bridge while the game is paired and no part of the page is missing,
// and answers the popup.

import { profileOf, readProfile } from "../core/profile.js";
import { reasonOf, Refused } from "../core/refused.js";
import { pause } from "../core/timing.js";
import { loadWords } from "../core/words.js";
import { explain } from "../ui/asking.js";
import { el } from "../ui/dom.js";
import { refusalLines } from "./chat/handler.js";
import { ChatListener } from "./chat/log.js";
import { call, findToken, injectAgent, missingParts } from "./page/client.js";
import { HostSession } from "./session.js";
import { loadSettings } from "./settings.js";
import { GameStore } from "./store.js";
import { barsToUse } from "./tokens/bars.js";
import { barsMoved, linkedToken, sheetFrom, updateForProfile } from "./tokens/sheets.js";

/** @import { Intent, Profile, Status } from "../core/types.js" */
/** @import { Message } from "./chat/log.js" */
/** @import { Token } from "./page/agent.js" */
/** @import { Bars } from "./tokens/notes.js" */
/** @typedef {{state: Status["state"]|"loading"|"player"|"unpaired"|"paused", game?: string, message?: string}} TabStatus */

const CHECK_MS = 500;
const CONNECTING_MS = 50;

/** Roll20 builds its page bit by bit, so a part is not called missing until it has stayed away this long. */
const GRACE_MS = 3000;

/** A notice over the game, for what the GM must know even if chat itself is what has broken. */
const banner = el("div", { id: "enfilade-banner", role: "alert", title: "Click to dismiss", onclick: () => banner.remove() });
// If chat itself is past answering, the banner is all that is left.
const listener = new ChatListener((message) => receive(message).catch(console.warn));

/** @type {HostSession|null} */
let session = null;
/** Why there is no session. @type {TabStatus} */
let idle = { state: "loading" };
/** @type {string|undefined} */
let gameId;
let completeAt = Date.now();

/** @returns {TabStatus} */
function status() {
  const { state, error } = session?.connection.status ?? {};
  return { game: gameId, ...(state ? { state, message: error?.message } : idle) };
}

async function connect() {
  if (!chrome.runtime?.id) throw new Error("Enfilade has been updated or switched off. Reload the game.");
  const { loading, missing, player, game } = call("inspect");
  if (loading || !missing.length) completeAt = Date.now();
  if (player) return disconnect({ state: "player" });
  if (loading && !session) return disconnect({ state: "loading" });
  if (missing.length && Date.now() - completeAt > GRACE_MS) throw missingParts(missing);
  if (missing.length) return;

  gameId = game;
  const { token } = await loadSettings(game);
  if (!token) return disconnect({ state: "unpaired" });
  if (token !== session?.token) disconnect({ state: "connecting" });
  // Refuses a record from a later release before anything is written over it.
  if (!session) await new GameStore(game).load();
  if (listener.listen()) session ??= new HostSession(game, token);
  await session?.followHealing();
}

/** @param {TabStatus} why */
function disconnect(why) {
  session?.stop();
  session = null;
  idle = why;
}

/** @param {Message} message */
async function receive(message) {
  // This tab may be about to connect, and another tab may be able to answer.
  for (const deadline = Date.now() + GRACE_MS; !session && Date.now() < deadline; ) await pause(CONNECTING_MS);
  if (session) return session.receive(message);
  const cause = idle.message ?? "Enfilade is not ready yet. Use the macro again in a moment.";
  if (gameId) await new GameStore(gameId).answerOnce(message.id, async () => refusalLines(message, cause));
}

/** A banner that was dismissed stays down until its words change. @param {TabStatus} status */
function showBanner({ state, message = "" }) {
  const notice = state === "paused" || state === "refused" ? message : "";
  if (notice === banner.textContent) return;
  banner.textContent = notice;
  if (notice) document.body.append(banner);
  else banner.remove();
}

function connected() {
  if (session) return session;
  throw new Refused("unavailable", idle.message ?? "The game is not connected to the bridge.");
}

const deleted = () => new Refused("conflict", "That token has been deleted.");

/** @param {Token} token */
const fingerprint = ({ gmnotes, markers, bars }) =>
  JSON.stringify([gmnotes, markers, Object.values(bars).map(({ value, max }) => [value, max])]);

/** @typedef {typeof requests} Requests */
/** What the popup may ask. */
const requests = {
  status: async () => status(),
  ask: async (/** @type {Intent} */ intent) => connected().askOrThrow(intent),
  tokens: async () => call("tokens"),

  /** A token's profile as it stands, bars and markers included. @param {string} id */
  async open(id) {
    const game = await connected().game();
    const token = await findToken(id, ({ bars }) => Object.values(bars).every(({ link, name }) => !link || name));
    if (!token) throw deleted();
    const bars = barsToUse(token, game.bars, undefined);
    return { token, usual: game.bars, profile: profileOf(sheetFrom(token, { ...game, bars })), seen: fingerprint(token) };
  },

  /**
   * @param {string} id
   * @param {Profile} profile
   * @param {string} seen As `open` gave it. A form that has sat open must not hand back rounds fired since.
   * @param {Partial<Bars>} bars Those that the GM has picked.
   */
  async save(id, profile, seen, bars) {
    const game = await connected().game();
    const updateFor = (/** @type {Token} */ token) => updateForProfile(token, game, readProfile(profile), bars);
    const token = await linkedToken(id, (found) => barsMoved(updateFor(found)), { game });
    if (!token) throw deleted();
    const stale = `${token.name} has changed since this form was opened. Press Refresh, and edit it again.`;
    if (fingerprint(token) !== seen) throw new Refused("conflict", stale);
    call("save", id, updateFor(token));
  },
};

await Promise.all([loadWords(), injectAgent()]);
chrome.runtime.onMessage.addListener((/** @type {{name: keyof Requests, args: []}} */ { name, args }, _, respond) => {
  Reflect.apply(requests[name], requests, args).then(
    (/** @type {unknown} */ result) => respond({ ok: true, result }),
    (/** @type {Refused} */ error) => respond({ ok: false, error: { code: error.code ?? "unavailable", message: explain(error), field: error.field } }),
  );
  return true;
});
for (;;) {
  await connect().catch((error) => disconnect({ state: "paused", message: reasonOf(error) }));
  showBanner(status());
  await pause(status().state === "connecting" ? CONNECTING_MS : CHECK_MS);
}
