// Who this browser sits down as, and where: what an address asks for, and the invitations that it has been given.

import { Refused } from "../core/refused.js";
import { StoredValue } from "./storage.js";

/**
 * With neither `invite` nor `asPlayer`, it is the GM's.
 * @typedef {object} Seat
 * @property {string} table
 * @property {string} [invite] An invited player's token.
 * @property {string} [player] That player's id, once the bridge has said.
 * @property {number} [asPlayer] The player from whose side the GM is looking; 0 is any.
 */

const NOT_HERE = "This address is a player's place at a table, but this browser does not have their invitation. Open the link that the GM sent.";
const CUT_SHORT = "This invitation link is cut short. Copy the whole of it, or ask the GM for a new one.";

/** The last taken first. */
const seats = new StoredValue("seats", () => /** @type {Seat[]} */ ([]));

/**
 * The player's seat that an address leads to, if any. One that does not say leads to an invitation only where this browser has
 * not been the GM, so a GM who tries a link is not shut out.
 * @param {URLSearchParams} address
 * @returns {Seat | undefined}
 */
export function invitedSeat(address) {
  const [table, invite, player] = ["table", "invite", "player"].map((name) => address.get(name));
  if (invite !== null) {
    if (!table || !invite) throw new Refused("invalid_request", CUT_SHORT);
    return { table, invite };
  }
  const taken = seats.read().filter((seat) => !table || seat.table === table);
  if (player === null) return !address.has("scene") && taken.every((seat) => seat.invite) ? taken.at(0) : undefined;
  const seat = taken.find((each) => each.player === player);
  if (!seat) throw new Refused("unauthorised", NOT_HERE);
  return seat;
}

/** The player from whose side a GM's address looks. `side=player` is how the first release said it. @param {URLSearchParams} address */
export function asPlayerIn(address) {
  const number = address.get("as") ?? (address.get("side") === "player" ? "0" : "");
  return /^\d+$/.test(number) ? Number(number) : undefined;
}

export const lastTableAsGm = () => seats.read().find(({ invite }) => !invite)?.table;

/** Remembers a seat that the bridge has accepted. The address then leads back to it, and holds no token. @param {Seat} seat */
export function keepSeat({ table, invite, player, asPlayer }) {
  seats.update((taken) => [{ table, invite, player }, ...taken.filter((seat) => seat.table !== table || seat.player !== player)]);
  const address = new URLSearchParams({ table, ...(player && { player }), ...(asPlayer !== undefined && { as: String(asPlayer) }) });
  history.replaceState(null, "", `#${address}`);
}
