// How the interface asks the host, and tells the user what went wrong.
import { newId } from "../core/ids.js";
import { reasonOf, Refused } from "../core/refused.js";
import { say } from "../core/words.js";

/** @import {Ask, Intent} from "../core/types.js" */

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> : never} WithoutId
 */
/** An intent that has no id yet. @typedef {WithoutId<Intent>} DraftIntent */

/** The ids of clicks that may yet land, by what they asked. @type {Map<string, string>} */
const late = new Map();

/**
 * Asks the host, giving its result or throwing its refusal. After a `late` one, the same draft for a card goes with the same id.
 * @param {Ask} ask
 * @param {DraftIntent} draft
 */
export async function demand(ask, draft) {
  const key = JSON.stringify(draft);
  const id = late.get(key) ?? newId();
  late.delete(key);
  const answer = await ask({ ...draft, id });
  if (answer.ok) return answer.result;
  if (answer.error.code === "late" && "card" in draft) late.set(key, id);
  throw new Refused(answer.error.code, answer.error.message);
}

/**
 * What to show for a failure. Anything but a refusal is a fault of ours, so it is logged too.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof Refused) return error.message;
  console.error(error);
  return say("ENFILADE.ui.fault", { message: reasonOf(error) });
}

/**
 * Runs `work`, and shows in `alert` why it failed, if it does.
 * @param {HTMLElement} alert
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function reporting(alert, work) {
  alert.textContent = "";
  try {
    await work();
    return true;
  } catch (error) {
    alert.textContent = explain(error);
    return false;
  }
}
