// What the range has to say: lasting trouble in a banner, and the answer to a click just above the shooter panel.

import { el } from "../../ui/dom.js";
import { icon, tool } from "./parts.js";

/** @import {Status} from "../../core/types.js" */
/** @import {Notice, View} from "../range.js" */

const DOWN = "The bridge is not answering, so nothing can be fired. Start it again, and this page will reconnect by itself.";

/**
 * @param {View | null} view
 * @param {Status} status
 * @param {string} [fault] Why there is no table to show.
 */
export function banners(view, { state, error }, fault) {
  const plugIns = view?.user.gm ? view.description.faults : [];
  const lines = [fault, state === "down" && DOWN, state === "refused" && error?.message, ...plugIns];
  return lines.map((line) => (line ? el("p", { class: "banner" }, icon("warning"), line) : null));
}

/** @param {Notice} notice */
export function notice({ tone, lines }) {
  return el("div", { class: "notice", "data-tone": tone },
    icon(tone === "refusal" ? "warning" : "flag"),
    el("div", null, lines.map((line) => el("p", null, line))),
    tool("dismiss", "close", "Dismiss"),
  );
}
