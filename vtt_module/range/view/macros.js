// The hotbar: a macro for each fire mode and action that the ruleset describes.

import { fireModes } from "../aim.js";
import { el } from "../../ui/dom.js";
import { icon } from "./parts.js";

/** @import {ModeOdds} from "../../core/types.js" */
/** @import {Props} from "../../ui/dom.js" */
/** @import {View} from "../range.js" */

/** @type {Record<string, {picture: string, key: string} | undefined>} */
const ACTIONS = { reload: { picture: "again", key: "R" }, clear_jam: { picture: "wrench", key: "J" } };

/** Odds may be refused for reasons of their own, such as size; these would stop the shot too. @type {Record<string, string | undefined>} */
const BARRED = { not_allowed: "Not allowed", out_of_ammo: "Too few rounds", jammed: "Jammed" };

/**
 * @param {View} view
 * @param {ModeOdds | null} odds
 */
export function macros({ ruleset, user }, odds) {
  const modes = fireModes(ruleset);
  const triggers = modes.length ? modes : [{ value: undefined, label: "Fire" }];
  const chores = ruleset.actions.filter(({ name, gm_only }) => name !== "attack" && (user.gm || !gm_only));
  return el("div", { class: "macros", role: "group", "aria-label": "Macros" },
    el("div", { class: "triggers" }, triggers.map(({ value, label }, index) => trigger(value, label, index + 1, odds))),
    el("div", { class: "chores" },
      chore("Attack…", "odds", "A", { "data-do": "openAttack", title: "Every option, with the odds" }),
      ruleset.declares && chore("All guns…", "volley", "D", { "data-do": "openDeclaration", title: "Declare several weapons at once" }),
      chores.map(({ name, label }) => chore(label, ACTIONS[name]?.picture ?? "wrench", ACTIONS[name]?.key, { "data-do": "tend", "data-action": name })),
    ),
  );
}

/**
 * A mode that the rules would refuse is dimmed but still answers, since the refusal says what would work.
 * @param {string | undefined} mode
 * @param {string} label
 * @param {number} slot
 * @param {ModeOdds | null} forecast
 */
function trigger(mode, label, slot, forecast) {
  const { odds, error } = forecast?.modes.find((each) => !mode || each.mode === mode) ?? {};
  const barred = error && BARRED[error.code];
  const rounds = odds && Number(odds.rounds.toFixed(1));
  const hint = odds ? `${percent(odds.hit)} to hit · ${rounds} ${rounds === 1 ? "round" : "rounds"}` : barred;
  const key = slot < 10 ? String(slot) : undefined;
  const attributes = { "data-do": "fire", "data-mode": mode, "data-barred": Boolean(barred), title: error?.message };
  return el("button", { type: "button", class: "trigger", "aria-label": label, "aria-description": hint, "aria-keyshortcuts": key, ...attributes },
    el("strong", null, label),
    el("small", null, hint),
    key && el("kbd", null, key),
  );
}

/**
 * @param {string} label
 * @param {string} picture
 * @param {string | undefined} key
 * @param {Props} attributes
 */
function chore(label, picture, key, attributes) {
  return el("button", { type: "button", class: "chore", "data-key": label, "aria-label": label, "aria-keyshortcuts": key, ...attributes },
    icon(picture), el("span", null, label), key && el("kbd", null, key));
}

/** Only a certainty reads 0% or 100%. @param {number} chance */
function percent(chance) {
  const whole = Math.round(chance * 100);
  return `${chance > 1e-9 && chance < 1 - 1e-9 ? Math.min(99, Math.max(1, whole)) : whole}%`;
}
