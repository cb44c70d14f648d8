// A record sheet's armour and structure, location by location.
import { say } from "../core/words.js";
import { el } from "./dom.js";

/** @typedef {{armour?: Record<string, number>|null, structure?: Record<string, number>|null}} Locations */

const LAYERS = { armour: "ENFILADE.ui.armour.armour", structure: "ENFILADE.ui.armour.structure" };

/**
 * The stylesheet lays a 'Mech's locations out as a figure; any others flow in rows.
 * @param {Locations} fields As they stand.
 * @param {Locations} [full] Unharmed.
 * @returns {HTMLElement}
 */
export function armourDiagram(fields, full = {}) {
  const locations = Object.keys({ ...points(fields.armour), ...points(fields.structure) });
  const cells = locations.map((location) => {
    const layers = /** @type {const} */ (["armour", "structure"]).flatMap((layer) => {
      const left = fields[layer]?.[location];
      return left == null ? [] : [{ layer, left, whole: Math.max(left, full[layer]?.[location] ?? 0) }];
    });
    const destroyed = fields.structure?.[location] === 0;
    const state = destroyed ? "destroyed" : layers.some(({ left, whole }) => left < whole) ? "damaged" : "whole";
    const words = layers.map(({ layer, left, whole }) => say(LAYERS[layer], { left, whole }));
    const label = `${location}: ${destroyed ? say("ENFILADE.ui.armour.destroyed") : words.join(", ")}`;
    return el("li", { dataset: { location, state }, title: label, "aria-label": label },
      el("b", null, location),
      layers.map(({ layer, left, whole }) => el("span", { dataset: { layer }, style: { "--share": whole ? left / whole : 0 } }, left)),
    );
  });
  return el("ul", { class: "enfilade enfilade-armour", "aria-label": say("ENFILADE.ui.armour.title"), hidden: cells.length === 0 }, cells);
}

/** Other rulesets have an `armour` too, which is a number or dice. @param {unknown} value */
function points(value) {
  const isPoints = typeof value === "object" && value !== null && Object.values(value).every((left) => typeof left === "number");
  return isPoints ? value : {};
}
