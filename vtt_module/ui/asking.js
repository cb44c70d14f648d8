// How the interface asks the host, and tells the user what went wrong.
import { reasonOf, Refused, resultOf } from "../core/refused.js";
import { newId } from "../core/values.js";
import { say } from "../core/words.js";
import { BadField, pointAt } from "./controls.js";

/** @import {Ask, Intent, Profile} from "../core/types.js" */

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
 * @param {DraftIntent & {id?: string}} draft
 */
export async function askOrThrow(ask, draft) {
  const key = JSON.stringify(draft);
  const id = draft.id ?? late.get(key) ?? newId();
  late.delete(key);
  const answer = await ask({ ...draft, id });
  if (!answer.ok && answer.error.code === "late" && "card" in draft) late.set(key, id);
  return resultOf(answer);
}

/**
 * A profile with all that follows from its edit, if the rules can use it. If not, this throws their refusal.
 * @param {Profile} profile
 * @param {Profile|null|undefined} before
 * @param {string} name The token's.
 * @param {Ask} ask
 * @returns {Promise<Profile>}
 */
export async function checkedProfile(profile, before, name, ask) {
  const { sheet } = await askOrThrow(ask, { do: "check", sheet: { ...profile, name }, before: before ?? undefined });
  return { ...profile, fields: sheet.fields };
}

/**
 * What to show for a failure. A bad field also gets the cursor. Anything but a refusal is a fault of ours, so it is logged too.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof BadField) error.point();
  if (error instanceof Refused) return error.message;
  console.error(error);
  return say("ENFILADE.ui.fault", { message: reasonOf(error) });
}

/**
 * Runs `work`, and shows in `alert` why it failed, if it does.
 * @param {HTMLElement} alert
 * @param {() => unknown} work
 * @param {Element} [form] Where to point, if the bridge refuses one of its fields.
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function reporting(alert, work, form) {
  alert.textContent = "";
  try {
    await work();
    return true;
  } catch (error) {
    alert.textContent = explain(error);
    if (form) pointAt(form, error);
    return false;
  }
}

/**
 * As `reporting`, with `region` marked busy meanwhile. If it is busy already, nothing is done.
 * @param {HTMLElement} region
 * @param {HTMLElement} alert
 * @param {() => unknown} work
 */
export async function whileBusy(region, alert, work) {
  if (region.hasAttribute("aria-busy")) return;
  region.setAttribute("aria-busy", "true");
  await reporting(alert, work);
  region.removeAttribute("aria-busy");
}

/**
 * Makes a function that runs `work`, never twice at once. Calls made meanwhile lead to one more run.
 * @param {(overtaken: () => boolean) => Promise<unknown>} work Must not throw. It can ask whether another run is due.
 */
export function oneAtATime(work) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work(() => wanted);
    }
    running = false;
  };
}
