// Our buttons on a token's HUD, and Foundry's own that fire a gun or end a turn. Each counts a double click once.

import { el } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { needsForm } from "../../ui/sheet-actions.js";
import { api } from "../api.js";
import { ask, rulesetNamed } from "../ask.js";
import { iconAt } from "../icons.js";
import { offeredTo } from "../sheet-actions.js";
import { hasSheets, prepareSheet, sheetSummary } from "../sheets/index.js";
import { MODULE } from "../stored.js";
import { notify, refusal, text, warnOnFailure } from "../text.js";
import { selected, setLeader, squadOf } from "../tokens.js";
import { showRecord } from "./record.js";

/** @import {TokenDoc} from "../tokens.js" */

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
function control(icon, label, onclick) {
  return el("button", { type: "button", class: "control-icon", title: label, "aria-label": label, onclick }, el("img", { src: iconAt(icon), alt: "" }));
}

/** Makes this token the leader of those selected with it, or ends its command. @param {TokenDoc} token */
async function toggleLeader(token) {
  const squad = squadOf(token);
  const others = selected().filter((other) => other !== token);
  if (squad.length === 0 && others.length === 0) throw refusal("invalid_request", "Squad.SelectFirst");
  const leads = squad.length === 0 || others.some((other) => !squad.includes(other));
  await (leads ? setLeader([token, ...others], token) : setLeader(squad, null));
  notify("info", text(leads ? "Squad.Marked" : "Squad.Unmarked", { name: token.name, count: squadOf(token).length - 1 }));
}

/**
 * The buttons that depend on what the ruleset allows.
 * @param {TokenDoc} token
 */
async function rulesetControls(token) {
  await prepareSheet(token.uuid, ask);
  const sheet = sheetSummary(token);
  if (!sheet) return [];
  const ruleset = await rulesetNamed(sheet.ruleset);
  const armed = sheet.weapons.length > 0;
  const jammed = sheet.weapons.some((weapon) => weapon.jammed);
  const upkeep = ruleset.actions.filter(({ name, upkeep, gm_only }) => armed && upkeep && (game.user.isGM || !gm_only) && (jammed || name !== "clear_jam"));
  const hasLeaders = ruleset.fields.scene.some(({ name }) => name === "leader");
  return [
    armed && ruleset.declares && control("rounds-3", text("Macro.Declare"), () => api.declare({ token })),
    ruleset.record && control("record", text("Sheet.Record"), () => warnOnFailure(() => showRecord(token))),
    ...upkeep.map(({ name, label }) => control(name, label, () => api.act({ token, action: name }))),
    game.user.isGM && hasLeaders && control("leader", text("Squad.Button"), () => warnOnFailure(() => toggleLeader(token))),
  ].filter((button) => button !== false);
}

/** A button for each action that it may take with no weapon. One for many tokens is for all that are selected. @param {TokenDoc} token */
async function actionButtons(token) {
  const sheet = sheetSummary(token);
  if (!sheet) return [];
  const { sheet_actions } = await rulesetNamed(sheet.ruleset);
  // If its sheet cannot be read, a click on any of them says why.
  const offered = await offeredTo(token).catch(() => null);
  return sheet_actions.filter(({ name, gm_only }) => (game.user.isGM || !gm_only) && (!offered || name in offered)).map((action) => {
    const onclick = () => api.perform({ action: action.name, token, targets: [...new Set([token, ...selected()])] });
    return el("button", { type: "button", "aria-label": action.label, onclick }, needsForm({ action }) ? `${action.label}…` : action.label);
  });
}

export function addHudButtons() {
  Hooks.on("renderTokenHUD", async (hud, html) => {
    const token = hud.object?.document;
    if (!token?.actor) return;
    const fire = control("aim", text("Macro.Attack"), () => api.attack({ token }));
    const sheet = control("sheet", text("Sheet.Button"), () => api.editSheet({ token }));
    const actions = el("div", { class: "enfilade-hud-actions" });
    html.append(guardPresses(el("div", { class: "enfilade-hud" }, fire, sheet, actions)));
    // If the GM or the bridge is away, a click on the first button says so.
    fire.after(...(await rulesetControls(token).catch(() => [])));
    actions.append(...(await actionButtons(token).catch(() => [])));
  });
}

// The guard is on the control and not in the API, so a macro that fires twice on purpose still does.
export function guardFoundrysControls() {
  Hooks.on("renderHotbar", (_hotbar, html) => {
    for (const slot of html.querySelectorAll("li")) {
      const macro = game.macros.get(game.user.hotbar[Number(slot.dataset.slot)] ?? "");
      if (macro?.command.includes(MODULE)) guardPresses(slot, "li");
    }
  });
  Hooks.on("renderCombatTracker", (_tracker, html) => {
    if (!game.combats.some(hasSheets)) return;
    for (const button of html.querySelectorAll("button")) if (/^next(Turn|Round)$/.test(button.dataset.action ?? "")) guardPresses(button);
  });
}
