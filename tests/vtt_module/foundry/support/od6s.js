// OpenD6's actors and items, with the defaults that its data models give them.

import { merged } from "../../../browser/foundry/fake/client/utils.js";

const attributes = Object.fromEntries(["agi", "str", "mec", "kno", "per", "tec", "met"].map((name) => [name, { base: 6, mod: 0 }]));
const modifiers = Object.fromEntries(["dodge", "ranged", "er", "pr", "strengthdamage"].map((name) => [name, { score: 0, mod: 0 }]));

/** With 2D in everything. */
export function person(name, system = {}, items = {}, type = "character") {
  const usual = {
    attributes,
    ...modifiers,
    wounds: { value: 0, body_points: { current: 0, max: 0 } },
    stuns: { value: 0, current: 0, rounds: 0 },
    characterpoints: { value: 0 },
    fatepoints: { value: 0 },
    scale: { score: 0 },
    customeffects: { skills: {}, specializations: {} },
    roll_mod: 0,
  };
  return { name, type, system: merged(usual, system), items };
}

export function vehicle(name, system = {}, items = {}, type = "vehicle") {
  const usual = {
    attributes: Object.fromEntries(Object.keys(attributes).map((key) => [key, { base: 0, mod: 0 }])),
    damage: { value: "NONEX_IST_OD6S.NO_DAMAGE" },
    scale: { score: 3 },
    toughness: { score: 0 },
    armor: { score: 0 },
    maneuverability: { score: 0 },
    skill: { value: "" },
    specialization: { value: "" },
    crewmembers: [],
    embedded_pilot: { value: false },
  };
  return { name, type, system: merged(usual, system), items };
}

export const skill = (name, attribute, base, mod = 0) => ({ name, type: "skill", system: { attribute, base, mod } });

/** It does 4D of energy, and holds 30. */
export function gun(name, system = {}) {
  const usual = {
    subtype: "Ranged",
    stats: { attribute: "AGI", skill: "Blaster", specialization: "" },
    range: { short: "0", medium: "0", long: "0" },
    damage: { type: "e", score: 12, muscle: false, str: true },
    stun: { stun_only: false, score: 0, type: "e" },
    mods: { difficulty: 0, attack: 0, damage: 0 },
    scale: { score: 0 },
    damaged: 0,
    ammo: 30,
  };
  return { name, type: "weapon", system: merged(usual, system) };
}

export function mountedGun(name, system = {}, type = "starship-weapon") {
  const usual = {
    attribute: { value: "mec" },
    skill: { value: "" },
    specialization: { value: "" },
    fire_control: { score: 0 },
    range: { short: 0, medium: 0, long: 0 },
    damage: { type: "", score: 0 },
    ammo: { value: 0 },
  };
  return { name, type, system: merged(usual, system) };
}
