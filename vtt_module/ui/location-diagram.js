// A record sheet's points, location by location.
import { isDestroyed } from "../core/gauges.js";
import { say } from "../core/words.js";
import { el } from "./dom.js";

/** @import {Gauges} from "../core/gauges.js" */
/** @import {Sheet} from "../core/types.js" */

/**
 * The stylesheet lays a 'Mech's locations out as a figure; any others flow in rows.
 * @param {Pick<Sheet, "fields"|"full">} sheet
 * @param {Gauges} gauges
 */
export function locationDiagram({ fields, full = {} }, gauges) {
  const locations = new Set(gauges.layers.flatMap((layer) => Object.keys(fields[layer] ?? {})));
  const cells = [...locations].map((location) => {
    const layers = gauges.layers.flatMap((layer) => {
      const left = fields[layer]?.[location];
      return left == null ? [] : [{ layer, left, whole: Math.max(left, full[layer]?.[location] ?? 0) }];
    });
    const destroyed = isDestroyed(fields, location, gauges);
    const state = destroyed ? "destroyed" : layers.some(({ left, whole }) => left < whole) ? "damaged" : "whole";
    const words = layers.map((points) => say("ENFILADE.ui.locations.layer", points));
    const label = `${location}: ${destroyed ? say("ENFILADE.ui.locations.destroyed") : words.join(", ")}`;
    return el("li", { dataset: { location, state }, title: label, "aria-label": label },
      el("b", null, location),
      layers.map(({ layer, left, whole }) =>
        el("span", { "data-layer": layer === gauges.vital ? "vital" : "outer", style: { "--share": whole ? left / whole : 0 } }, left)),
    );
  });
  return cells.length > 0 && el("ul", { class: "enfilade enfilade-locations", "aria-label": say("ENFILADE.ui.locations.title") }, cells);
}
