// One card for a whole declaration. Each weapon's own card folds away under its line.
import { say } from "../core/words.js";
import { askOrThrow, whileBusy } from "./asking.js";
import { alertLine, button, el, patch } from "./dom.js";
import { guardPresses } from "./double-press.js";

/** @import {Ask, Card} from "../core/types.js" */

/** Whether the GM has yet to apply some of it. @param {Card} card */
export const isUnapplied = ({ status, targets }) => status === "resolved" && targets.some(({ harmed, applied }) => harmed && !applied);

/**
 * Draws in `post`, which keeps whatever was unfolded.
 * @param {HTMLElement} post
 * @param {{card: Card, element: HTMLElement}[]} shots In the order that they were declared, each with its own card drawn.
 * @param {Ask} ask
 */
export function drawVolley(post, shots, ask) {
  const cards = shots.map(({ card }) => card);
  const [{ shooter, journal }] = cards;
  if (!post.firstChild) post.append(guardPresses(el("div", { class: "enfilade-card" })), el("div", { class: "enfilade" }), guardPresses(el("footer", { class: "enfilade" })));
  const [head, list, footer] = post.children;
  Object.assign(post, { className: "post enfilade-volley", ariaLabel: say("ENFILADE.ui.volley.title", { shooter: shooter.name }) });

  const alert = /** @type {HTMLElement} */ (footer.querySelector(".enfilade-alert") ?? alertLine());
  const held = cards.filter(({ status, gm }) => gm && status === "waiting");
  /** In turn, and as far as the first that is refused. @param {"approve"|"decline"} command */
  async function answer(command) {
    await whileBusy(post, alert, async () => {
      for (const { card } of held) await askOrThrow(ask, { do: command, journal, card });
    });
    if (alert.textContent) alert.scrollIntoView({ block: "nearest" });
  }

  const targets = new Map(cards.flatMap((card) => card.targets.map(({ id, name }) => [id, name])));
  patch(head,
    el("header", { class: "enfilade-card-head" },
      el("span", { class: "enfilade-card-who" }, el("strong", null, shooter.name)),
      el("span", { class: "enfilade-card-mode" }, say("ENFILADE.ui.volley.weapons", { count: cards.length }))),
    [...targets].map(([id, name]) => total(id, name, cards)),
    held.length > 0 && el("div", { class: "enfilade enfilade-volley-answers", "data-key": "answers" },
      button(say("ENFILADE.ui.volley.approve"), () => answer("approve"), { look: "primary" }),
      button(say("ENFILADE.ui.volley.decline"), () => answer("decline"), { look: "danger" })),
  );
  patch(list, shots.map((shot) => line(list, shot.card, shot.element)));

  const owed = cards.filter(isUnapplied).map(({ card }) => card);
  const apply = () => whileBusy(post, alert, () => askOrThrow(ask, { do: "apply_all", journal, cards: owed }));
  patch(footer, owed.length > 0 && button(say("ENFILADE.ui.volley.apply"), apply, { look: "primary" }), alert);
  return post;
}

/** @type {(id: string, name: string, cards: Card[]) => HTMLElement} */
function total(id, name, cards) {
  const dealt = cards.flatMap(({ volley }) => volley?.damage[id] ?? []);
  const [hits, damage] = [dealt.filter(Boolean).length, dealt.reduce((sum, points) => sum + points, 0)];
  // Only the GM is told who was `harmed`.
  const rows = cards.flatMap(({ status, targets, volley }) => (status === "resolved" ? targets.filter((target) => target.id === id && (target.harmed || volley?.damage[id])) : []));
  return el("div", { class: `enfilade-card-target${hits ? " enfilade-card-hit" : ""}` }, el("p", null,
    el("span", { class: "enfilade-card-name" }, name), " ",
    dealt.length > 0 && el("strong", { class: "enfilade-card-verdict" }, say("ENFILADE.ui.volley.total", { hits, fired: dealt.length, damage })),
    rows.length > 0 && rows.every(({ applied }) => applied) && el("span", { class: "enfilade-card-applied" }, say("ENFILADE.ui.review.applied")),
  ));
}

/** A card that newly waits on somebody unfolds itself. @type {(list: Element, card: Card, element: HTMLElement) => HTMLElement} */
function line(list, { card, weapon, volley, status, reactions, due }, element) {
  const row = /** @type {HTMLDetailsElement} */ (list.querySelector(`:scope > [data-key="${card}"]`) ?? el("details", { "data-key": card }, el("summary"), element));
  const asking = String(status === "waiting" || Boolean(reactions ?? due));
  if (row.dataset.asking !== asking) row.open = asking === "true";
  Object.assign(row.dataset, { asking, status, hit: Object.values(volley?.damage ?? {}).some(Boolean) });
  patch(row.children[0],
    el("span", { title: volley?.mode }, weapon.name), " ",
    el("strong", null, volley?.verdict), " ",
    volley?.marks.map((mark) => el("em", null, mark, " ")),
    volley?.lines.map((text) => el("small", null, text, " ")),
  );
  return row;
}
