// The GM's buttons under a card.
import { say } from "../core/words.js";
import { demand, explain } from "./asking.js";
import { alertLine, button, el } from "./dom.js";
import { amendForm, changeForm, declineForm } from "./review-forms.js";

/** @import {Ask, Card, Ruleset} from "../core/types.js" */
/** @import {Wish} from "./asking.js" */
/** @import {Prompt} from "./modal.js" */

/**
 * Draws what can be done to the card as it stands; the tabletop draws it again when the card changes.
 * @param {object} review
 * @param {Card} review.card
 * @param {Ruleset} [review.ruleset] Left out if its plug-in is gone, when the card's options cannot be changed.
 * @param {Ask} review.ask
 * @param {Prompt} review.prompt
 * @returns {HTMLElement}
 */
export function reviewBar({ card, ruleset, ask, prompt }) {
  const ref = { journal: card.journal, card: card.card };
  const names = { shooter: card.shooter.name, weapon: card.weapon.name };
  const alert = alertLine();
  const bar = el("div", { class: "enfilade enfilade-review", role: "group", "aria-label": say("ENFILADE.ui.review.title", names) });
  const send = (/** @type {Wish} */ wish) => demand(ask, wish);

  /**
   * @param {string} action
   * @param {string} label
   * @param {() => Promise<unknown>} work
   * @param {"primary"|"danger"} [look]
   */
  function offer(action, label, work, look) {
    return button(label, async () => {
      if (bar.getAttribute("aria-busy") === "true") return;
      bar.setAttribute("aria-busy", "true");
      alert.textContent = "";
      try {
        await work();
      } catch (error) {
        alert.textContent = explain(error);
      } finally {
        bar.removeAttribute("aria-busy");
      }
    }, { look, dataset: { review: action } });
  }

  function whileWaiting() {
    const change = ruleset && (() => prompt({
      title: say("ENFILADE.ui.review.changeTitle", names),
      form: changeForm(card, ruleset),
      confirm: say("ENFILADE.ui.review.approve"),
      submit: (changed) => send({ do: "approve", ...ref, ...changed }),
    }));
    const decline = () => prompt({
      title: say("ENFILADE.ui.review.declineTitle", names),
      form: declineForm(),
      confirm: say("ENFILADE.ui.review.decline"),
      submit: (reason) => send({ do: "decline", ...ref, ...reason }),
    });
    return [
      offer("approve", say("ENFILADE.ui.review.approve"), () => send({ do: "approve", ...ref }), "primary"),
      change && offer("change", say("ENFILADE.ui.review.change"), change),
      offer("decline", say("ENFILADE.ui.review.decline"), decline, "danger"),
    ];
  }

  function onceResolved() {
    const owed = card.targets.filter(({ harmed, applied }) => harmed && !applied);
    const apply = (/** @type {Card["targets"]} */ some) => () => send({ do: "apply", ...ref, targets: some.map(({ id }) => id) });
    const singly = owed.length > 1 ? owed : [];
    const amend = ruleset && card.action === "attack" && (() => prompt({
      title: say("ENFILADE.ui.review.amendTitle", names),
      form: amendForm(card, ruleset),
      confirm: say("ENFILADE.ui.review.amend"),
      submit: (changed) => send({ do: "amend", ...ref, ...changed }),
    }));
    return [
      owed.length > 0 && offer("apply", say("ENFILADE.ui.review.apply"), apply(owed), "primary"),
      amend && offer("amend", say("ENFILADE.ui.review.amend"), amend),
      offer("undo", say("ENFILADE.ui.review.undo"), () => send({ do: "undo", ...ref })),
      singly.length > 0 && el("div", { class: "enfilade-review-singly" },
        singly.map((target) => offer("apply-one", say("ENFILADE.ui.review.applyTo", { name: target.name }), apply([target])))),
    ];
  }

  const offers = card.status === "waiting" ? whileWaiting() : card.status === "resolved" ? onceResolved() : [];
  bar.append(...offers.filter((offered) => !!offered), alert);
  bar.hidden = offers.length === 0;
  return bar;
}
