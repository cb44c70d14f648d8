// Small pieces that the views share.
import { reporting } from "../ui/asking.js";
import { el } from "../ui/dom.js";

/** @import {Child} from "../ui/dom.js" */

const TODAY = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const EARLIER = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} at */
export function when(at) {
  const date = new Date(at);
  const format = date.toDateString() === new Date().toDateString() ? TODAY : EARLIER;
  return el("time", { dateTime: at, title: date.toLocaleString() }, format.format(date));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return el("section", { class: "panel", "aria-label": title }, el("h2", null, title), ...children);
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const head = el("tr", null, headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("div", { class: "scroller" }, el("table", null, el("thead", null, head), el("tbody", null, rows)));
}

/** @param {...Child} children */
export function cell(...children) {
  return el("td", null, ...children);
}

/** @param {string} text */
export function note(text) {
  return el("p", { class: "note" }, text);
}

/**
 * Makes a function that runs `work` and shows any failure in `alert`. Calls made meanwhile lead to one more run.
 * @param {HTMLElement} alert
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function oneAtATime(alert, work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await reporting(alert, work);
    }
    running = false;
  };
}
