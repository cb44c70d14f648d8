// Finding a bridge and getting its token.

import { Link, PROTOCOL } from "./link.js";
import { bridgeDown, invalid, Refused } from "./refused.js";
import { say } from "./words.js";

/** @import {Frame} from "./types.js" */
/** @typedef {{state: "ok"|"down"|"token"|"blocked"|"version", message: string, revoked?: true}} Diagnosis */

const DEFAULT_PORT = "7620";
const HEALTH_MS = 3_000;
const NAME_LENGTH = 200;

/** The bridge's own addresses, any of which a GM may paste. */
const ROUTE = /(\/(ws|desk|connect|health|roll20\.zip|foundry\/module\.(json|zip)))?\/*$/;
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * The socket's URL, from an address as a GM types or pastes it: `192.168.1.5`, `https://example.org/fire/`.
 * @param {string} typedAddress
 */
export function socketUrl(typedAddress) {
  const address = typedAddress.trim();
  const [, scheme, rest] = /^(?:([a-z][a-z\d+.-]*):\/\/)?(.*)$/is.exec(address) ?? [];
  const secure = /^(https|wss)$/i.test(scheme ?? "");
  const known = !scheme || secure || /^(http|ws)$/i.test(scheme);
  const full = `${secure ? "wss" : "ws"}://${rest}`;
  if (!known || /\s/.test(address) || !URL.canParse(full)) {
    throw invalid(say("ENFILADE.Host.BadAddress", { address }));
  }
  const url = new URL(full);
  if (!scheme && !/^[^/]*:\d+(\/|$)/.test(rest)) url.port = DEFAULT_PORT;
  return `${url.protocol}//${url.host}${url.pathname.replace(ROUTE, "")}/ws`;
}

/**
 * How to take the name of the table that is to be paired. A code for one table may replace one that is only `suggested`. One that
 * was typed must be `existing`. A tabletop that is `hosting` cannot have one of the range's.
 * @typedef {{suggested?: boolean, existing?: boolean, hosting?: boolean}} Naming
 */

/**
 * Trades a pairing code for a table's token. A refusal does not use the code up.
 * @param {{url: string, code: string, table: string, name?: string} & Naming} pairing `name` is for the list of pairings.
 * @returns {Promise<{token: string, table: string}>}
 */
export async function pair({ url, code, name, ...wanted }) {
  const answer = await firstAnswer(url, { type: "pair", code: code.trim(), name: name && [...name].slice(0, NAME_LENGTH).join(""), ...wanted });
  if (answer?.type === "paired") return { token: answer.token, table: answer.table };
  if (answer?.type === "error") throw new Refused(answer.error.code, answer.error.message);
  throw new Refused("unavailable", (await diagnoseSilence(url)).message);
}

/**
 * Tries the bridge, without disturbing the table's host, and says what is wrong and how to cure it.
 * @param {{url: string, token: string, table: string}} bridge
 * @returns {Promise<Diagnosis>}
 */
export async function diagnose({ url, token, table }) {
  const answer = await firstAnswer(url, { type: "hello", protocol: PROTOCOL, token, table, watch: true });
  if (answer?.type === "welcome") {
    return { state: "ok", message: say("ENFILADE.Host.Connected", { version: answer.version }) };
  }
  return answer?.type === "error" ? diagnoseRejection(answer) : diagnoseSilence(url);
}

/**
 * @param {Frame} frame The error with which the bridge answered a hello.
 * @returns {Diagnosis}
 */
export function diagnoseRejection({ error, protocol, version, revoked }) {
  if (revoked) return { state: "token", message: say("ENFILADE.Host.Revoked"), revoked: true };
  if (error.code === "unauthorised") return { state: "token", message: say("ENFILADE.Host.WrongToken") };
  if (typeof protocol === "number" && protocol !== PROTOCOL) {
    const key = protocol > PROTOCOL ? "ENFILADE.Host.BridgeNewer" : "ENFILADE.Host.BridgeOlder";
    return { state: "version", message: say(key, { version }) };
  }
  return { state: "down", message: error.message };
}

/** @returns {Promise<string|null>} The token, which the bridge gives only to its own pages on its own machine. */
export async function sessionToken() {
  try {
    const response = await fetch("/session", { method: "POST" });
    return response.ok ? (await response.json()).token : null;
  } catch {
    throw bridgeDown();
  }
}

/**
 * @param {string} url
 * @param {Frame} frame
 * @returns {Promise<Frame|null>} Null if nothing answers.
 */
function firstAnswer(url, frame) {
  return new Promise((resolve) => {
    const link = new Link(url, frame, {
      onFrame(answer) {
        link.close();
        resolve(answer);
      },
      onClose: () => resolve(null),
    });
  }).catch(() => null);
}

/**
 * A browser never says why a socket failed, so this works it out from the page's address and from `/health`.
 * @param {string} url
 * @returns {Promise<Diagnosis>}
 */
async function diagnoseSilence(url) {
  if (!URL.canParse(url)) return { state: "down", message: say("ENFILADE.Host.BadAddress", { address: url }) };
  const { protocol, hostname } = new URL(url);
  if (globalThis.location?.protocol === "https:" && protocol === "ws:" && !LOOPBACK.test(hostname)) {
    return { state: "blocked", message: say("ENFILADE.Host.BlockedInsecure", { url }) };
  }
  const asked = fetch(new URL("health", url.replace(/^ws/, "http")), { signal: AbortSignal.timeout(HEALTH_MS) });
  const health = await asked.then((response) => response.json()).catch(() => null);
  if (health?.protocol) return { state: "blocked", message: say("ENFILADE.Host.BlockedSocket", { url }) };
  return { state: "down", message: say("ENFILADE.Host.NothingThere", { url }) };
}
