// The scene: foes as paper targets at the butts, the players on the firing line, and the round counter.

import { el, svg } from "../../ui/dom.js";
import { recordSummary } from "./gauges.js";
import { button, drawing, part, tool } from "./parts.js";
import { tokenView } from "./token.js";

/** @import {View} from "../range.js" */
/** @import {LogCard} from "../session.js" */
/** @import {Side} from "../tokens.js" */

const MOST_TRACERS = 12;
const BETWEEN_MS = 55;
const FLIGHT_MS = 240;

/** @param {View} view */
export function field(view) {
  const on = (/** @type {Side} */ side) => view.tokens.filter((token) => token.side === side);
  const records = [recordSummary(view, view.aim?.shooter, "shooter"), recordSummary(view, view.aim?.targets.at(0), "target")];
  const room = { foe: records.some(Boolean) ? 3 : 5, player: 3 };
  const crowded = (/** @type {Side} */ side) => on(side).length > room[side];
  const ranks = (/** @type {Side} */ side, /** @type {string} */ label) =>
    el("ul", { class: "rank", "aria-label": label }, on(side).map((token) => tokenView(view, token)));
  return [
    el("div", { class: "butts", "data-crowded": crowded("foe") },
      svg("svg", { class: "country", viewBox: "0 0 1400 260", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true }, drawing("backdrop", "country")),
      svg("svg", { class: "lanes", viewBox: "0 0 111 100", preserveAspectRatio: "none", "aria-hidden": true }, drawing("backdrop", "lanes")),
      el("div", { class: "field-bar" }, roundCounter(view), view.user.gm && addButtons(view, "foe")),
      el("div", { class: "downrange" }, records[0], ranks("foe", "Foes"), records[1]),
    ),
    el("div", { class: "firing-line", "data-crowded": crowded("player") }, ranks("player", "Players"), view.user.gm && addButtons(view, "player")),
  ];
}

/** A game of phases has no sides' turns, unless some condition lasts for one. @param {View} view */
function roundCounter({ combat, user, ruleset }) {
  const together = ruleset.phases && !ruleset.conditions.some(({ wears_off }) => wears_off);
  const advance = { "data-key": "advance", "aria-keyshortcuts": "N" };
  return el("div", { class: "round", role: "group", "aria-label": "Combat" },
    el("p", { "aria-live": "polite" }, combat && [
      el("strong", null, `${together ? "Turn" : "Round"} ${combat.number}`),
      !together && el("span", null, combat.turn === "player" ? "Players' turn" : "Foes' turn"),
    ]),
    user.gm && !combat && button("startCombat", "flag", "Start combat", { "data-key": "advance" }),
    user.gm && combat && [
      ruleset.phases && button("endPhase", "flag", "End phase", { "data-ends": "phase" }),
      together
        ? button("endPhase", "next", "End turn", { ...advance, "data-ends": "round" })
        : button("nextTurn", "next", combat.turn === "player" ? "End turn" : "End round", advance),
      tool("endCombat", "close", "End combat"),
    ],
  );
}

/**
 * @param {View} view
 * @param {Side} side
 */
function addButtons({ ruleset: { imports } }, side) {
  const whose = side === "foe" ? "a foe" : "a player's token";
  return el("div", { class: "add-buttons" },
    imports.length > 0 && tool("pickFile", "file", `Add ${whose} from a ${imports.join(" or ")} file`, { "data-accept": imports.join(), "data-side": side }),
    tool("addToken", "add", `Add ${whose}`, { "data-side": side }),
  );
}

/** The attacks that had been fired at the last look, and who was looking at which table. */
let last = { viewKey: "", seq: 0, fired: new Set() };

/** Draws tracer fire for each attack that has just been resolved. @param {View} view */
export function traceNewShots({ table, user, cards, choices }) {
  const viewKey = `${table} ${user.id}`;
  const fired = cards.filter(({ status, sheet_action }) => !sheet_action && (status === "resolved" || status === "undone"));
  const fresh = fired.filter(({ card, seq }) => seq > last.seq && !last.fired.has(card) && !choices.missed.has(card));
  if (viewKey === last.viewKey) fresh.forEach(trace);
  last = { viewKey, seq: Math.max(0, ...cards.map(({ seq }) => seq)), fired: new Set(fired.map(({ card }) => card)) };
}

/** A player is not told what a foe spent. @param {LogCard} card */
function trace(card) {
  const spent = card.tally?.spent ?? Math.max(1, ...Object.values(card.tally?.hits ?? {}));
  const muzzle = centreOf(card.shooter.id);
  const marks = card.targets.flatMap(({ id }) => centreOf(id) ?? []);
  if (!muzzle || !marks.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;

  const scatter = () => (Math.random() - 0.5) * 60;
  for (let round = 0; round < Math.min(spent, MOST_TRACERS); round++) {
    const { x, y } = marks[round % marks.length];
    const tracer = svg("line", { x1: muzzle.x, y1: muzzle.y, x2: x + scatter(), y2: y + scatter(), pathLength: 100 });
    part("tracers").append(tracer);
    const flight = tracer.animate({ strokeDashoffset: [22, -100] }, { duration: FLIGHT_MS, delay: round * BETWEEN_MS });
    flight.onfinish = () => tracer.remove();
  }
}

/** @param {string} id */
function centreOf(id) {
  const box = document.querySelector(`.stand[data-token="${CSS.escape(id)}"] .paper`)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
