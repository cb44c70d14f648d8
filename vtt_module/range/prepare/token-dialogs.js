// Adding, editing, duplicating and removing tokens.

import { refusedAs } from "../../core/refused.js";
import { shortId } from "../../core/values.js";
import { numberControl } from "../../ui/controls.js";
import { el, fill } from "../../ui/dom.js";
import { areYouSure, prompt } from "../../ui/modal.js";
import { putCopies } from "./copies.js";
import { entryPicker, loadEntries } from "./library.js";
import { acknowledged } from "./refusals.js";
import { tokenForm } from "./token-form.js";

/** @import {Form} from "../../ui/fields.js" */
/** @import {Press} from "../input.js" */
/** @import {Side, Token} from "../tokens.js" */
/** @import {Entry} from "./library.js" */

const MOST_AT_ONCE = 30;

/** @param {string} label */
const countControl = (label) => numberControl({ name: "count", label, kind: "number", required: true, min: 1, max: MOST_AT_ONCE }, 1);

/** @param {Press} press */
const pressed = ({ view, data }) => view.tokens.find(({ id }) => id === data.token);

/** @param {Press} press */
export async function addToken(press) {
  const { range, view: { ruleset }, data } = press;
  const entries = await loadEntries(range, ruleset.name);
  const blank = { id: shortId(), name: "", ruleset: ruleset.name, side: /** @type {Side} */ (data.side), fields: {}, weapons: [] };
  const holder = el("div");
  /** Each start that is tried keeps what was typed for it. @type {Map<Entry | undefined, Form<Token>>} */
  const forms = new Map();

  /** @param {Entry} [entry] */
  function startFrom(entry) {
    const form = forms.get(entry) ?? tokenForm(press, { ...blank, ...entry?.value }, entries);
    forms.set(entry, form);
    fill(holder, form.element);
    return form;
  }

  let current = startFrom();
  const start = entryPicker(entries, "character", "Start from", "A blank sheet", (entry) => (current = startFrom(entry)));
  const count = countControl("How many");
  const element = el("div", { class: "enfilade-form" }, el("div", { class: "token-start" }, start.element, count.element), holder);
  const asked = prompt({
    title: data.side === "foe" ? "Add foes" : "Add players' tokens",
    form: { element, read: () => current.read() },
    confirm: "Add",
    submit: (token) => putCopies(range, token, count.read()),
  });
  holder.querySelector("input")?.focus();
  return asked;
}

/** What others change while the form is open stays changed. @param {Press} press */
export async function editToken(press) {
  const { range, view } = press;
  const token = pressed(press);
  if (!token) return;
  let base = token;

  /** @param {Token} sheet */
  async function submit(sheet) {
    try {
      await range.send({ type: "put_sheet", sheet, base });
    } catch (/** @type {any} */ error) {
      const now = range.view?.tokens.find(({ id }) => id === token?.id);
      if (!refusedAs(error, "conflict") || !error.field || !now) throw error;
      base = acknowledged(base, now, error.field);
      error.message += " Save again to put your value in its place.";
      throw error;
    }
  }

  const form = tokenForm(press, token, await loadEntries(range, view.ruleset.name));
  return prompt({ title: `Edit ${token.name}`, form, confirm: "Save", submit });
}

/** @param {Press} press */
export function duplicateToken(press) {
  const token = pressed(press);
  if (!token) return;
  const [id, count] = [shortId(), countControl("How many more")];
  const asked = prompt({ title: `Duplicate ${token.name}`, form: count, confirm: "Add", submit: (copies) => putCopies(press.range, { ...token, id }, copies) });
  count.input.select();
  return asked;
}

/** @param {Press} press */
export function removeToken(press) {
  const token = pressed(press);
  const remove = () => press.range.send({ type: "remove_sheet", sheet: token?.id });
  return token && areYouSure(`Remove ${token.name}?`, "Its sheet is lost. Its cards stay in the log.", "Remove", remove);
}
