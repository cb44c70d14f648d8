// Changing tokens by hand: adding, editing and removing them, their counts and their conditions.

import { newProfile } from "../../core/profile.js";
import { fieldsForm } from "../../ui/fields.js";
import { prompt } from "../../ui/modal.js";
import { profileForm } from "../../ui/profile-form.js";
import { checkValue } from "../check.js";
import { el } from "../../ui/dom.js";
import { shortId } from "../shelf.js";
import { conditionsOf, figureFor, FIGURES, SIDES } from "../tokens.js";
import { areYouSure } from "../view/parts.js";

/** @import {Field} from "../../core/types.js" */
/** @import {Press} from "../input.js" */
/** @import {Side, Token} from "../tokens.js" */

/** @type {Field[]} */
const LOOKS = [
  { name: "side", label: "Side", kind: "choice", required: false, default: "foe", choices: SIDES },
  { name: "figure", label: "Figure", kind: "choice", required: false, default: "auto", choices: [{ value: "auto", label: "To suit the name" }, ...FIGURES] },
];

/** @param {Press} press */
export function addToken(press) {
  const { ruleset, scene } = press.view;
  const side = /** @type {Side} */ (press.data.side);
  const blank = { id: shortId(), name: "", side, figure: "auto", profile: newProfile(ruleset.name) };
  return prompt({
    title: "Add a token",
    form: tokenForm(press, blank),
    confirm: "Add",
    submit: async (token) => scene.add(token),
  });
}

/** @param {Press} press */
export function editToken(press) {
  const { scene } = press.view;
  const token = scene.token(press.data.token);
  if (!token) return;
  const form = tokenForm(press, token);
  const opened = untouched(form) ?? token;
  return prompt({
    title: `Edit ${token.name}`,
    form,
    confirm: "Save",
    submit: async (edited) => scene.change(token.id, (now) => merged(opened, edited, now)),
  });
}

/** @param {Press} press */
export async function removeToken({ view, data }) {
  const token = view.scene.token(data.token);
  if (token && (await areYouSure(`Remove ${token.name}?`, "Its sheet is lost. Its cards stay in the log.", "Remove"))) {
    view.scene.remove(token.id);
  }
}

/** @param {Press} press */
export function removeCondition({ view, data }) {
  const token = view.scene.token(data.token);
  if (!token) return;
  const conditions = conditionsOf(token).filter((name) => name !== data.condition);
  view.scene.changeSheet(token.id, ({ fields }) => ({ fields: { ...fields, conditions } }));
}

/** A weapon's rounds or a bin's, typed over. A bad count is refused, and the box goes back to the sheet's. @param {Press} press */
export function setCount({ view, data, control }) {
  const box = /** @type {HTMLInputElement} */ (control);
  const typed = box.value.normalize("NFKC").trim();
  box.value = box.defaultValue;

  const { weapon: ofWeapon, sheet: ofSheet } = view.ruleset.fields;
  const field = (data.rows ? ofSheet.find(({ name }) => name === data.rows)?.fields : ofWeapon)?.find(({ name }) => name === data.field);
  if (!field) return;
  const count = typed === "" ? null : /^[+-]?\d+$/.test(typed) ? Number(typed) : typed;
  checkValue(field, count, field.label);

  const recounted = (/** @type {any} */ row) => (row.id === (data.row ?? data.weapon) ? { ...row, [field.name]: count } : row);
  view.scene.changeSheet(data.token, ({ fields, weapons }) =>
    data.rows ? { fields: { ...fields, [data.rows]: fields[data.rows].map(recounted) } } : { weapons: weapons.map(recounted) },
  );
}

/**
 * @param {Press} press
 * @param {Token} token
 */
function tokenForm({ range, view }, token) {
  const looks = fieldsForm(LOOKS, { side: token.side, figure: token.figure });
  const sheet = profileForm({
    description: { ...view.description, rulesets: [view.ruleset] },
    profile: token.profile,
    name: token.name,
    tokens: view.tokens.map(({ id, name }) => ({ id, name })),
    ask: range.ask,
  });
  return {
    element: el("div", { class: "token-form" }, sheet.element, looks.element),
    /** @returns {Token} */
    read() {
      const { profile, name } = sheet.read();
      const { side = "foe", figure = "auto" } = looks.read();
      return { ...token, name, side, profile, figure: figure === "auto" ? figureFor({ name, ...profile }, view.ruleset) : figure };
    },
  };
}

/** What a form gives before anyone types in it, defaults and all; null if that needs mending. @param {{read: () => Token}} form */
function untouched(form) {
  try {
    return form.read();
  } catch {
    return null;
  }
}

/**
 * Lays what a form changed over the sheet as it now is, so that a shot fired from another tab meanwhile stays spent.
 * @param {any} opened What the form started from.
 * @param {any} edited
 * @param {any} now
 * @returns {any}
 */
function merged(opened, edited, now) {
  if (JSON.stringify(opened) === JSON.stringify(edited)) return now;
  if (![opened, edited, now].every((value) => value && typeof value === "object")) return edited;
  if (Array.isArray(edited)) {
    const same = (/** @type {any[]} */ rows, /** @type {any} */ row) => rows.find(({ id }) => id && id === row.id);
    return edited.map((row) => merged(same(opened, row), row, same(now, row)));
  }
  const names = Object.keys({ ...now, ...edited });
  const entries = names.map((name) => [name, merged(opened[name], edited[name], now[name])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
