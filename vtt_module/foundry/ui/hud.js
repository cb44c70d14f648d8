// Buttons on a token's HUD.

import { el } from "../../ui/dom.js";
import { api } from "../api.js";
import { rulesetNamed } from "../ask.js";
import { glanceAt } from "../sheets/index.js";
import { setLeader, squadOf } from "../sheets/squads.js";
import { MODULE } from "../stored.js";
import { notify, refusal, reporting, text } from "../text.js";
import { selected } from "../tokens.js";

/** @import {TokenDoc} from "../tokens.js" */

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} onclick
 */
function control(icon, label, onclick) {
  const image = el("img", { src: `modules/${MODULE}/foundry/icons/${icon}.svg`, alt: "" });
  return el("button", { type: "button", class: "control-icon", title: label, "aria-label": label, onclick }, image);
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
  const sheet = glanceAt(token);
  if (!sheet) return [];
  const ruleset = await rulesetNamed(sheet.ruleset);
  const allows = (/** @type {string} */ action) => ruleset.actions.some(({ name, gm_only }) => name === action && (game.user.isGM || !gm_only));
  const armed = sheet.weapons.length > 0;
  const jammed = sheet.weapons.some((weapon) => weapon.jammed);
  const hasLeaders = ruleset.fields.scene.some(({ name }) => name === "leader");
  return [
    armed && ruleset.declares && control("rounds-3", text("Macro.Declare"), () => api.declare({ token })),
    armed && allows("reload") && control("reload", text("Action.reload"), () => api.reload({ token })),
    jammed && allows("clear_jam") && control("clear_jam", text("Action.clear_jam"), () => api.clearJam({ token })),
    game.user.isGM && hasLeaders && control("leader", text("Squad.Button"), () => reporting(() => toggleLeader(token))),
  ].filter((button) => button !== false);
}

export function addHudButtons() {
  Hooks.on("renderTokenHUD", async (hud, html) => {
    const token = hud.object?.document;
    if (!token?.actor) return;
    const fire = control("aim", text("Macro.Attack"), () => api.attack({ token }));
    html.append(el("div", { class: "enfilade-hud" }, fire, control("sheet", text("Sheet.Button"), () => api.editSheet({ token }))));
    // If the GM or the bridge is away, a click on the first button says so.
    fire.after(...(await rulesetControls(token).catch(() => [])));
  });
}
