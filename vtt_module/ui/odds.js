// Asks for the odds as a form changes, and shows them.
import { say } from "../core/words.js";
import { explain, oneAtATime } from "./asking.js";
import { BadField } from "./controls.js";
import { el } from "./dom.js";

/** @import {ModeOdds, Odds, Ruleset} from "../core/types.js" */

/** The odds, or why there are none. @typedef {{answer: ModeOdds}|{problem: string}} OddsResult */

const MOST_BARS = 32;
/** The plot stops where less than this chance is left, since a wild die's tail never ends. */
const TAIL = 0.005;
const ROUNDING = 1e-9;
const TYPING_PAUSE_MS = 90;

/**
 * `refresh` is to be called at every change. One question is out at a time, and an answer that a later change has
 * overtaken is never shown. `settled` waits until what is shown is up to date.
 * @template Answer
 * @param {() => Promise<Answer>} question May throw `Refused`.
 * @param {HTMLElement} region Is marked busy while what it shows is out of date.
 * @param {(result: {answer: Answer}|{problem: string}) => void} show
 */
export function liveAnswer(question, region, show) {
  /** Set while the user is still typing. @type {ReturnType<typeof setTimeout>|undefined} */
  let timer;
  /** @type {((value?: unknown) => void)[]} */
  const waiting = [];
  const askAgain = oneAtATime(async (overtaken) => {
    const result = await Promise.resolve().then(question).then(
      (answer) => ({ answer }),
      // The cursor stays where its user is typing.
      (error) => ({ problem: error instanceof BadField ? error.message : explain(error) }),
    );
    if (timer || overtaken()) return;
    region.setAttribute("aria-busy", "false");
    show(result);
    for (const resolve of waiting.splice(0)) resolve();
  });

  return {
    settled: () => new Promise((resolve) => (region.getAttribute("aria-busy") === "true" ? waiting.push(resolve) : resolve(undefined))),
    refresh() {
      const pause = region.hasAttribute("aria-busy") ? TYPING_PAUSE_MS : 0;
      region.setAttribute("aria-busy", "true");
      clearTimeout(timer);
      timer = setTimeout(() => {
        timer = undefined;
        askAgain();
      }, pause);
    },
  };
}

/**
 * A chance as a percentage that says 0% or 100% only of a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > ROUNDING && chance < 0.01) return "<1%";
  if (chance < 1 - ROUNDING && chance > 0.99) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * The chance of what the attack is for: "62% to hit", or "17% to suppress".
 * @param {Odds} odds
 */
export function headline({ goal, hit }) {
  return goal ? `${percent(goal.chance)} ${goal.label}` : say("ENFILADE.ui.mode.hit", { chance: percent(hit) });
}

/** A mode's refusal, in the words for a screen. @type {(error: ModeOdds["modes"][number]["error"]) => string|undefined} */
export const reason = (error) => error?.shown ?? error?.message;

/** @param {number} value */
export function mean(value) {
  return String(Number(value.toFixed(1)));
}

/**
 * The odds of the chosen mode, or the words that stand in their place.
 * @param {OddsResult} result
 * @returns {{odds: Odds, beforeArmour: boolean}|{problem: string}}
 */
function chosenOdds(result) {
  if ("problem" in result) return result;
  const { modes, before_armour: beforeArmour } = result.answer;
  const mode = modes.find(({ chosen }) => chosen) ?? modes[0];
  return mode?.odds ? { odds: mode.odds, beforeArmour } : { problem: reason(mode?.error) ?? say("ENFILADE.ui.odds.none") };
}

/** @param {string} text */
export function warning(text) {
  return el("p", { class: "enfilade-warning" }, text);
}

/** What a player's odds take in place of numbers that are hidden from them. @param {ModeOdds|null} odds */
export function oddsNote(odds) {
  return odds?.note ? el("small", { class: "enfilade-help odds-note" }, odds.note) : null;
}

/**
 * @param {OddsResult} result
 * @param {Ruleset} ruleset
 * @param {string} [firstTarget] Whom the conditions' chances are for, when there are several targets.
 */
