// Runs in each Roll20 tab. It stays connected to the bridge while the game is paired and no part of the page is missing,
// and answers the panel.

import { reasonOf, Refused } from "../core/refused.js";
import { pause } from "../core/timing.js";
import { loadWords } from "../core/words.js";
import { explain } from "../ui/asking.js";
import { el } from "../ui/dom.js";
import { menuToken } from "./chat/command.js";
import { refusalLines } from "./chat/handler.js";
import { ChatListener } from "./chat/log.js";
import { call, injectAgent, missingParts } from "./page/client.js";
import { HostSession } from "./session.js";
import { loadSettings } from "./settings.js";
import { GameStore } from "./store.js";
import { attributesOf, copyToken, currentSheet, listed, openToken, saveToken } from "./tokens/set-up.js";

/** @import { Intent, Status } from "../core/types.js" */
/** @import { Message } from "./chat/log.js" */
/** Roll20's engine does not show what is selected, so it is the token of the GM's last menu. @typedef {{token: string, message: string}} Selected */
/** @typedef {{state: Status["state"]|"loading"|"player"|"unpaired"|"paused", game?: string, message?: string, selected?: Selected}} TabStatus */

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
/** @type {Selected|undefined} */
let selected;
let completeAt = Date.now();

/** @returns {TabStatus} */
function status() {
  const { state, error } = session?.connection.status ?? {};
  return { game: gameId, selected, ...(state ? { state, message: error?.message } : idle) };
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
  const token = message.byline.own && menuToken(message.text);
  if (token) selected = { token, message: message.id };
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

/** The tokens that the panel lists: the page's named ones, and whichever is selected. */
function tokens() {
  const named = call("tokens");
  const picked = selected && !named.some(({ id }) => id === selected?.token) && call("token", selected.token);
  return listed(picked ? [...named, picked] : named);
}

/** @typedef {typeof requests} Requests */
/** What the panel may ask. */
const requests = {
  status: async () => status(),
  ask: async (/** @type {Intent} */ intent) => connected().askOrThrow(intent),
  tokens: async () => tokens(),
  attributes: attributesOf,
  open: async (/** @type {string} */ id) => openToken(id, await connected().game()),
  sheet: async (/** @type {string} */ id) => currentSheet(id, await connected().game()),
  save: async (/** @type {string} */ id, /** @type {Parameters<typeof saveToken>[1]} */ form) => saveToken(id, form, await connected().game()),
  copy: async (/** @type {string} */ id, /** @type {string[]} */ others) => copyToken(id, others, await connected().game()),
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
