// The bridge reads the journal a stretch at a time. This gathers the stretches that a view has asked for.
import { alertLine, button, el, fill } from "../ui/dom.js";
import { counted, note, refresher } from "./parts.js";

/** @import {Desk, Span} from "./types.js" */

/**
 * Starts with the latest stretch, adds new events at each `refresh`, and has a button that goes further back.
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
