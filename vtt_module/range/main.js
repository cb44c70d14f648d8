// Starts the range, and keeps the page in step with it.

import { Refused } from "../core/refused.js";
import { loadWords } from "../core/words.js";
import { patch } from "../ui/dom.js";
import { followSignOut } from "../ui/sign-in.js";
import { oddsCache } from "./aim.js";
import { listen } from "./input.js";
import { Range } from "./range.js";
import { theme } from "./storage.js";
import { field, traceNewShots } from "./view/field.js";
import { briefing, drawLog } from "./view/log.js";
import { masthead } from "./view/masthead.js";
import { banners, notice } from "./view/notices.js";
import { loadArt, part } from "./view/parts.js";
import { shooterPanel } from "./view/shooter-panel.js";

export const range = new Range(redraw);
const oddsFor = oddsCache(range.ask, redraw);
let due = false;
let lastTable = "";

/** One event changes several stored values; the page is drawn once for them all. */
function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

function draw() {
  /** @type {import("./range.js").View | null} */
  let view = null;
  let fault = range.notice?.lines.join(" ");
  try {
    document.documentElement.style.colorScheme = theme.read();
    view = range.view;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    fault = error.message;
  }
  patch(part("masthead"), masthead(view, range.status));
  patch(part("banners"), banners(range, view, view ? undefined : fault));
  document.title = `${view?.title ?? "The range"} · Enfilade`;
  part("table").hidden = !view;
  if (!view) return ["field", "shooter-panel", "notice", "briefing", "log"].forEach((id) => patch(part(id)));
  patch(part("field"), field(view));
  patch(part("shooter-panel"), shooterPanel(view, oddsFor(view)));
  patch(part("notice"), range.notice && notice(range.notice));
  patch(part("briefing"), briefing(view));
  traceNewShots(view);
  drawLog(part("log"), view, range.ask);
  if (view.table !== lastTable) for (const id of ["scroller", "log"]) part(id).scrollTop = 0;
  lastTable = view.table;
}

redraw();
await range.attempt(async () => {
  await Promise.all([loadWords(), loadArt()]);
  window.addEventListener("storage", redraw);
  window.addEventListener("hashchange", () => range.attempt(() => range.start()));
  document.addEventListener("visibilitychange", () => {
    range.changed();
    if (!document.hidden) range.session?.wake();
  });
  followSignOut();
  listen(range);
  await range.start();
});
