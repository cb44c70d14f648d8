// Posts to Roll20's chat, through the box that the GM types in.

import { missingParts } from "../page/client.js";
import { EXTRAS, PARTS } from "../page/site.js";

/**
 * Sends lines in the GM's own name, leaving whatever they were typing as it was.
 * @param {string[]} lines
 */
export function post(lines) {
  const box = document.querySelector(PARTS.box);
  const send = document.querySelector(PARTS.send);
  if (!(box instanceof HTMLTextAreaElement)) throw missingParts([PARTS.box]);
  if (!(send instanceof HTMLElement)) throw missingParts([PARTS.send]);
  const voice = document.querySelector(`select${EXTRAS.speakingAs}`);
  const voices = voice instanceof HTMLSelectElement ? voice : { selectedIndex: 0 };
  const { value, selectionStart, selectionEnd } = box;
  const { selectedIndex } = voices;
  const giveBack = borrowKeyboard(document);
  voices.selectedIndex = 0;
  for (const line of lines) {
    box.value = line;
    send.click();
  }
  voices.selectedIndex = selectedIndex;
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  if (document.activeElement === box) giveBack(box);
}

/**
 * Sending moves the focus to the chat box, where the rest of a private note would be typed for all to read.
 * @param {Document} page
 * @returns {(taker: HTMLElement) => void} Puts the focus and the caret back.
 */
function borrowKeyboard(page) {
  const active = /** @type {(HTMLElement & {contentDocument?: Document|null})|null} */ (page.activeElement);
  // A character sheet is in a frame.
  if (active?.contentDocument) return borrowKeyboard(active.contentDocument);
  const selection = page.getSelection();
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = selection ?? {};
  return (taker) => {
    if (taker === active) return;
    taker.blur();
    active?.focus({ preventScroll: true });
    // An input keeps its own caret.
    if (active?.isContentEditable && anchorNode && focusNode) selection?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  };
}
