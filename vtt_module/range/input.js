// Clicks, keys and dropped files. A control says what it does in `data-do`, and to whom in its other `data-` attributes.

import { guardPresses } from "../ui/double-press.js";
import * as edits from "./clicks/edits.js";
import * as fire from "./clicks/fire.js";
import * as records from "./clicks/records.js";
import * as sheetActions from "./clicks/sheet-actions.js";
import * as table from "./clicks/table.js";
import { takeFiles } from "./prepare/files.js";
import * as prepare from "./prepare/index.js";
import { part } from "./view/parts.js";

/** @import {Range, View} from "./range.js" */
/** @typedef {{range: Range, view: View, data: DOMStringMap, control: HTMLElement}} Press */

/** @type {Record<string, (press: Press) => unknown>} */
const CLICKS = { ...fire, ...edits, ...records, ...sheetActions, ...table, ...prepare };

/** @param {Range} range */
export function listen(range) {
  /** @param {HTMLElement | null} control */
  const press = (control) => {
    if (!control?.dataset.do) return;
    const click = CLICKS[control.dataset.do];
    /** @type {HTMLElement | null} */ (control.closest("[popover]"))?.togglePopover(false);
    if (!(control instanceof HTMLInputElement)) range.clearNotice();
    range.attempt(() => click({ range, view: range.requireView(), data: { ...control.dataset }, control }));
  };

  // A button that only picks something can be pressed as fast as anyone likes, but a second press would let a target go.
  guardPresses(document.body, "button[data-do]:not([aria-pressed], [aria-current]), [data-do=toggleTarget]");
  guardMenus();
  window.addEventListener("click", (event) => press(closest(event, "button[data-do]")));
  window.addEventListener("change", (event) => press(closest(event, "input[data-do]")));
  window.addEventListener("keydown", (event) => {
    const busy = closest(event, "input, select, textarea") || document.querySelector("dialog[open]");
    if (busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^\w$/.test(event.key)) return;
    /** @type {HTMLElement | null} */
    const control = document.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`);
    // The key that opens a dialog must not also be typed into it.
    if (control) event.preventDefault();
    control?.click();
  });
  listenForFiles(range);
}

/** A tap outside a token's menu closes it, and must not also fire whatever lies under it. */
function guardMenus() {
  let closing = false;
  window.addEventListener("pointerdown", (event) => {
    closing = Boolean(document.querySelector(".token-tools:popover-open")) && !closest(event, ".token-tools");
  }, true);
  window.addEventListener("click", (event) => {
    if (closing) event.stopImmediatePropagation();
    closing = false;
  }, true);
}

/** @param {Range} range */
function listenForFiles(range) {
  const picker = /** @type {HTMLInputElement} */ (part("picker"));
  picker.addEventListener("change", () => {
    const picked = [...(picker.files ?? [])];
    picker.value = "";
    range.attempt(() => takeFiles(range, picked, picker.dataset.side === "foe" ? "foe" : "player"));
  });

  // A dialog that takes files deals with its own.
  const ours = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") && !document.querySelector("dialog[open]");
  const sideUnder = (/** @type {Event} */ event) => (closest(event, ".butts") ? "foe" : "player");
  window.addEventListener("dragover", (event) => {
    if (!ours(event)) return;
    event.preventDefault();
    document.body.dataset.dropping = sideUnder(event);
  });
  window.addEventListener("dragleave", () => delete document.body.dataset.dropping);
  window.addEventListener("drop", (event) => {
    delete document.body.dataset.dropping;
    if (!ours(event)) return;
    event.preventDefault();
    const dropped = [...(event.dataTransfer?.files ?? [])];
    range.attempt(() => takeFiles(range, dropped, sideUnder(event), closest(event, ".token")?.dataset.key));
  });
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
