// What the desk's queries give, and what its views are handed. Types only: nothing here runs.

/** @import {Connection} from "../core/connection.js" */
/** @import {Card, Description, Effect, TableEvent, User} from "../core/types.js" */

/**
 * One event, as a line of the journal.
 * @typedef {object} Row
 * @property {number} seq
 * @property {string} at
 * @property {TableEvent["kind"]} kind
 * @property {string} user
 * @property {number|null} card
 * @property {string} status Of its card, as that now stands.
 * @property {string} shooter
 * @property {string} weapon
 * @property {string} action The fire mode, or else the action.
 * @property {string[]} targets
 * @property {number|null} hits
 * @property {number|null} damage
 * @property {string[]} conditions
 * @property {number|null} spent
 * @property {number|null} left
 * @property {boolean} jammed
 * @property {boolean} secret
 * @property {boolean} by_hand
 * @property {string[]} notes
 */

/** A change to some ammunition. @typedef {Pick<Row, "seq"|"at"|"kind"|"shooter"|"action"> & {account: string, store: string, effect: Effect}} Move */

/** Each face of a kind of die, with the times that it came up. @typedef {Record<string, [number, number][]>} Tally */

/** Which events an answer covers: those after `after`, up to `seq`. @typedef {{after: number, seq: number}} Span */

/**
 * @typedef {object} Desk
 * @property {string} table
 * @property {string} token
 * @property {User} user
 * @property {Connection} connection
 * @property {(post: HTMLElement, card: Card) => HTMLElement} drawCard
 * @property {Description} description
 */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => Promise<void>} [refresh] Called when it is shown, and after each event while it is.
 */

/** @typedef {(desk: Desk) => View} Page */

export {};
