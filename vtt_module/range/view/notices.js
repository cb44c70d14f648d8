// What the range has to say: lasting trouble in a banner, and the answer to a click in a rail of its own, where it covers nothing.

import { el } from "../../ui/dom.js";
import { icon, tool } from "./parts.js";

/** @import {Child} from "../../ui/dom.js" */
/** @import {Notice, Range, View} from "../range.js" */

const DOWN = "The bridge is not answering, so nothing can be fired.";
const SENDING = "Your last click is waiting for it, and will count only once.";
const RESTORED = "A backup has been restored. The tokens and the chat log are as they were when it was made.";
const ARCHIVED = "This table is archived, so nothing can be fired or changed.";

/**
 * @param {Range} range
 * @param {View | null} view
 * @param {string} [fault] Why there is no table to show.
 */
export function banners({ status, session, asGm }, view, fault) {
  const cure = asGm ? "Start it again, and this page will reconnect by itself." : "This page will reconnect by itself.";
  const closed = fault ?? (!view && session?.state && unplayable(session.state.table.ruleset));
  const lines = [
    closed && [closed, " ", asGm && el("a", { href: "/" }, "Open another table")],
    status?.state === "down" && [DOWN, cure, session?.doubts.sending ? SENDING : ""].join(" "),
    view?.archived && `${ARCHIVED}${view.user.gm ? " Unarchive it under Tables." : ""}`,
    ...(view?.user.gm ? view.description.faults : []),
  ];
  return [...lines.map((line) => (line ? banner(line) : null)), view?.choices.restored && banner(RESTORED, tool("dismissRestored", "close", "Dismiss"))];
}

/** @type {(line: Child, control?: HTMLElement) => HTMLElement} */
const banner = (line, control) => el("p", { class: "banner" }, icon("warning"), el("span", null, line), control);

/** @param {string} ruleset */
function unplayable(ruleset) {
  return ruleset ? `The bridge does not have this table's ruleset, “${ruleset}”. The table is kept for when it is back.` : "Nothing has been set out at this table yet.";
}

/** @param {Notice} notice */
export function notice({ tone, lines }) {
  return el("div", { class: "notice", "data-tone": tone },
    icon(tone === "refusal" ? "warning" : "flag"),
    el("div", null, lines.map((line) => el("p", null, line))),
    tool("dismiss", "close", "Dismiss"),
  );
}