export function oddsView(result, ruleset, firstTarget) {
  const chosen = chosenOdds(result);
  if ("problem" in chosen) return [warning(chosen.problem)];
  const { odds, beforeArmour } = chosen;
  const { goal } = odds;
  const figures = [
    ...(goal ? [["goal", goal.label.replace(/^./, (first) => first.toUpperCase()), percent(goal.chance)]] : []),
    ["hit", say(goal ? "ENFILADE.ui.odds.stray" : "ENFILADE.ui.odds.hit"), percent(odds.hit)],
    ...(goal && !odds.jam ? [] : [["jam", say("ENFILADE.ui.odds.jam"), percent(odds.jam)]]),
    ["rounds", say("ENFILADE.ui.odds.rounds"), mean(odds.rounds)],
    ["damage", say(beforeArmour ? "ENFILADE.ui.odds.beforeArmour" : "ENFILADE.ui.odds.damage"), mean(odds.damage)],
  ].map(([name, label, value]) => el("div", { dataset: { odds: name } }, el("dt", null, label), el("dd", null, value)));
  const note = "answer" in result ? oddsNote(result.answer) : null;
  return [...odds.warnings.map(warning), el("dl", { class: "enfilade-figures" }, figures), note, damagePlot(odds.plot), conditionChances(odds, ruleset, firstTarget)];
}

/**
 * The chance of each total above nothing. That of no damage is given in words, as its bar would dwarf the rest.
 * @param {Odds["plot"]} plot
 */
function damagePlot(plot) {
  const harmful = plot.filter(([damage, chance]) => damage > 0 && chance > 0);
  if (harmful.length === 0) return null;
  const any = harmful.reduce((sum, [, chance]) => sum + chance, 0);
  const bars = gather(harmful, any);
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  const none = percent(Math.max(0, 1 - any));
  const [low, high] = [bars[0].label, bars[bars.length - 1].label];
  const label = say("ENFILADE.ui.odds.plot", { low: harmful[0][0], high: harmful[harmful.length - 1][0], none });
  return el("div", { class: "enfilade-plot", role: "img", "aria-label": label },
    el("div", { class: "enfilade-plot-bars" }, bars.map(({ label: damage, chance }) => el("span", {
      title: say("ENFILADE.ui.odds.bar", { damage, chance: percent(chance) }),
      style: { "--share": chance / tallest },
    }))),
    el("div", { class: "enfilade-plot-axis" },
      el("span", null, low), el("span", null, say("ENFILADE.ui.odds.noDamage", { none })), el("span", null, high)),
  );
}

/**
 * Gathers totals into bars of equal width; the last takes the tail.
 * @param {Odds["plot"]} plot
 * @param {number} whole The sum of its chances.
 */
function gather(plot, whole) {
  const lowest = plot[0][0];
  const highest = plot[plot.length - 1][0];
  let left = whole;
  const [last] = plot.find(([, chance]) => (left -= chance) < whole * TAIL) ?? [highest];
  const width = Math.ceil((last - lowest + 1) / MOST_BARS);
  const bars = Array.from({ length: Math.floor((last - lowest) / width) + 1 }, (_, index) => {
    const from = lowest + index * width;
    const to = Math.min(from + width - 1, highest);
    if (to >= last && to < highest) return { label: `${from}+`, chance: 0 };
    return { label: to === from ? String(from) : `${from}–${to}`, chance: 0 };
  });
  for (const [damage, chance] of plot) bars[Math.min(Math.floor((damage - lowest) / width), bars.length - 1)].chance += chance;
  return bars;
}

/**
 * @param {Odds} odds
 * @param {Ruleset} ruleset
 * @param {string} [target]
 */
function conditionChances(odds, ruleset, target) {
  const rows = ruleset.conditions.filter(({ name }) => odds.conditions[name] > 0).map(({ name, label, meaning }) => {
    const chance = odds.conditions[name];
    const bar = el("span", { class: "enfilade-meter", style: { "--share": chance } });
    return el("div", { title: meaning, dataset: { condition: name } }, el("dt", null, label), el("dd", null, bar, percent(chance)));
  });
  if (rows.length === 0) return null;
  const whose = target && el("small", { class: "enfilade-help" }, say("ENFILADE.ui.odds.whose", { name: target }));
  return el("div", null, whose, el("dl", { class: "enfilade-chances" }, rows));
}
