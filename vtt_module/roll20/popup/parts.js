// Small pieces that the popup's sections share.

import { explain } from "../../ui/asking.js";
import { el, fill } from "../../ui/dom.js";

/** @import { Child } from "../../ui/dom.js" */

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) => el("section", { "aria-label": title }, el("h2", null, title), ...children);

/** @param {...Child} children */
export const hint = (...children) => el("p", { class: "enfilade-help" }, ...children);

/**
 * Runs a click's work, showing any refusal in `alert`.
 * @param {HTMLElement} alert
 * @param {() => Promise<unknown>} work
 */
export async function attempt(alert, work) {
  fill(alert);
  try {
    await work();
  } catch (error) {
    fill(alert, explain(error));
  }
}
