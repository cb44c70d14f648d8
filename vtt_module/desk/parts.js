// What the desk's views are handed, and the pieces that they share.
import { oneAtATime, reporting } from "../ui/asking.js";
import { alertLine, button, el, fill, note } from "../ui/dom.js";
import { isSignedIn, signOut } from "../ui/sign-in.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Card, Description, User} from "../core/types.js" */
/** @import {Child, Props} from "../ui/dom.js" */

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
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const head = el("tr", null, headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("div", { class: "scroller" }, el("table", null, el("thead", null, head), el("tbody", null, rows)));
}

/** @type {(props: Props|null, ...cells: Child[]) => HTMLElement} */
export const tableRow = (props, ...cells) => el("tr", props, cells.map((contents) => el("td", null, contents)));

/** @type {(href: string, label: string, props?: Props) => HTMLElement} */
export const linkButton = (href, label, props) => el("a", { class: "enfilade-button", href, ...props }, label);

export const signOutButton = () => isSignedIn() && button("Sign out", signOut, { look: "quiet" });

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

/**
 * The bridge reads the journal a stretch at a time. This starts with the latest, adds new events at each `refresh`, and
 * has a button that goes further back.
 * @template {Span} Stretch
 * @param {Desk} desk
 * @param {string} type The query.
 * @param {(stretches: Stretch[]) => void} draw Given them oldest first, with no gaps between.
 */
export function backlog({ connection }, type, draw) {
  /** @type {Stretch[]} */
  let stretches = [];
  let goBack = false;
  const alert = alertLine();
  const extent = el("span");
  const earlier = button("Go further back", () => {
    goBack = true;
    return refresh();
  }, { hidden: true });

  const refresh = refresher(alert, async () => {
    const after = stretches.at(-1)?.seq ?? 0;
    /** @type {Stretch} */
    const latest = await connection.send({ type, after });
    if (latest.after > after || stretches.length === 0) stretches = [latest];
    else if (latest.seq > after) stretches.push(latest);
    if (goBack && stretches[0].after > 0) stretches.unshift(await connection.send({ type, before: stretches[0].after + 1 }));
    goBack = false;

    const skipped = stretches[0].after;
    fill(extent, note(skipped ? `From the latest ${counted(latest.seq - skipped, "event")}.` : "From the whole journal."));
    earlier.hidden = skipped === 0;
    draw(stretches);
  });

  return { refresh, element: el("footer", { class: "toolbar" }, extent, earlier, alert) };
}
