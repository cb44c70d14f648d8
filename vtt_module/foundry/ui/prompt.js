// The shared forms, in Foundry's own windows.

import { reporting } from "../../ui/asking.js";
import { alertLine } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { notify, refusal } from "../text.js";

/** @import {Question} from "../../ui/modal.js" */

/** A dialog takes the place of any that is open `about` the same thing. @typedef {{about?: string}} Subject */

const WIDTH = 560;

/** By what each is about. @type {Map<string, FormDialog>} */
const shown = new Map();

/** A dialog that stays open until its answer has been accepted. */
class FormDialog extends foundry.applications.api.DialogV2 {
  /** @type {() => Promise<boolean>} */
  attempt = async () => true;
  #busy = false;

  /**
   * @override
   * @param {HTMLButtonElement} target
   * @param {PointerEvent|SubmitEvent} event
   */
  async _onSubmit(target, event) {
    event.preventDefault();
    if (this.#busy) return this;
    this.#busy = true;
    target?.setAttribute("aria-disabled", "true");
    if (await this.attempt()) await this.close();
    target?.removeAttribute("aria-disabled");
    this.#busy = false;
    return this;
  }
}

/**
 * Gives true once the form has been submitted and accepted, or false if the window is closed without that.
 * @template Value
 * @param {Question<Value> & Subject} question
 */
export async function prompt({ title, form, confirm, submit, about }) {
  const alert = alertLine();
  const dialog = new FormDialog({
    classes: ["enfilade-window"],
    window: { title },
    position: { width: WIDTH },
    // Foundry turns content into text and back, which would lose the form's listeners, so it is put in afterwards.
    content: '<div class="enfilade enfilade-mount"></div><div class="enfilade enfilade-outcome"></div>',
    buttons: [{ action: "confirm", label: confirm, default: true }],
  });
  const send = () => submit(form.read());
  let accepted = Promise.resolve(false);

  dialog.attempt = async () => {
    accepted = reporting(alert, () => (form.settled ? form.settled().then(send) : send()), form.element);
    // A shot cannot be called back by closing its window, so its refusal must still be heard.
    if (!(await accepted) && !dialog.rendered) notify("warn", alert.textContent ?? "");
    return accepted;
  };
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  await dialog.render({ force: true });
  guardPresses(dialog.element, ".form-footer button");
  dialog.element.querySelector(".enfilade-mount")?.append(form.element);
  dialog.element.querySelector(".enfilade-outcome")?.append(alert);
  // Foundry placed the window while it was still empty.
  dialog.setPosition({ top: Math.round(window.innerHeight / 20) });
  if (about) {
    shown.get(about)?.close();
    shown.set(about, dialog);
  }
  await closed;
  if (about && shown.get(about) === dialog) shown.delete(about);
  return accepted;
}

/**
 * What `submit` gave, or a `cancelled` refusal, for a click that cannot go on without it.
 * @template Value, Result
 * @param {Omit<Question<Value>, "submit"> & Subject & {submit: (value: Value) => Result}} question
 * @returns {Promise<Awaited<Result>>}
 */
export async function answerTo(question) {
  /** @type {Awaited<Result>[]} */
  const results = [];
  await prompt({ ...question, submit: async (value) => results.push(await question.submit(value)) });
  if (results.length === 0) throw refusal("cancelled", "Cancelled");
  return results[0];
}
