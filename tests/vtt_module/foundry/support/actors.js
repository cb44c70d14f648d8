// Actors, shaped as their game systems shape them.

import { merged } from "../../../browser/foundry/fake/client/utils.js";

export const cocSkill = (name, value) => ({ name, type: "skill", system: { adjustments: { base: 15, personal: value - 15 } } });

export function cocGun(name, system = {}) {
  const blank = { value: "", damage: "" };
  const usual = {
    skill: { main: { id: "guns", name: "Firearms" }, alternativ: { id: "", name: "" } },
    range: { normal: { value: "20", damage: "1D10+2" }, long: blank, extreme: blank },
    usesPerRound: { normal: "1", max: null },
    blastRadius: null,
    ammo: 50,
    bullets: 50,
    malfunction: 100,
    properties: { rngd: true, auto: true, brst: false, impl: false, shotgun: false },
  };
  return { name, type: "weapon", system: merged(usual, system) };
}

/** With 12 hit points and a Thompson. */
export function investigator(name, items = {}) {
  const conditions = ["criticalWounds", "unconscious", "dying", "dead", "prone"].map((condition) => [condition, { value: false }]);
  const system = {
    characteristics: { str: { value: 50 }, con: { value: 60 }, siz: { value: 60 }, dex: { value: 50 } },
    attribs: {
      hp: { value: 12, max: 12, auto: true },
      lck: { value: 55 },
      db: { value: null, auto: true },
      build: { value: null, auto: true },
      armor: { value: null, notes: false },
    },
    conditions: Object.fromEntries(conditions),
  };
  return { name, system, items: { guns: cocSkill("Firearms", 60), tommy: cocGun("Thompson"), ...items } };
}
