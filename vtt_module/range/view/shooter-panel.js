// The shooter panel: weapons, ammunition and the macro buttons.

import { el } from "../../ui/dom.js";
import { applicable, modeField } from "../../ui/fields.js";
import { headline, mean, oddsNote, reason } from "../../ui/odds.js";
import { DAMAGE, needsForm } from "../../ui/sheet-actions.js";
import { firerOf, unsaid } from "../aim.js";
import { magazine } from "./gauges.js";
import { icon, tool } from "./parts.js";

/** @import {ModeOdds} from "../../core/types.js" */
/** @import {Props} from "../../ui/dom.js" */
/** @import {Aim} from "../aim.js" */
/** @import {View} from "../range.js" */

/** Odds may be refused for reasons of their own, such as size; these would stop the shot too. @type {Record<string, string | undefined>} */
const BARRED = { not_allowed: "Not allowed", out_of_ammo: "Too few rounds", jammed: "Jammed" };

/**
 * @param {View} view
 * @param {ModeOdds | null} odds
 */
export function shooterPanel(view, odds) {
  const { aim } = view;
  if (!aim) return el("p", { class: "shooter-empty" }, view.user.gm ? "Nobody is on the range. Add a token, or reset the scene." : "You have no character at this table yet. The GM can give you one.");
  const { shooter, weapon } = aim;
  const head = el("div", { class: "shooter-head" }, lineOfFire(aim), carried(view, aim));
  if (weapon) return [head, rack(view, aim), magazine(view.ruleset, shooter, weapon), macros(view, odds), sheetActions(view, aim)];
  return [head, el("p", { class: "shooter-empty" }, `${shooter.name} has no weapon.${view.user.gm ? " Edit the token to add one." : ""}`), sheetActions(view, aim)];
}

/** @param {Aim} aim */
function lineOfFire({ shooter, targets }) {
  return el("p", { class: "line-of-fire" },
    el("strong", null, shooter.name),
    el("span", null, targets.length ? " aims at " : " has no target"),
    targets.map(({ name }) => name).join(", "),
  );
}

/**
 * The options that the macros carry over from the last dialog, in plain sight.
 * @param {View} view
 * @param {Aim} aim
 */
function carried({ ruleset }, aim) {
  const { options } = aim;
  const chips = applicable(ruleset, firerOf(aim)).filter(({ name }) => name in options).map(({ name, label, required, choices }) => {
    const value = options[name];
    const chosen = value === false ? "no" : [value].flat().map((each) => choices?.find((choice) => choice.value === each)?.label ?? each).join(", ");
    return el("span", { class: "chip", "data-key": name },
      el("button", { type: "button", "data-do": "openAttack", title: "Change it in the attack dialog" }, value === true ? label : `${label}: ${chosen}`),
      !required && tool("dropOption", "close", `Clear ${label}`, { "data-option": name }),
    );
  });
  const needed = unsaid(ruleset, options);
  const asking = needed && el("span", { class: "chip", "data-key": needed.name }, el("button", { type: "button", "data-do": "openAttack" }, `${needed.label}: not yet given`));
  return el("div", { class: "chips", role: "group", "aria-label": "Options carried over" }, asking, chips);
}

/** @type {(view: View, aim: Aim) => HTMLElement} */
function rack({ ruleset: { gauges: { mount, rear, stoppage } } }, { shooter, weapon }) {
  return el("div", { class: "rack", role: "group", "aria-label": "Weapons" }, shooter.weapons.map((each) =>
    el("button", { type: "button", "data-key": each.id, "data-do": "chooseWeapon", "data-weapon": each.id, "aria-pressed": each.id === weapon?.id },
      each.name,
      mount && each[mount] && !each.name.includes(`(${each[mount]}`) && el("small", null, ` ${each[mount]}`),
      rear && each[rear.field] === true && el("small", null, ` ${rear.label}`),
      stoppage && each[stoppage.field] === true && el("span", { class: "stopped" }, ` ${stoppage.label}`),
    )));
}

