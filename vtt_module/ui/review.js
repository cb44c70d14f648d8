// A card, with the GM's buttons under it, the forms behind them, and the buttons that copy it for a chat server or a forum.
import { invalid } from "../core/refused.js";
import { withoutEmpty } from "../core/values.js";
import { say } from "../core/words.js";
import { askOrThrow, explain, whileBusy } from "./asking.js";
import { handRolled, lineOfFire } from "./attack-form.js";
import { facesForm } from "./compound-controls.js";
import { textControl } from "./controls.js";
import { alertLine, button, el, fill } from "./dom.js";
import { guardPresses } from "./double-press.js";
import { applicable, changes, fieldsForm } from "./fields.js";
import { prompt as modalPrompt } from "./modal.js";
import { asks, reactionBar } from "./reactions.js";
import { dueBar, namesLine, sheetActionOf } from "./sheet-actions.js";

/** @import {Ask, Card, Faces, Format, Ruleset} from "../core/types.js" */
/** @import {DraftIntent} from "./asking.js" */
/** @import {Form, Values} from "./fields.js" */
/** @import {Prompt} from "./modal.js" */

/** Only what the GM changed. An option set to null is cleared. @typedef {{options?: Values, dice?: Faces}} Changes */
/** Fetches the card as it now stands. @typedef {(formats: Format[]) => Promise<Card>} LoadCard */

const FORMATS = /** @type {const} */ ([["markdown", "Markdown"], ["bbcode", "BBCode"]]);

/**
 * Draws what can be done to the card as it stands; the tabletop draws it again when the card changes.
 * @param {object} review
 * @param {Card} review.card
 * @param {Ruleset} [review.ruleset] Left out if its plug-in is gone, when the card's options cannot be changed.
 * @param {Ask} review.ask
 * @param {Prompt} [review.prompt] A tabletop's own kind of dialog.
 * @returns {HTMLElement}
 */
export function reviewBar({ card, ruleset, ask, prompt = modalPrompt }) {
  const names = { shooter: card.shooter.name, weapon: card.weapon.name };
  const sheetAction = ruleset && sheetActionOf(card, ruleset);
  const alert = alertLine();
  const send = (/** @type {string} */ command, more = {}) =>
    askOrThrow(ask, /** @type {DraftIntent} */ ({ do: command, journal: card.journal, card: card.card, ...more }));

  /** @type {(action: string, label: string, work: () => Promise<unknown>, look?: "primary"|"danger") => HTMLElement} */
  const offer = (action, label, work, look) => button(label, () => whileBusy(bar, alert, work), { look, dataset: { review: action } });

  /** Stands where a button was, once its work is done. @type {(action: string, label: string) => HTMLElement} */
  const done = (action, label) => el("span", { class: "enfilade-button", dataset: { review: action } }, label);

  /** @type {(command: string, title: string, confirm: string, form: Form<object>) => Promise<boolean>} */
  const sendForm = (command, title, confirm, form) => prompt({ title, confirm, form, submit: (values) => send(command, values) });

  function whileWaiting() {
    const [approve, decline] = [say(asks(card) ? "ENFILADE.ui.review.fireNow" : "ENFILADE.ui.review.approve"), say("ENFILADE.ui.review.decline")];
    return [
      offer("approve", approve, () => send("approve"), asks(card) ? undefined : "primary"),
      ruleset && offer("change", say("ENFILADE.ui.review.change"),
        () => sendForm("approve", say("ENFILADE.ui.review.changeTitle", names), approve, changesForm(card, ruleset))),
      offer("decline", decline, () => sendForm("decline", say("ENFILADE.ui.review.declineTitle", names), decline, declineForm()), "danger"),
    ];
  }

  function onceResolved() {
    const harmed = card.targets.filter((target) => target.harmed || target.applied);
    const owed = harmed.filter(({ applied }) => !applied).map(({ id }) => id);
    const amend = say("ENFILADE.ui.review.amend");
    const title = sheetAction ? say("ENFILADE.ui.sheetAction.amendTitle", { action: sheetAction.label }) : say("ENFILADE.ui.review.amendTitle", names);
    const amendable = sheetAction ? sheetAction.fields.length + card.dice.length > 0 : ruleset && isAimed(card, ruleset);
    return [
      owed.length > 0
        ? offer("apply", say("ENFILADE.ui.review.apply"), () => send("apply", { targets: owed }), "primary")
        : harmed.length > 0 && done("applied", say("ENFILADE.ui.review.applied")),
      ruleset && amendable && offer("amend", amend, () => sendForm("amend", title, amend, changesForm(card, ruleset))),
      offer("undo", say("ENFILADE.ui.review.undo"), () => send("undo")),
      harmed.length > 1 && !card.sheet_action && el("div", { class: "enfilade-review-singly" }, harmed.map(({ id, name, applied }) => (applied
        ? done("applied", say("ENFILADE.ui.review.appliedTo", { name }))
        : offer("apply-one", say("ENFILADE.ui.review.applyTo", { name }), () => send("apply", { targets: [id] }))))),
    ];
  }

  const onceUndone = () => [
    offer("restore", say("ENFILADE.ui.review.restore"), () => send("restore")),
    done("undone", say("ENFILADE.ui.review.undone")),
  ];

  const offers = { waiting: whileWaiting, resolved: onceResolved, undone: onceUndone, declined: () => [] }[card.status]();
  const props = { class: "enfilade enfilade-review", role: "group", "aria-label": say("ENFILADE.ui.review.title", names), hidden: !offers.length };
  const bar = el("div", props, offers, alert);
  return guardPresses(bar);
}

