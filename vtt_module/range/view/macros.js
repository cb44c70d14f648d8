// The hotbar: a macro for each fire mode and action that the ruleset describes.

import { el } from "../../ui/dom.js";
import { modeField } from "../../ui/mode-picker.js";
import { mean, percent } from "../../ui/odds.js";
import { icon } from "./parts.js";

/** @import {ModeOdds} from "../../core/types.js" */
/** @import {Props} from "../../ui/dom.js" */
/** @import {View} from "../range.js" */

/** Odds may be refused for reasons of their own, such as size; these would stop the shot too. @type {Record<string, string | undefined>} */
const BARRED = { not_allowed: "Not allowed", out_of_ammo: "Too few rounds", jammed: "Jammed" };

/**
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
  );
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
  const hint = odds ? `${percent(odds.hit)} to hit · ${rounds} ${rounds === "1" ? "round" : "rounds"}` : barred;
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
function action(label, picture, key, attributes) {
  return el("button", { type: "button", class: "action", "data-key": label, "aria-label": label, "aria-keyshortcuts": key, ...attributes },
    icon(picture), el("span", null, label), key && el("kbd", null, key));
}
