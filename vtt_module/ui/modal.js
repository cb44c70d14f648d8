// A form in a native dialog, for tabletops that have no windows of their own.
import { say } from "../core/words.js";
import { reporting } from "./asking.js";
import { alertLine, button, domId, el } from "./dom.js";
import { guardPresses } from "./double-press.js";

/** @import {Form} from "./fields.js" */

/**
 * @template Value
 * @typedef {object} Question
 * @property {string} title
 * @property {Form<Value>} form
 * @property {string} confirm The label of the button that submits.
 * @property {(value: Value) => unknown} submit May be async. If it throws, the dialog shows why and stays open.
 */

/** @typedef {<Value>(question: Question<Value>) => Promise<boolean>} Prompt */

/**
 * Gives true once the form has been submitted and accepted, or false if the dialog is closed without that.
 * @template Value
 * @param {Question<Value>} question
 * @returns {Promise<boolean>}
 */
export function prompt({ title, form, confirm, submit }) {
  const heading = el("h2", { id: domId(), tabIndex: -1 }, title);
  const alert = alertLine();
  const accept = el("button", { type: "submit", class: "enfilade-button", "data-look": "primary" }, confirm);
  const cancel = button(say("ENFILADE.ui.cancel"), () => dialog.close());
  const body = el("div", { class: "enfilade-dialog-body" }, form.element);
  const dialog = el("dialog", { class: "enfilade enfilade-dialog", "aria-labelledby": heading.id },
    el("form", { noValidate: true, onsubmit }, heading, body, guardPresses(el("footer", null, alert, cancel, accept))),
  );
  const send = () => submit(form.read());
  let accepted = Promise.resolve(false);

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (cancel.disabled) return;
    setBusy(true);
    accepted = reporting(alert, () => (form.settled ? form.settled().then(send) : send()), form.element);
    if (await accepted) dialog.close();
    setBusy(false);
  }

  /** Once a shot has been sent it cannot be called back, so the dialog waits for the answer. @param {boolean} busy */
  function setBusy(busy) {
    cancel.disabled = busy;
    accept.setAttribute("aria-disabled", String(busy));
  }

  dialog.addEventListener("cancel", (event) => {
    // A file picker's own `cancel` bubbles up to here too.
    if (event.target === dialog && cancel.disabled) event.preventDefault();
  });
  document.body.append(dialog);
  dialog.showModal();
  /** @type {NodeListOf<HTMLElement>} */
  const controls = body.querySelectorAll("input:not([type=radio]), input:checked, select, textarea");
  const visible = [...controls].filter((control) => control.checkVisibility());
  // On a phone the cursor brings up the keyboard, which would cover a form that has yet to be read.
  const first = visible.find((control) => control.matches("[aria-required=true]") && Object(control).value === "") ?? visible[0];
  (visible.length <= 1 || matchMedia("(pointer: fine)").matches ? first : heading)?.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(accepted);
    });
  });
}

/**
 * Something to read, with nothing to submit. It resolves once that is closed.
 * @param {string} title
 * @param {HTMLElement} content
 */
export function show(title, content) {
  const heading = el("h2", { id: domId(), tabIndex: -1 }, title);
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { class: "enfilade enfilade-dialog", "aria-labelledby": heading.id, onclose: () => dialog.remove() },
    el("form", null, heading, el("div", { class: "enfilade-dialog-body", tabIndex: 0 }, content), el("footer", null, button(say("ENFILADE.ui.close"), () => dialog.close()))),
  );
  document.body.append(dialog);
  dialog.showModal();
  heading.focus();
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * Asks before doing something that cannot be taken back.
 * @param {string} title
 * @param {string} consequence
 * @param {string} confirm
 * @param {() => unknown} submit
 */
export function areYouSure(title, consequence, confirm, submit) {
  return prompt({ title, form: { element: el("p", null, consequence), read: () => null }, confirm, submit });
}
