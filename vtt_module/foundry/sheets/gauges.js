// A token's badge is drawn with no bridge to describe its ruleset, so it goes by the names that docs/plugins.md promises.

export const GAUGES = {
  magazine: { left: "loaded", full: "capacity", counts: {} },
  feed: { rows: "bins", key: "gun", count: "rounds", kind: "munition", location: "location" },
  stoppage: { field: "jammed", label: "", short: "" },
  vital: "structure",
  worn: ["hp", "armour", "structure", "bins"],
};
