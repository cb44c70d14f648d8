// Actions that need no weapon: their form, and the buttons for those that a card calls for.
import { invalid } from "../core/refused.js";
import { withoutEmpty, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { askOrThrow, whileBusy } from "./asking.js";
import { ownDice, secretControl } from "./attack-form.js";
import { choicesControl } from "./compound-controls.js";
import { asChoices } from "./controls.js";
import { alertLine, button, el, fill } from "./dom.js";
import { guardPresses } from "./double-press.js";
import { fieldsForm } from "./fields.js";
import { prompt as modalPrompt } from "./modal.js";

/** @import {Ask, Card, Due, Faces, Named, Ruleset, SheetAction, Shortcut} from "../core/types.js" */
/** @import {Form, Values} from "./fields.js" */
/** @import {Prompt} from "./modal.js" */

/** Damage and healing by hand, which every ruleset has. */
export const DAMAGE = "damage";

/**
 * @typedef {object} ActionSetup
 * @property {Ruleset} ruleset
 * @property {SheetAction} action
 * @property {Named[]} tokens Those that it can be taken for. Of several, the form asks which.
 * @property {string[]} [picked] Those that start ticked.
 * @property {Shortcut[]} [shortcuts] One takes the action at once, unless that is for many tokens, when it only fills in the form.
 * @property {boolean} [gm]
 * @property {boolean} [dice] Whether a player may type in their own dice.
 */

/**
 * @param {ActionSetup} setup
 * @returns {Form<{do: "perform", ruleset: string, action: string, targets: string[], options: Values, dice?: Faces, secret?: boolean}>}
 */
export function sheetActionForm({ ruleset, action, tokens, picked = [], shortcuts = [], gm = false, dice = false }) {
  const field = { name: "targets", label: say("ENFILADE.ui.sheetAction.tokens"), required: true, choices: asChoices(tokens) };
  const picker = tokens.length > 1 ? choicesControl({ ...field, kind: "choices" }, picked) : null;
  let fields = fieldsForm(action.fields);
  const holder = el("div", null, fields.element);
  const quick = shortcutRows(shortcuts, ({ options }) => {
    fields = fieldsForm(action.fields, { ...fields.draft(), ...options });
    fill(holder, fields.element);
    if (!action.many) element.closest("form")?.requestSubmit();
  });
  const faces = ownDice({ ...ruleset, queues: action.queues.map((queue) => ({ ...queue, shooters: true, on_applying: false })) }, gm, dice);
  const secret = secretControl();

  function read() {
    const targets = picker ? /** @type {string[]} */ (picker.read()) : tokens.map(({ id }) => id);
    if (targets.length === 0) throw invalid(say("ENFILADE.ui.sheetAction.none"));
    const intent = { do: /** @type {const} */ ("perform"), ruleset: ruleset.name, action: action.name, targets, options: withoutNulls(fields.read()) };
    return { ...intent, ...withoutEmpty({ dice: faces.read(), secret: secret.read() }) };
  }

  const element = el("div", { class: "enfilade enfilade-form enfilade-sheet-action" },
    !picker && namesLine(tokens), quick, holder, picker?.element, faces.element, gm && secret.element);
  return { element, read };
}

/** @type {(shortcuts: Shortcut[], choose: (shortcut: Shortcut) => void) => HTMLElement[]} */
function shortcutRows(shortcuts, choose) {
  return [...new Set(shortcuts.map(({ group }) => group))].map((group) => el("div", { class: "enfilade-shortcuts" },
    group !== "" && el("b", null, group),
    el("div", null, shortcuts.filter((each) => each.group === group).map((each) =>
      button(each.label, () => choose(each), { "aria-label": `${group} ${each.label}`.trim() }))),
  ));
}

/** @param {Named[]} tokens */
export const namesLine = (tokens) => el("p", { class: "enfilade-line-of-fire" }, el("b", null, tokens.map(({ name }) => name).join(", ")));

/** Whether there is anything to ask before it is taken. @param {Pick<ActionSetup, "action"|"gm"|"dice">} setup */
export const needsForm = ({ action, gm, dice }) => action.many || action.fields.length > 0 || Boolean(!gm && dice && action.queues.length > 0);

/**
 * Takes it at once, or through its form. Gives false if that is cancelled.
 * @param {ActionSetup & {ask: Ask, card?: Card, prompt?: Prompt}} setup `card` is the one that it is due from.
 */
export async function perform({ ask, card, prompt = modalPrompt, ...setup }) {
  const form = sheetActionForm(setup);
  const submit = (/** @type {ReturnType<typeof form.read>} */ intent) => askOrThrow(ask, { ...intent, ...(card && { journal: card.journal, card: card.card }) });
  if (!needsForm(setup)) return submit(form.read()).then(() => true);
  const { label, many } = setup.action;
  return prompt({ title: label, form, confirm: many ? say("ENFILADE.ui.sheetAction.apply") : label, submit });
}

/**
 * A button for each roll that the card calls for. The bridge sends a player only their own.
 * @param {object} viewer
 * @param {Card} viewer.card
 * @param {Ruleset} [viewer.ruleset]
 * @param {Ask} viewer.ask
 * @param {boolean} viewer.gm
 * @param {boolean} [viewer.dice]
 * @param {Prompt} [viewer.prompt]
 * @param {HTMLElement} [viewer.alert] Where to say why one was refused, if the card may be redrawn by then.
 * @returns {HTMLElement}
 */
export function dueBar({ card, ruleset, alert, ...viewer }) {
  const own = alertLine();

  /** @type {(due: Due) => HTMLElement|false} */
  function row({ token, name, action: wanted, label }) {
    const action = ruleset?.sheet_actions.find((each) => each.name === wanted);
    if (!ruleset || !action) return false;
    const take = () => whileBusy(bar, alert ?? own, () => perform({ ...viewer, card, ruleset, action, tokens: [{ id: token, name }] }));
    return el("div", { class: "enfilade-reaction", role: "group", "aria-label": name, dataset: { token, yours: true } },
      el("p", null, el("b", null, name), ` ${say("ENFILADE.ui.sheetAction.due")}`),
      button(needsForm({ ...viewer, action }) ? `${label}…` : label, take, { look: "primary" }));
  }

  const rows = (card.due ?? []).map(row);
  const bar = el("div", { class: "enfilade enfilade-reactions enfilade-due", hidden: !rows.some(Boolean) }, rows, !alert && own);
  return guardPresses(bar);
}

/** What a card's action asks, if it needs no weapon. @type {(card: Card, ruleset: Ruleset) => SheetAction|undefined} */
export function sheetActionOf({ sheet_action, action }, { sheet_actions, phase_rolls }) {
  return sheet_action ? [...sheet_actions, ...(phase_rolls ? [phase_rolls] : [])].find(({ name }) => name === action) : undefined;
}
