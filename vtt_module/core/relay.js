import { reasonOf, Refused } from "./refused.js";

/** @import {Connection} from "./connection.js" */
/** @import {Ask, User} from "./types.js" */

/**
 * How a watcher, which has no sheets, asks the table's host to act.
 * @param {Connection} connection
 * @param {User} user
 * @returns {Ask}
 */
export function askHost(connection, user) {
  return async (intent) => {
    try {
      return await connection.send({ type: "relay", user, intent });
    } catch (error) {
      const code = error instanceof Refused ? error.code : "unavailable";
      return { ok: false, error: { code, message: reasonOf(error) } };
    }
  };
}
