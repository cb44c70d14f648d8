import { Refused } from "../core/refused.js";
import { explain } from "../ui/asking.js";
import { say } from "../core/words.js";

/** @import {Blanks} from "../core/words.js" */

/**
 * A sentence from `lang/foundry.en.json`, or its translation.
 * @param {string} key
 * @param {Blanks} [data]
 */
export const text = (key, data) => say(`ENFILADE.Foundry.${key}`, data);

/**
 * @param {string} code
 * @param {string} key
 * @param {Blanks} [data]
 */
export const refusal = (code, key, data) => new Refused(code, text(key, data));

/**
 * Foundry reads a notification as HTML, and ours hold users' names.
 * @param {"info"|"warn"|"error"} level
 * @param {string} message
 * @param {{lasting?: boolean}} [options]
 */
export function notify(level, message, { lasting = false } = {}) {
  ui.notifications[level](foundry.utils.escapeHTML(message), { permanent: lasting });
}

/**
 * Does something that no dialog is waiting on, and tells the user if it fails.
 * @param {() => unknown} work
 */
export async function warnOnFailure(work) {
  try {
    await work();
  } catch (error) {
    notify("warn", explain(error));
  }
}