/** Whether a card's action takes targets and options. @type {(card: Card, ruleset: Ruleset) => boolean} */
const isAimed = ({ action }, { actions }) => actions.some(({ name, aimed }) => name === action && aimed);

/**
 * Changes a waiting attack, or amends one that has been rolled.
 * @param {Card} card
 * @param {Ruleset} ruleset
 * @returns {Form<Changes>}
 */
function changesForm(card, ruleset) {
  const rolled = card.status !== "waiting";
  const sheetAction = sheetActionOf(card, ruleset);
  const wasRolled = (/** @type {string} */ name) => card.dice.some(({ queue }) => queue === name);
  const own = sheetAction?.queues ?? ruleset.queues.filter(({ on_applying }) => !on_applying);
  const queues = [...own, ...ruleset.queues.filter(({ name }) => wasRolled(name) && !own.some((queue) => queue.name === name))];
  const faces = facesForm(queues, rolled ? Object.fromEntries(card.dice.map(({ queue, faces }) => [queue, faces])) : {});
  const dice = rolled
    ? el("fieldset", { class: "enfilade-set" },
      el("legend", null, say("ENFILADE.ui.faces.dice")), el("small", { class: "enfilade-help" }, say("ENFILADE.ui.faces.amendHelp")), faces.element)
    : handRolled(faces.element);
  const reactions = (ruleset.fields.reactions ?? []).map((field) => ({ ...field, advanced: true }));
  const options = isAimed(card, ruleset) ? applicable(ruleset, card.firer ?? {}, [...ruleset.fields.options, ...reactions]) : [];
  const fields = fieldsForm(sheetAction?.fields ?? options, card.options, { targets: card.targets });
  const shown = fields.draft();

  function read() {
    const now = fields.read();
    // An option that has stopped mattering is cleared only if the attack was sent with it.
    const before = Object.fromEntries(Object.entries(shown).filter(([name]) => name in now || name in card.options));
    const changed = withoutEmpty({ options: changes(before, now), dice: faces.read() });
    if (rolled && !changed.options && !changed.dice) throw invalid(say("ENFILADE.ui.review.unchanged"));
    return changed;
  }

  const line = sheetAction ? namesLine(card.targets) : lineOfFire(say("ENFILADE.ui.attack.with", { shooter: card.shooter.name, weapon: card.weapon.name }), card.targets);
  return { element: el("div", { class: "enfilade enfilade-form" }, line, fields.element, queues.length > 0 && dice), read };
}

/** @returns {Form<{reason?: string}>} */
function declineForm() {
  const label = say("ENFILADE.ui.review.reason");
  const reason = textControl({ name: "reason", label, help: say("ENFILADE.ui.review.reasonHelp"), kind: "text", required: false }, "");
  return { element: el("div", { class: "enfilade enfilade-form" }, reason.element), read: () => withoutEmpty({ reason: reason.read() }) };
}

/** What each post was last drawn from. @type {WeakMap<HTMLElement, string>} */
const versions = new WeakMap();

/**
 * Draws a card in `post`, unless that version is there already. The focus and the open working outlast a redraw.
 * @param {HTMLElement} post
 * @param {Card} card
 * @param {{gm: boolean, dice?: boolean, rulesets: Ruleset[], ask: Ask, load: LoadCard}} viewer With `dice`, a player may type in their own.
 */
export function drawCard(post, card, { gm, dice, rulesets, ask, load }) {
  const html = (gm ? card.gm : card.players).html ?? "";
  // Another card's correction can change this one and leave its `seq` as it was.
  const version = JSON.stringify([card.card, card.seq, html, card.reactions, card.due, dice]);
  if (versions.get(post) === version) return post;
  versions.set(post, version);
  const focused = post.contains(document.activeElement);
  const unfolded = post.dataset.card === String(card.card) && post.querySelector("details")?.open;
  const body = el("div");
  // The bridge escapes every name in a card. No other markup reaches the page.
  body.innerHTML = html;
  if (unfolded) body.querySelector("details")?.setAttribute("open", "");
  const ruleset = rulesets.find(({ name }) => name === card.ruleset);
  // A reaction is often refused because the card has changed, so that is said on the card as it has become.
  const alert = /** @type {HTMLElement} */ (post.querySelector(":scope > footer > .enfilade-alert") ?? alertLine());
  fill(alert);
  const bars = [gm && reviewBar({ card, ruleset, ask }), reactionBar({ card, ask, gm, alert }), dueBar({ card, ruleset, ask, gm, dice, alert })];
  fill(post, body, el("footer", { class: "enfilade" }, bars, alert, copyButtons(load)));
  post.dataset.card = String(card.card);
  Object.assign(post, { className: "post", tabIndex: -1, ariaLabel: [card.shooter.name, card.weapon.name].filter(Boolean).join(", ") });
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
