// A small ruleset's description, and tokens as the page's agent reports them.

const choices = (...values) => values.map((value) => ({ value, label: value.replaceAll("_", " ").toUpperCase() }));
const field = (name, kind, more = {}) => ({ name, label: name, kind, required: false, ...more });

export const RULESET = {
  name: "skirmish",
  label: "Skirmish",
  declares: true,
  actions: [
    { name: "attack", label: "Attack", gm_only: false, aimed: true, upkeep: false },
    { name: "clear_jam", label: "Clear jam", gm_only: true, aimed: false, upkeep: true },
  ],
  conditions: [
    { name: "pinned", wears_off: true },
    { name: "dazzled", wears_off: false },
  ],
  gauges: {
    health: [{ fields: ["hp"], full: "max_hp" }, { fields: ["armour", "structure"] }],
    magazine: { left: "loaded", full: "capacity" },
    feed: { rows: "bins", key: "gun", count: "rounds", location: "location" },
    stoppage: { field: "jammed" },
    vital: "structure",
    worn: ["hp", "armour", "structure", "bins"],
  },
  fields: {
    sheet: [
      field("hp", "number", { default: null }),
      field("conditions", "choices", { default: [], choices: choices("pinned", "dazzled") }),
    ],
    weapon: [],
    options: [
      field("mode", "choice", { default: "burst", choices: choices("single", "burst", "full_auto") }),
      field("distance", "number", { required: true, label: "Distance, in {hexes}|yards" }),
      field("cover", "flag", { default: false }),
      field("modifier", "dice", { default: "0D", advanced: true }),
      field("tricks", "choices", { default: [], choices: choices("feint", "ricochet") }),
      field("nominate", "targets", { default: null }),
      field("used", "number", { default: 0, derived: true }),
    ],
  },
};

export function token({ bars = {}, ...more } = {}) {
  const bar = (number) => ({ value: "", max: "", unloaded: false, ...bars[number] });
  return {
    id: "-ada",
    name: "Ada",
    hidden: false,
    controlledby: [],
    gmnotes: "",
    markers: [],
    bars: { 1: bar(1), 2: bar(2), 3: bar(3), 4: bar(4) },
    ...more,
  };
}

/** Mulberry32: the same numbers from the same seed. */
export function seeded(seed) {
  const next = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return { below, pick: (items) => items[below(items.length)] };
}
