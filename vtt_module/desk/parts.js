// Small pieces that the views share.
import { oneAtATime, reporting } from "../ui/asking.js";
import { alertLine, el } from "../ui/dom.js";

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
 * Makes a view's `refresh`: one run at a time, with any failure shown in `alert`.
 * @param {HTMLElement} alert
 * @param {() => Promise<unknown>} work
 */
export const refresher = (alert, work) => oneAtATime(() => reporting(alert, work));

/**
 * A form in the page, with its button and a place for its refusal.
 * @param {HTMLElement} fields
 * @param {string} confirm
 * @param {() => unknown} submit
 * @param {HTMLElement} [status]
 */
export function inlineForm(fields, confirm, submit, status) {
  const alert = alertLine();
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    reporting(alert, submit);
  };
  const accept = el("button", { class: "enfilade-button", "data-look": "primary" }, confirm);
  return el("form", { class: "enfilade-form", noValidate: true, onsubmit }, fields, el("footer", { class: "toolbar" }, accept, status, alert));
}
