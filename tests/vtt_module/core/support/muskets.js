// A ruleset that exists only as a description, and a few tokens that use it.

const field = (name, kind, more = {}) => ({ name, label: name, kind, required: false, ...more });

const nerve = field("nerve", "number", { default: 3 });
const pouches = field("pouches", "rows", { default: [], fields: [field("rounds", "number"), field("damp", "number", { default: 0 })] });
const hp = field("hp", "number", { default: null, hidden: true });
const drill = field("drill", "number", { default: 1 });
const smoke = field("smoke", "flag", { default: false });
const conditions = field("conditions", "choices", { default: [] });

export const MUSKETS = {
  name: "muskets",
  label: "Muskets",
  fields: {
    shooter: [nerve, pouches, field("volleys", "number", { derived: true })],
    weapon: [field("loaded", "number"), field("reserve", "number", { default: null }), field("fouling", "number", { default: 0 })],
    target: [hp],
    scene: [field("sergeant", "token", { fields: [drill] }), field("piper", "token", { fields: [drill], each: "pipers" }), smoke],
    options: [],
    settings: [],
    sheet: [nerve, pouches, hp, drill, smoke, conditions, field("cover", "group", { default: { front: 2 }, fields: [] })],
  },
  actions: [
    { name: "attack", label: "Fire", gm_only: false, aimed: true, upkeep: false },
    { name: "bayonet", label: "Bayonet", gm_only: false, aimed: true, upkeep: false },
    { name: "ram", label: "Ram", gm_only: false, aimed: false, upkeep: true },
  ],
  conditions: [{ name: "shaken", label: "Badly shaken" }],
  cast: [{ id: "picket", name: "Picket", ruleset: "muskets", fields: { hp: 77 }, weapons: [], side: "foe" }],
};

export const GM = { id: "gm", name: "Keeper", gm: true };
export const PLAYER = { id: "p1", name: "Player", gm: false };

export const soldier = (id, fields = {}, more = {}) => ({
  id,
  name: id.toUpperCase(),
  ruleset: "muskets",
  fields,
  weapons: [{ id: "musket", name: "Musket", loaded: 10 }],
  ...more,
});

export const fire = (id, more = {}) => ({
  id,
  do: "act",
  action: "attack",
  shooter: "ned",
  weapon: "musket",
  targets: ["foe"],
  options: {},
  ...more,
});
