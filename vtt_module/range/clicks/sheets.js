// Changing tokens by hand: adding, editing and removing them, their counts and their conditions.

import { keepingPlay, newProfile } from "../../core/profile.js";
import { el } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { areYouSure, prompt } from "../../ui/modal.js";
import { profileForm } from "../../ui/profile-form.js";
import { checkValue } from "../check.js";
import { shortId } from "../storage.js";
import { conditionsOf, figureFor, FIGURES, SIDES } from "../tokens.js";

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
  const blank = { id: shortId(), name: "", side: /** @type {Side} */ (press.data.side), figure: "auto", profile: newProfile(ruleset.name) };
  return prompt({ title: "Add a token", form: tokenForm(press, blank), confirm: "Add", submit: (token) => scene.add(token) });
}

/** A shot fired from another tab while the form is open stays spent. @param {Press} press */
export function editToken(press) {
  const { scene } = press.view;
  const token = scene.token(press.data.token);
  if (!token) return;
  const submit = (/** @type {Token} */ edited) => scene.change(token.id, (now) => /** @type {Token} */ (keepingPlay(token, edited, now)));
  return prompt({ title: `Edit ${token.name}`, form: tokenForm(press, token), confirm: "Save", submit });
}

/** @param {Press} press */
export function removeToken({ view: { scene }, data }) {
  const token = scene.token(data.token);
  return token && areYouSure(`Remove ${token.name}?`, "Its sheet is lost. Its cards stay in the log.", "Remove", () => scene.remove(token.id));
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
    description: { rulesets: [view.ruleset] },
    profile: token.profile,
    name: token.name,
    tokens: view.tokens,
    ask: range.ask,
  });
  return {
    element: el("div", { class: "enfilade-form" }, sheet.element, looks.element),
    /** @returns {Token} */
    read() {
      const { profile, name } = sheet.read();
      const { side = "foe", figure = "auto" } = looks.read();
      return { ...token, name, side, profile, figure: figure === "auto" ? figureFor({ name, ...profile }, view.ruleset) : figure };
    },
  };
}
