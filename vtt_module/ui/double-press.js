// Makes a double click, a double tap or a held key count once. The second press is known by its time and place, not by its
// target: by then the button may have been redrawn, or have closed a dialog and uncovered something else.
import { say } from "../core/words.js";
import { el } from "./dom.js";

export const DOUBLE_MS = 500;
const HINT_MS = 1500;
/** How far apart, in pixels, the two halves of a double press may land. */
const SLOP = { mouse: 10, touch: 32 };
const POINTER_EVENTS = /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"]);

/** The last guarded press, until its user does something else. @type {{control: Element, at: number, x: number, y: number, key?: string}|null} */
let last = null;
let lastKey = "";
let slop = SLOP.mouse;

/**
 * After a press on one of an element's buttons, a second press in the same place is ignored, wherever in the page it lands.
 * @template {HTMLElement} Root
 * @param {Root} root
 * @param {string} [selector] Which of its controls to guard.
 */
export function guardPresses(root, selector = "button") {
  for (const type of POINTER_EVENTS) window.addEventListener(type, onPointer, true);
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("input", forget, true);
  root.addEventListener("click", ({ target, timeStamp: at, detail, clientX: x, clientY: y }) => {
    const control = target instanceof Element && target.closest(selector);
    if (!control) return;
    const { left, top } = control.getBoundingClientRect();
    last = detail === 0 ? { control, at, x: left, y: top, key: lastKey } : { control, at, x, y };
  }, true);
  return root;
}

function forget() {
  last = null;
}

/** @param {MouseEvent & {pointerType?: string}} event */
function onPointer(event) {
  const down = event.type === "pointerdown";
  if (down) slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.touch;
  if (!last) return;
  const near = last.key === undefined && Math.hypot(event.clientX - last.x, event.clientY - last.y) <= slop;
  const again = near || (event.target instanceof Node && last.control.contains(event.target));
  if (again && event.timeStamp - last.at < DOUBLE_MS) ignore(event, last);
  else if (down) forget();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  lastKey = event.key;
  if (last?.key === event.key && (event.repeat || event.timeStamp - last.at < DOUBLE_MS)) ignore(event, last);
  else if (!event.repeat) forget();
}

/**
 * Stops the event, and says so beside the press.
 * @param {Event} event
 * @param {NonNullable<typeof last>} press
 */
function ignore(event, press) {
  event.stopImmediatePropagation();
  // Cancelling this one would hide the `mousedown` that follows it, whose default must be stopped too.
  if (event.type !== "pointerdown") event.preventDefault();
  // A slow double click, which has counted twice, ends with this event as well.
  if (event.type === "dblclick") return;
  press.at = event.timeStamp;
  const style = { "--x": `${press.x}px`, "--y": `${press.y}px` };
  const hint = el("p", { class: "enfilade enfilade-double", role: "status", style }, say("ENFILADE.ui.double"));
  document.querySelector(".enfilade-double")?.remove();
  (document.querySelector(".enfilade-dialog") ?? document.body).append(hint);
  setTimeout(() => hint.remove(), HINT_MS);
}
