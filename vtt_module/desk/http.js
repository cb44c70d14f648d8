// The desk's requests outside the socket. The token goes in a header, never in a URL.
import { Refused } from "../core/refused.js";
import { say } from "../core/words.js";

/**
 * @param {string} url
 * @param {string} token
 * @returns {Promise<Blob>}
 */
export async function fetchWithToken(url, token) {
  const down = () => {
    throw new Refused("unavailable", say("ENFILADE.Host.Down"));
  };
  // A header takes bytes, and a token set by hand may hold any letter.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  const response = await fetch(url, { headers: { Authorization: `Bearer ${bytes}` } }).catch(down);
  if (response.ok) return response.blob().catch(down);
  const { error } = await response.json().catch(down);
  throw new Refused(error.code, error.message);
}
