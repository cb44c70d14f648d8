// A card, with its review bar and the buttons that copy it for a chat server or a forum.
import { say } from "../core/words.js";
import { explain } from "./asking.js";
import { button, el, fill } from "./dom.js";
import { prompt } from "./modal.js";
import { reviewBar } from "./review.js";

/** @import {Ask, Card, Format, Ruleset} from "../core/types.js" */
/** Fetches the card as it now stands. @typedef {(formats: Format[]) => Promise<Card>} LoadCard */

const FORMATS = /** @type {const} */ ([["markdown", "Markdown"], ["bbcode", "BBCode"]]);

/**
 * Draws a card in `post`, unless that version is there already. The focus and the open working outlast a redraw.
 * @param {HTMLElement} post
 * @param {Card} card
 * @param {{gm: boolean, rulesets: Ruleset[], ask: Ask, load: LoadCard}} viewer
 */
export function drawCard(post, card, { gm, rulesets, ask, load }) {
  const html = (gm ? card.gm : card.players).html ?? "";
  const version = `${card.card} ${card.seq} ${html.length}`;
  if (post.dataset.version === version) return post;
  const focused = post.contains(document.activeElement);
  const unfolded = post.dataset.card === String(card.card) && post.querySelector("details")?.open;
  const body = el("div");
  // The bridge escapes every name in a card. No other markup reaches the page.
  body.innerHTML = html;
  if (unfolded) body.querySelector("details")?.setAttribute("open", "");
  const ruleset = rulesets.find(({ name }) => name === card.ruleset);
  fill(post, body, el("footer", null, gm && reviewBar({ card, ruleset, ask, prompt }), copyButtons(load)));
  Object.assign(post.dataset, { version, card: card.card });
  Object.assign(post, { className: "post", tabIndex: -1, ariaLabel: `${card.shooter.name}, ${card.weapon.name}` });
  if (focused) post.focus({ preventScroll: true });
  return post;
}

/** A copy is for posting where players read, so it is their card, unless they have none. @param {LoadCard} load */
export function copyButtons(load) {
  const status = el("span", { class: "enfilade-copy-status", role: "status" });

  /** @type {(format: Format, label: string) => Promise<void>} */
  async function copy(format, label) {
    fill(status);
    const { secret, gm, players } = await load([format]);
    const value = (secret ? gm : players)[format] ?? "";
    try {
      await navigator.clipboard.writeText(value);
      fill(status, say("ENFILADE.ui.copy.done", { format: label }));
    } catch {
      // A plain http page has no clipboard, and any page may be denied it.
      const area = el("textarea", { readOnly: true, rows: 4, value, "aria-label": label });
      fill(status, say("ENFILADE.ui.copy.byHand"), area);
      area.focus();
      area.select();
    }
  }

  const buttons = FORMATS.map(([format, label]) => button(label, () => copy(format, label).catch((error) => fill(status, explain(error))), {
    look: "quiet",
    "aria-label": say("ENFILADE.ui.copy.as", { format: label }),
    dataset: { copy: format },
  }));
  return el("div", { class: "enfilade enfilade-copy" }, el("span", { "aria-hidden": true }, say("ENFILADE.ui.copy.label")), buttons, status);
}
