// The forms behind a card's Change, Amend and Decline buttons.
import { Refused } from "../core/refused.js";
import { say } from "../core/words.js";
import { handRolled, lineOfFire } from "./attack-form.js";
import { fieldset } from "./compound-controls.js";
import { pointingAtFaults, textControl } from "./controls.js";
import { el } from "./dom.js";
import { facesForm } from "./faces-form.js";
import { changes, fieldsForm } from "./fields.js";

/** @import {Card, Faces, Ruleset} from "../core/types.js" */
/** @import {Form, Values} from "./fields.js" */

/** Only what the GM changed. An option set to null is cleared. @typedef {{options?: Values, dice?: Faces}} Changes */

/**
 * @param {Card} card
 * @param {Ruleset} ruleset
 * @returns {Form<Changes>}
 */
export function changeForm(card, ruleset) {
  const faces = facesForm(ruleset.queues);
  return changesForm(card, ruleset, faces, ruleset.queues.length ? handRolled(faces.element) : null);
}

/**
 * @param {Card} card
 * @param {Ruleset} ruleset
 * @returns {Form<Changes>}
 */
export function amendForm(card, ruleset) {
  const faces = facesForm(ruleset.queues, Object.fromEntries(card.dice.map(({ queue, faces }) => [queue, faces])));
  const dice = fieldset({ name: "dice", label: say("ENFILADE.ui.faces.dice"), help: say("ENFILADE.ui.faces.amendHelp"), kind: "group" }, faces.element);
  const form = changesForm(card, ruleset, faces, ruleset.queues.length ? dice : null);
  const read = () => {
    const changed = form.read();
    if (!changed.options && !changed.dice) throw new Refused("invalid_request", say("ENFILADE.ui.review.unchanged"));
    return changed;
  };
  return { element: form.element, read };
}

/**
 * @param {Card} card
 * @param {Ruleset} ruleset
 * @param {ReturnType<typeof facesForm>} faces
 * @param {HTMLElement|null} dice Where those faces are drawn.
 * @returns {Form<Changes>}
 */
function changesForm(card, ruleset, faces, dice) {
  const fields = fieldsForm(card.action === "attack" ? ruleset.fields.options : [], card.options, { targets: card.targets });
  const shown = fields.draft();
  const read = () => pointingAtFaults(() => {
    const now = fields.peek();
    // An option that has stopped mattering is cleared only if the attack was sent with it.
    const before = Object.fromEntries(Object.entries(shown).filter(([name]) => name in now || name in card.options));
    const options = changes(before, now);
    const typed = faces.read();
    return { ...(Object.keys(options).length > 0 && { options }), ...(Object.keys(typed).length > 0 && { dice: typed }) };
  });
  const shooter = say("ENFILADE.ui.attack.with", { shooter: card.shooter.name, weapon: card.weapon.name });
  return { element: el("div", { class: "enfilade enfilade-form" }, lineOfFire(shooter, card.targets), fields.element, dice), read };
}

/** @returns {Form<{reason?: string}>} */
export function declineForm() {
  const label = say("ENFILADE.ui.review.reason");
  const reason = textControl({ name: "reason", label, help: say("ENFILADE.ui.review.reasonHelp"), kind: "text", required: false }, "");
  return {
    element: el("div", { class: "enfilade enfilade-form" }, reason.element),
    read: () => (reason.read() ? { reason: reason.read() } : {}),
  };
}
