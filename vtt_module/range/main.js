// Starts the range, and keeps the page in step with it.

import { Refused } from "../core/refused.js";
import { loadWords } from "../core/words.js";
import { patch } from "../ui/dom.js";
import { oddsCache } from "./aim.js";
import { listen } from "./input.js";
import { Range } from "./range.js";
import { theme } from "./storage.js";
import { field, traceNewShots } from "./view/field.js";
import { drawLog } from "./view/log.js";
import { masthead } from "./view/masthead.js";
import { banners, notice } from "./view/notices.js";
import { loadArt, part } from "./view/parts.js";
import { shooterPanel } from "./view/shooter-panel.js";

export const range = new Range(redraw);
const oddsFor = oddsCache(range.ask, redraw);
let due = false;
/** What is on the page. It stays there while the next scene opens. @type {import("./range.js").View | null} */
let view = null;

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
  let fault = range.notice?.lines.join(" ");
  try {
    document.documentElement.style.colorScheme = theme.read();
    view = range.view ?? (fault ? null : view);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    [view, fault] = [null, error.message];
  }
  patch(part("masthead"), masthead(view, range.status));
  patch(part("banners"), banners(view, range.status, view ? undefined : fault));
  part("table").hidden = !view;
  if (!view) return;
  patch(part("field"), field(view));
  patch(part("notice"), range.notice && notice(range.notice));
  patch(part("shooter-panel"), shooterPanel(view, oddsFor(view)));
  traceNewShots(view);
  drawLog(part("log"), view, range.ask);
}

redraw();
await range.attempt(async () => {
  await Promise.all([loadWords(), loadArt()]);
  window.addEventListener("storage", redraw);
  listen(range);
  await range.start();
});
