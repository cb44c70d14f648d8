// Copying a card for a chat server or a forum.
import { say } from "../core/words.js";
import { explain } from "./asking.js";
import { button, el, fill } from "./dom.js";

/** @typedef {"markdown"|"bbcode"} Postable */

/** @type {Record<Postable, string>} */
const FORMATS = { markdown: "Markdown", bbcode: "BBCode" };

/**
 * @param {(format: Postable) => Promise<string>} text
 * @returns {HTMLElement}
 */
export function copyButtons(text) {
  const status = el("span", { class: "enfilade-copy-status", role: "status" });

  /** @param {Postable} format */
  async function copy(format) {
    fill(status);
    try {
      const written = await text(format);
      if (await toClipboard(written)) fill(status, say("ENFILADE.ui.copy.done", { format: FORMATS[format] }));
      else offerByHand(written, FORMATS[format]);
    } catch (error) {
      fill(status, explain(error));
    }
  }

  /**
   * @param {string} value
   * @param {string} format
   */
  function offerByHand(value, format) {
    const area = el("textarea", { readOnly: true, rows: 4, value, "aria-label": format });
    fill(status, say("ENFILADE.ui.copy.byHand"), area);
    area.focus();
    area.select();
  }

  const offer = (/** @type {Postable} */ format) => button(FORMATS[format], () => copy(format), {
    look: "quiet",
    "aria-label": say("ENFILADE.ui.copy.as", { format: FORMATS[format] }),
    dataset: { copy: format },
  });
  const label = el("span", { "aria-hidden": true }, say("ENFILADE.ui.copy.label"));
  return el("div", { class: "enfilade enfilade-copy" }, label, offer("markdown"), offer("bbcode"), status);
}

/** A plain http page has no clipboard, and any page may be denied it. @param {string} text */
async function toClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
