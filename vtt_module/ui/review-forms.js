// The forms behind a card's Change, Amend and Decline buttons.
import { invalid } from "../core/refused.js";
import { withoutEmpty } from "../core/values.js";
import { say } from "../core/words.js";
import { handRolled, lineOfFire } from "./attack-form.js";
import { fieldset } from "./compound-controls.js";
import { textControl } from "./controls.js";
import { el } from "./dom.js";
import { facesForm } from "./faces-form.js";
import { changes, fieldsForm } from "./fields.js";

/** @import {Card, Faces, Ruleset} from "../core/types.js" */
/** @import {Form, Values} from "./fields.js" */

/** Only what the GM changed. An option set to null is cleared. @typedef {{options?: Values, dice?: Faces}} Changes */

/** Whether a card's action takes targets and options. @type {(card: Card, ruleset: Ruleset) => boolean} */
export const isAimed = ({ action }, { actions }) => actions.some(({ name, aimed }) => name === action && aimed);

/**
 * Changes a waiting attack, or amends one that has been rolled.
 * @param {Card} card
 * @param {Ruleset} ruleset
 * @returns {Form<Changes>}
 */
export function changesForm(card, ruleset) {
  const rolled = card.status !== "waiting";
  const faces = facesForm(ruleset.queues, rolled ? Object.fromEntries(card.dice.map(({ queue, faces }) => [queue, faces])) : {});
  const dice = rolled
    ? fieldset({ name: "dice", label: say("ENFILADE.ui.faces.dice"), help: say("ENFILADE.ui.faces.amendHelp"), kind: "group" }, faces.element)
    : handRolled(faces.element);
  const fields = fieldsForm(isAimed(card, ruleset) ? ruleset.fields.options : [], card.options, { targets: card.targets });
  const shown = fields.draft();

  function read() {
    const now = fields.read();
    // An option that has stopped mattering is cleared only if the attack was sent with it.
    const before = Object.fromEntries(Object.entries(shown).filter(([name]) => name in now || name in card.options));
    const changed = withoutEmpty({ options: changes(before, now), dice: faces.read() });
    if (rolled && !changed.options && !changed.dice) throw invalid(say("ENFILADE.ui.review.unchanged"));
    return changed;
  }

  const line = lineOfFire(say("ENFILADE.ui.attack.with", { shooter: card.shooter.name, weapon: card.weapon.name }), card.targets);
  return { element: el("div", { class: "enfilade enfilade-form" }, line, fields.element, ruleset.queues.length > 0 && dice), read };
}

/** @returns {Form<{reason?: string}>} */
export function declineForm() {
  const label = say("ENFILADE.ui.review.reason");
  const reason = textControl({ name: "reason", label, help: say("ENFILADE.ui.review.reasonHelp"), kind: "text", required: false }, "");
  return { element: el("div", { class: "enfilade enfilade-form" }, reason.element), read: () => withoutEmpty({ reason: reason.read() }) };
}
