// The content script's side of the page.

import { Refused } from "../../core/refused.js";
import { pause } from "../../core/timing.js";
import { el } from "../../ui/dom.js";
import { CALL, RESULT, onSignal, signal } from "./channel.js";

/** @import { Agent, Token } from "./agent.js" */

const LOADING_MS = 3000;
const POLL_MS = 100;
/** One card may name many deleted tokens. Once one has been waited for in vain, the rest are not, for this long. */
const LOADED_MS = 30_000;
let gaveUpAt = 0;

/** @param {string} detail */
export const pageChanged = (detail) =>
  new Refused(
    "unavailable",
    `Roll20's page has changed, so Enfilade has paused: ${detail}. Reload the game; if that does not help, update Enfilade.`,
  );

/** @param {string[]} missing */
export const missingParts = (missing) => pageChanged(`it cannot find ${missing.join(", ")}`);

/** Puts the agent into the page's own world. If that fails, the first call says so. */
export function injectAgent() {
  const script = el("script", { type: "module", src: chrome.runtime.getURL("roll20/page/agent.js") });
  document.documentElement.append(script);
  return new Promise((resolve) => (script.onload = script.onerror = resolve)).then(() => script.remove());
}

/**
 * @template {keyof Agent} Method
 * @param {Method} method
 * @param {Parameters<Agent[Method]>} args
 * @returns {ReturnType<Agent[Method]>}
 */
export function call(method, ...args) {
  /** @type {{value: ReturnType<Agent[Method]>, fault?: string}[]} */
  const results = [];
  const stop = onSignal(RESULT, (/** @type {(typeof results)[number]} */ result) => results.push(result));
  signal(CALL, { method, args });
  stop();
  const [result] = results;
  if (!result) throw pageChanged("the page does not run its script");
  if (result.fault) throw pageChanged(`${method} failed with ${result.fault}`);
  return result.value;
}

/** Refuses unless the page has all that a shot needs, from the first read to the card. */
export function checkPage() {
  const { missing } = call("inspect");
  if (missing.length) throw missingParts(missing);
}

/**
 * A token, waiting a little if Roll20 has yet to load it or what it needs.
 * @param {string} id
 * @param {(token: Token) => boolean} [isReady]
 */
export async function findToken(id, isReady = () => true) {
  const deadline = Date.now() + LOADING_MS;
  for (;;) {
    checkPage();
    const token = call("token", id);
    if (token && isReady(token)) return token;
    call("load", id);
    if (!token && Date.now() > deadline) gaveUpAt = Date.now();
    if (token ? Date.now() > deadline : Date.now() - gaveUpAt < LOADED_MS) return token;
    await pause(POLL_MS);
  }
}
