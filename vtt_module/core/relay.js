/** @import {Connection} from "./connection.js" */
/** @import {Ask, User} from "./types.js" */

/** How a watcher, which has no sheets, asks the table's host to act. @type {(connection: Connection, user: User) => Ask} */
export const askHost = (connection, user) => (intent) =>
  connection.send({ type: "relay", user, intent }).catch(({ code = "unavailable", message }) => ({ ok: false, error: { code, message } }));