/**
 * A macro for each fire mode and action that the ruleset describes.
 * @param {View} view
 * @param {ModeOdds | null} odds
 */
export function macros({ ruleset, user }, odds) {
  const triggers = modeField(ruleset)?.choices ?? [{ value: undefined, label: "Fire" }];
  const taken = new Set(["A", "D", "N"]);
  const others = ruleset.actions.filter(({ name, gm_only }) => name !== "attack" && (user.gm || !gm_only)).map(({ name, label, aimed }) => {
    // An action's key is the initial of its last word, if that is free. Its picture is the icon of its name, if there is one.
    const initial = /\b([A-Z])\w*$/.exec(label.toUpperCase())?.[1];
    const key = initial && taken.size < taken.add(initial).size ? initial : undefined;
    const picture = document.getElementById(`icons-${name}`) ? name : aimed ? "target" : "wrench";
    return action(aimed ? `${label}…` : label, picture, key, { "data-do": aimed ? "openAttack" : "act", "data-action": name });
  });
  return el("div", { class: "macros", role: "group", "aria-label": "Macros" },
    el("div", { class: "triggers" }, triggers.map(({ value, label }, index) => trigger(value, label, index + 1, odds))),
    el("div", { class: "actions" },
      action("Attack…", "odds", "A", { "data-do": "openAttack", title: "Every option, with the odds" }),
      ruleset.declares && action("All guns…", "volley", "D", { "data-do": "openDeclaration", title: "Declare several weapons at once" }),
      others,
    ),
    oddsNote(odds),
  );
}

/**
 * What the shooter can do with no weapon. Its move is on its token, and damage by hand starts from the shooter's targets.
 * @param {View} view
 * @param {Aim} aim
 */
function sheetActions({ ruleset, offered, user, description }, { shooter }) {
  const listed = ruleset.sheet_actions.filter(({ name }) => offered[shooter.id]?.includes(name) && name !== ruleset.gauges.move?.action);
  return listed.length > 0 && el("div", { class: "sheet-actions", role: "group", "aria-label": "Without a weapon" }, listed.map((action) => {
    const asks = needsForm({ action, gm: user.gm, dice: description.settings.table.players_dice });
    const attributes = { "data-key": action.name, "data-action": action.name, "data-token": action.name === DAMAGE ? undefined : shooter.id };
    return el("button", { type: "button", class: "button", "data-do": "takeSheetAction", ...attributes }, asks ? `${action.label}…` : action.label);
  }));
}

/**
 * A mode that the rules would refuse is dimmed but still answers, since the refusal says what would work.
 * @param {string | undefined} mode
 * @param {string} label
 * @param {number} slot
 * @param {ModeOdds | null} result
 */
function trigger(mode, label, slot, result) {
  const { odds, error } = result?.modes.find((each) => !mode || each.mode === mode) ?? {};
  const barred = error && BARRED[error.code];
  const rounds = odds && mean(odds.rounds);
  const spends = odds?.rounds ? [" · ", `${rounds} ${rounds === "1" ? "round" : "rounds"}`] : [];
  const hints = odds ? [headline(odds), ...spends] : [barred];
  const key = slot < 10 ? String(slot) : undefined;
  const attributes = { "data-do": "fire", "data-mode": mode, "data-barred": Boolean(barred), title: error && reason(error) };
  return el("button", { type: "button", class: "trigger", "aria-label": label, "aria-description": hints.join(""), "aria-keyshortcuts": key, ...attributes },
    el("strong", null, label),
    el("small", null, hints.map((hint) => el("span", null, hint))),
    key && el("kbd", null, key),
  );
}

/**
 * @param {string} label
 * @param {string} picture
 * @param {string | undefined} key
 * @param {Props} attributes
 */
function action(label, picture, key, attributes) {
  return el("button", { type: "button", class: "action", "data-key": label, "aria-label": label, "aria-keyshortcuts": key, ...attributes },
    icon(picture), el("span", null, label), key && el("kbd", null, key));
}
