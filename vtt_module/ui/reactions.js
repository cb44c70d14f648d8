// The questions and offers that a card has for this viewer. The bridge sends nobody else's.
import { say } from "../core/words.js";
import { askOrThrow, whileBusy } from "./asking.js";
import { alertLine, button, el, fold } from "./dom.js";
import { guardPresses } from "./double-press.js";

/** @import {Ask, Card, Reactions} from "../core/types.js" */

/** Whether the card waits for a defender whom this viewer may answer for. @param {Card} card */
export const asks = ({ reactions = [] }) => reactions.some(({ question }) => question);

/**
 * @param {object} viewer
 * @param {Card} viewer.card
 * @param {Ask} viewer.ask
 * @param {boolean} viewer.gm The GM may react for anyone, but it is seldom the GM's move.
 * @param {HTMLElement} [viewer.alert] Where to say why a choice was refused, if the card may be redrawn by then.
 * @returns {HTMLElement}
 */
export function reactionBar({ card, ask, gm, alert }) {
  const own = alertLine();

  /** @type {(token: string, choice: string) => Promise<void>} */
  const choose = (token, choice) => whileBusy(bar, alert ?? own, () => askOrThrow(ask, { do: "react", journal: card.journal, card: card.card, token, choice }));

  /** @param {Reactions} reactions */
  function group({ token, name, question, foe, choices }) {
    const yours = !gm || Boolean(foe && question);
    return el("div", { class: "enfilade-reaction", role: "group", "aria-label": name, dataset: { token, ...(yours && { yours }) } },
      el("p", null, el("b", null, name), question && ` ${question}`),
      choices.map(({ id, label }, place) => button(label, () => choose(token, id), { look: !gm && !question && place === 0 ? "primary" : undefined })));
  }

  const all = card.reactions ?? [];
  const folded = all.filter(({ foe, question }) => foe && !question);
  const bar = el("div", { class: "enfilade enfilade-reactions", hidden: all.length === 0 },
    all.filter((one) => !folded.includes(one)).map(group),
    folded.length > 0 && fold(say("ENFILADE.ui.reactions.foes"), folded.map(group)),
    !alert && own);
  return guardPresses(bar);
}
