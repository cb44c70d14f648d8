// A dialog that lists things and acts on them at once, so it has nothing to submit.

import { Refused } from "../../core/refused.js";
import { oneAtATime, reporting } from "../../ui/asking.js";
import { alertLine, button, domId, el } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";

/** @import {Child} from "../../ui/dom.js" */

export class ListDialog {
  /** Says what a control has done, where the list does not show it. */
  status = el("p", { class: "enfilade-help", role: "status" });
  #alert = alertLine();
  #body = el("div", { class: "enfilade-dialog-body" });
  #dialog;
  #redraw;

  /**
   * @param {string} title
   * @param {() => Promise<void>} redraw Asks the bridge how things stand, and draws that.
   */
  constructor(title, redraw) {
    const heading = el("h2", { id: domId() }, title);
    const footer = el("footer", null, this.#alert, this.status, button("Close", () => this.close()));
    this.#dialog = el("dialog", { class: "enfilade enfilade-dialog list-dialog", "aria-labelledby": heading.id },
      guardPresses(el("form", { method: "dialog", noValidate: true }, heading, this.#body, footer)));
    this.#redraw = redraw;
  }

  /** Draws the list again. If the bridge is down the list stays as it was, and the page's light says why. */
  refresh = oneAtATime(() => this.#redraw().catch((error) => error instanceof Refused || reportError(error)));

  /**
   * Resolves once the dialog has been closed.
   * @param {...Child} children
   */
  async show(...children) {
    await this.#redraw();
    this.#body.append(el("div", { class: "enfilade-stack" }, ...children));
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    await new Promise((resolve) => this.#dialog.addEventListener("close", resolve));
    this.#dialog.remove();
  }

  close() {
    this.#dialog.close();
  }

  /** Does what a control asks, and shows its refusal or the list as it then stands. @param {() => unknown} work */
  async run(work) {
    this.status.textContent = "";
    await reporting(this.#alert, work);
    if (this.#dialog.open) await this.refresh();
  }

  /**
   * @param {string} label
   * @param {string} subject Whom it is for, which a screen reader cannot tell from the row.
   * @param {() => unknown} work
   * @param {"quiet" | "danger"} [look]
   */
  action(label, subject, work, look) {
    return button(label, () => this.run(work), { look, "data-key": label, "aria-label": `${label}: ${subject}` });
  }
}

/**
 * @param {string} key
 * @param {Child} title
 * @param {Child} detail
 * @param {Child} actions
 */
export function row(key, title, detail, actions) {
  return el("li", { "data-key": key },
    el("div", { class: "listed-name" }, title),
    el("div", { class: "listed-detail" }, detail),
    el("div", { class: "listed-actions" }, actions),
  );
}
