// How often each face came up, against how often it should.
import { el, fill, note, panel } from "../../ui/dom.js";
import { mean } from "../../ui/odds.js";
import { backlog, counted } from "../parts.js";

/** @import {Span, Page} from "../parts.js" */

/** Each face of a kind of die, with the times that it came up. @typedef {Record<string, [number, number][]>} Tally */

const MOST_LABELS = 20;
/** A fair die keeps about 95% of its faces' counts within this many standard deviations. */
const USUAL = 2;

/** @type {Page} */
export function diceView(desk) {
  const plots = el("div", { class: "plots" });
  const { element: footer, refresh } = backlog(desk, "faces", (/** @type {(Span & {dice: Tally})[]} */ stretches) => {
    /** @type {Map<string, Map<number, number>>} */
    const totals = new Map();
    for (const [die, faces] of stretches.flatMap(({ dice }) => Object.entries(dice))) {
      const counts = totals.get(die) ?? new Map();
      for (const [face, count] of faces) counts.set(face, (counts.get(face) ?? 0) + count);
      totals.set(die, counts);
    }
    const dice = [...totals].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
    fill(plots, dice.length ? dice.map(([die, counts]) => plot(die, counts)) : note("No dice have been rolled yet."));
  });
  const about = note(
    "Bars are the faces rolled, the dashed line is what a fair die averages, and about 19 bars in 20 should end in the shaded band. "
    + "Faces typed in by hand are left out, and one kept by an amendment counts once.",
  );
  return { element: panel("Dice", about, plots, footer), refresh };
}

/**
 * @param {string} die
 * @param {Map<number, number>} counts Every face, also those never rolled.
 */
function plot(die, counts) {
  const rolls = [...counts.values()].reduce((total, count) => total + count, 0);
  const expected = rolls / counts.size;
  const spread = USUAL * Math.sqrt(expected * (1 - 1 / counts.size));
  const top = Math.max(expected + spread, ...counts.values());
  const average = [...counts].reduce((total, [face, count]) => total + face * count, 0) / rolls;
  const fair = [...counts.keys()].reduce((total, face) => total + face, 0) / counts.size;
  const labelled = counts.size <= MOST_LABELS;

  const bars = [...counts].map(([face, count]) => {
    const label = `${face}: ${count} rolled, ${mean(expected)} expected`;
    return el("li", { title: label, "aria-label": label, style: { "--share": count / top } },
      labelled && [el("b", null, face), el("span", { class: "count" }, `×${count}`)]);
  });
  const style = { "--expected": expected / top, "--low": Math.max(0, expected - spread) / top, "--high": (expected + spread) / top };
  return el("figure", { class: "plot", dataset: { die } },
    el("figcaption", null, el("b", null, die), ` ${counted(rolls, "roll")}, averaging ${mean(average)} against ${mean(fair)}`),
    el("ol", { style, "data-dense": !labelled }, bars),
  );
}
