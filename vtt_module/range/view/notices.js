// What the range has to say: lasting trouble in a banner, and the answer to a click in a rail of its own, where it covers nothing.

import { el } from "../../ui/dom.js";
import { icon, tool } from "./parts.js";

/** @import {Notice, Range, View} from "../range.js" */

const DOWN = "The bridge is not answering, so nothing can be fired.";
const SENDING = "Your last click is waiting for it, and will count only once.";
const ARCHIVED = "This table is archived, so nothing can be fired or changed.";

/**
 * @param {Range} range
 * @param {View | null} view
 * @param {string} [fault] Why there is no table to show.
 */
export function banners({ status, session }, view, fault) {
  const cure = view?.user.gm ? "Start it again, and this page will reconnect by itself." : "This page will reconnect by itself.";
  const lines = [
    fault,
    status?.state === "down" && [DOWN, cure, session?.doubts.sending ? SENDING : ""].join(" "),
    view?.archived && `${ARCHIVED}${view.user.gm ? " Bring it back under Tables." : ""}`,
    ...(view?.user.gm ? view.description.faults : []),
    !view && !fault && session?.state && [
      `The bridge does not have this table's ruleset, “${session.state.table.ruleset}”. The table is kept for when it is back. `,
      session.connection.user?.gm && el("a", { href: "#scene=" }, "Open another table"),
    ],
  ];
  return lines.map((line) => (line ? el("p", { class: "banner" }, icon("warning"), el("span", null, line)) : null));
}

/** @param {Notice} notice */
export function notice({ tone, lines }) {
  return el("div", { class: "notice", "data-tone": tone },
    icon(tone === "refusal" ? "warning" : "flag"),
    el("div", null, lines.map((line) => el("p", null, line))),
    tool("dismiss", "close", "Dismiss"),
  );
}
