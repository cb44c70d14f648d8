// A token's record sheet, drawn from what its ruleset works out.
import { isDestroyed } from "../core/gauges.js";
import { say } from "../core/words.js";
import { el } from "./dom.js";

/** @import {Gauges} from "../core/gauges.js" */
/** @import {Sheet} from "../core/types.js" */

/**
 * As enfilade_rules/kit/record.py sets it out.
 * @typedef {object} RecordData
 * @property {string} verdict
 * @property {{label: string, text: string}[]} facts
 * @property {{label: string, boxes: string[], hits: number}[]} tracks
 * @property {{name: string, label: string, destroyed: boolean, slots: {label: string, state: "whole"|"hit"|"out"|"inert"}[]}[]} sections
 * @property {string[]} columns
 * @property {{cells: string[], lost: boolean}[]} weapons
 * @property {{label: string, left: number, full: number}[]} stores
 * @property {{label: string, now: number, next: number, summary: string, marks: [number, string][]}|null} scale
 */

/**
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {RecordData} record
 * @param {Gauges} gauges
 */
export function recordSheet(sheet, { verdict, facts, tracks, sections, columns, weapons, stores, scale }, gauges) {
  return el("div", { class: "enfilade enfilade-record" },
    verdict !== "" && el("p", { class: "enfilade-alert" }, verdict),
    el("dl", { class: "enfilade-record-facts" }, facts.map(({ label, text }) => el("div", null, el("dt", null, label), el("dd", null, text)))),
    el("div", { class: "enfilade-record-parts" },
      el("div", null,
        box(say("ENFILADE.ui.record.points"), locationDiagram(sheet, gauges)),
        box(say("ENFILADE.ui.record.hits"), tracks.length > 0 && el("div", null, tracks.map(track))),
        box(say("ENFILADE.ui.record.weapons"), weapons.length > 0 && weaponTable(columns, weapons)),
      ),
      box(say("ENFILADE.ui.record.slots"), sections.length > 0 && el("div", { class: "enfilade-record-slots" }, sections.map(section))),
      el("div", null,
        scale && box(scale.label, scaleView(scale)),
        box(say("ENFILADE.ui.record.stores"), pairs(stores.map(({ label, left, full }) => [label, `${left}/${full}`]))),
      ),
    ),
  );
}

/** @type {(title: string, content: HTMLElement|false) => HTMLElement|false} */
const box = (title, content) => content && el("section", { "aria-label": title }, el("h3", null, title), content);

/** @param {string[][]} rows */
const pairs = (rows) => rows.length > 0 &&
  el("dl", { class: "enfilade-record-pairs" }, rows.map(([label, text]) => el("div", null, el("dt", null, label), el("dd", null, text))));

/** @type {(columns: string[], weapons: RecordData["weapons"]) => HTMLElement} */
const weaponTable = (columns, weapons) => el("table", null,
  el("thead", null, el("tr", null, columns.map((label) => el("th", { scope: "col" }, label)))),
  el("tbody", null, weapons.map(({ cells, lost }) => el("tr", null, cells.map((text) => el("td", null, lost ? el("del", null, text) : text))))),
);

/** @param {RecordData["tracks"][number]} track */
function track({ label, boxes, hits }) {
  const meter = { role: "meter", "aria-label": label, "aria-valuemin": 0, "aria-valuemax": boxes.length, "aria-valuenow": Math.min(hits, boxes.length) };
  return el("div", { class: "enfilade-record-track", ...meter }, el("b", null, label), boxes.map((text, place) => el("span", { "data-hit": place < hits }, text)));
}

/** @param {RecordData["sections"][number]} section */
function section({ name, label, destroyed, slots }) {
  return el("div", { role: "group", "aria-label": label, dataset: { section: name }, "data-destroyed": destroyed },
    el("b", null, label),
    el("ol", null, slots.map(({ label: text, state }) => el("li", { dataset: { state }, title: text }, state === "hit" ? el("del", null, text) : text))),
  );
}

/** Highest first, as on paper. @param {NonNullable<RecordData["scale"]>} scale */
function scaleView({ now, next, summary, marks }) {
  const rungs = marks.map(([at, text]) =>
    el("li", { dataset: { state: at <= now ? "now" : at <= next ? "next" : "cool" } }, el("b", null, at), text));
  return el("div", { class: "enfilade-record-scale" },
    el("p", null, el("b", null, now), ` ${say("ENFILADE.ui.record.now")}`),
    el("p", null, say("ENFILADE.ui.record.next", { summary })),
    el("ul", null, rungs.reverse()));
}

/**
 * Each location's points, outermost layer first, and how it stands.
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {Gauges} gauges
 */
export function locationsOf({ fields, full = {} }, gauges) {
  return [...new Set(gauges.layers.flatMap((layer) => Object.keys(fields[layer] ?? {})))].map((location) => {
    const layers = gauges.layers.flatMap((layer) => {
      const left = fields[layer]?.[location];
      return left == null ? [] : [{ layer, left, whole: Math.max(left, full[layer]?.[location] ?? 0) }];
    });
    const worn = layers.filter(({ left, whole }) => left < whole);
    const bare = worn.some(({ layer, left }) => left === 0 || layer === gauges.vital);
    const state = isDestroyed(fields, location, gauges) ? "destroyed" : bare ? "breached" : worn.length > 0 ? "damaged" : "whole";
    return { location, layers, state };
  });
}

/**
 * The stylesheet lays a 'Mech's locations out as a figure; any others flow in rows.
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {Gauges} gauges
 */
export function locationDiagram(sheet, gauges) {
  const cells = locationsOf(sheet, gauges).map(({ location, layers, state }) => {
    const words = layers.map(({ layer, left, whole }) => `${layer} ${left} of ${whole}`);
    const label = `${location}: ${state === "destroyed" ? state : words.join(", ")}`;
    return el("li", { dataset: { location, state }, title: label, "aria-label": label },
      el("b", null, location),
      layers.map(({ layer, left, whole }) =>
        el("span", { "data-layer": layer === gauges.vital ? "vital" : "outer", style: { "--share": whole ? left / whole : 0 } }, left)),
    );
  });
  return cells.length > 0 && el("ul", { class: "enfilade enfilade-locations", "aria-label": say("ENFILADE.ui.record.locations") }, cells);
}
