// A token's form: the sheet's own, with its side and figure, and the library's weapons.

import { newProfile } from "../../core/profile.js";
import { el } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { profileForm } from "../../ui/profile-form.js";
import { figureFor, FIGURES, SIDES } from "../tokens.js";
import { saveButton, weaponPicker } from "./library.js";

/** @import {Field} from "../../core/types.js" */
/** @import {Form} from "../../ui/fields.js" */
/** @import {Press} from "../input.js" */
/** @import {Token} from "../tokens.js" */
/** @import {Entry} from "./library.js" */

/** @type {Field[]} */
const LOOKS = [
  { name: "side", label: "Side", kind: "choice", required: false, default: "foe", choices: SIDES },
  { name: "figure", label: "Figure", kind: "choice", required: false, default: "auto", choices: [{ value: "auto", label: "To suit the name" }, ...FIGURES] },
];

/**
 * @param {Pick<Press, "range" | "view">} press
 * @param {Token} token
 * @param {Entry[]} entries
 * @returns {Form<Token>}
 */
export function tokenForm(press, token, entries) {
  const { range, view: { ruleset, tokens } } = press;
  const looks = fieldsForm(LOOKS, { side: token.side, figure: token.figure });
  const sheet = profileForm({
    description: { rulesets: [ruleset] },
    profile: { ...newProfile(ruleset.name), ...token },
    name: token.name,
    tokens,
    ask: range.ask,
    weaponTools: {
      forList: (add) => weaponPicker(entries, add),
      forEach: (weapon) => saveButton(press, "weapon", weapon),
    },
  });

  function read() {
    const { profile: { version, ...profile }, name } = sheet.read();
    const { side, figure } = looks.read();
    const filled = { id: token.id, name, side, ...profile };
    if (figure !== "auto") return { ...filled, figure };
    // A token that stands here without a figure is left so, or the journal would tell of a change that nobody made.
    const unchanged = tokens.includes(token) && !token.figure && name === token.name;
    return unchanged ? filled : { ...filled, figure: figureFor(filled, ruleset) };
  }

  return { element: el("div", { class: "enfilade-form token-form" }, sheet.element, looks.element, saveButton(press, "character", read)), read };
}
