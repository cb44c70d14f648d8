// What OpenD6 adds to Foundry, as far as the module meets it.

import { classes } from "../documents.js";
import { translate } from "../i18n.js";
import { userId } from "../server.js";
import { ActorSheet, registerSheet } from "../sheets.js";
import { Hooks, strict } from "../utils.js";

const PEOPLE = ["character", "npc", "creature"];
const SETTINGS = {
  "bodypoints": 0,
  "deadliness": 3,
  "npc-deadliness": 4,
  "creature-deadliness": 4,
  "pip_per_dice": 3,
  "flat_skills": false,
  "customize_agility_name_short": "",
};

const WOUNDS = ["healthy", "stunned", "wounded", "severely_wounded", "incapacitated", "mortally_wounded", "dead"];
/** Each deadliness lists its rows by their places in `WOUNDS`. */
const DEADLINESS = { 1: "012223456", 2: "01223456", 3: "0123456", 4: "023456", 5: "02356" };
/** With body points, a wound holds below this percentage. */
const BELOW = { stunned: 81, wounded: 60, severely_wounded: 40, incapacitated: 20, mortally_wounded: 10 };
const VEHICLE_DAMAGE = ["NO_DAMAGE", ...["VERY_LIGHT", "LIGHT", "HEAVY", "SEVERE", "DESTROYED"].map((name) => `DAMAGE_${name}`)];

const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const penalties = (...pips) => ({ ...pips.map((penalty) => ({ penalty })) });

function newConfig(key, setting) {
  const wound = (name) => key(`WOUNDS_${name.toUpperCase()}`);
  return strict("the system's config", {
    get woundConfig() { return setting("bodypoints"); },
    get pipsPerDice() { return setting("pip_per_dice"); },
    get flatSkills() { return setting("flat_skills"); },
    get deadlinessLevel() { return { character: setting("deadliness"), npc: setting("npc-deadliness"), creature: setting("creature-deadliness") }; },
    get attributes() {
      const plain = Object.fromEntries(["agi", "str", "mec", "kno", "per", "tec", "met"].map((name) => [name, { shortName: name }]));
      return { ...plain, agi: { shortName: setting("customize_agility_name_short") || "Agi" } };
    },
    deadliness: mapped(DEADLINESS, (rows) => ({ ...[...rows].map((place) => ({ core: wound(WOUNDS[place]) })) })),
    woundsId: Object.fromEntries(WOUNDS.map((name) => [wound(name), name])),
    vehicle_damage: Object.fromEntries(VEHICLE_DAMAGE.map((name) => [key(name), {}])),
    weaponDamage: penalties(0, 3, 6, 999, 999),
    armorDamage: penalties(0, 1, 3, 999, 999),
  });
}

/** The system's own answers to a change. Nobody waits for them. */
function followWounds(config) {
  const woundAt = (actor, row) => config.woundsId[config.deadliness[config.woundConfig === 1 ? 3 : config.deadlinessLevel[actor.type]][row].core];

  // These take the place of any stuns in the same update.
  Hooks.on("preUpdateActor", (actor, { system }) => {
    if (system?.wounds?.value === undefined) return;
    const [{ wounds, stuns }, wound] = [actor.system, woundAt(actor, system.wounds.value)];
    if (system.wounds.value < wounds.value && wound === "healthy") system.stuns = { value: 0, rounds: 0 };
    if (system.wounds.value <= wounds.value || config.woundConfig !== 0) return;
    if (wound === "stunned") system.stuns = { value: stuns.value + 1, current: stuns.current || 1, rounds: 1 };
    else if (!stuns.current) system.stuns = { current: 0, rounds: 0 };
  });

  // A return to row 0 is passed over, and so leaves the last icon showing.
  Hooks.on("updateActor", async (actor, { system }) => {
    if (!system?.wounds?.value || userId !== "gm") return;
    const wound = woundAt(actor, system.wounds.value);
    for (const id of WOUNDS.slice(1)) await actor.toggleStatusEffect(id, { active: false });
    await actor.toggleStatusEffect(wound, { active: true });
    if (wound === "incapacitated") await actor.toggleStatusEffect("unconscious", { active: true });
  });

  Hooks.on("deleteActiveEffect", async ({ statuses, parent }) => {
    if (userId === "gm" && statuses.has("stunned") && PEOPLE.includes(parent.type)) await parent.update({ "system.stuns.current": 0 });
  });
}

export function install({ id }) {
  const key = (name) => `${id === "od6s" ? "OD6S" : "NONEX_IST_OD6S"}.${name}`;
  for (const [name, value] of Object.entries(SETTINGS)) game.settings.register(id, name, { scope: "world", default: value });
  const config = newConfig(key, (name) => game.settings.get(id, name));
  game[id] = { config };
  // The system has no such language: a translation module might add it.
  translate({ eo: { [key("RANGED")]: "Pafa", [key("MELEE")]: "Proksima", [key("DODGE")]: "Eviti" } });

  for (const status of [...WOUNDS.slice(1, -1), "unconscious"].map((name) => ({ id: name, name, img: "" }))) {
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else CONFIG.statusEffects[status.id] = status;
  }
  followWounds(config);

  function woundFor({ current, max }) {
    const wound = current < 1 ? "dead" : Object.keys(BELOW).findLast((name) => Math.ceil((current / max) * 100) < BELOW[name]);
    return wound ?? "healthy";
  }

  classes.Actor = class extends classes.Actor {
    derive(system) {
      if (!PEOPLE.includes(this.type)) return;
      const strength = system.attributes.str.base + system.attributes.str.mod;
      system.noArmor = { score: strength };
      system.strengthdamage.score = 3 * Math.ceil(strength / 6) + system.strengthdamage.mod;
      if (config.woundConfig > 0) system.wounds.value = config.woundConfig === 1 ? WOUNDS.indexOf(woundFor(system.wounds.body_points)) : 0;
    }

    getWoundLevelFromBodyPoints(current) {
      return key(`WOUNDS_${woundFor({ ...this.system.wounds.body_points, current }).toUpperCase()}`);
    }
  };

  classes.Item = class extends classes.Item {
    async roll(parry = false) {
      await ChatMessage.create({ content: `OpenD6 ${parry ? "parries with" : "rolls"} ${this.name}` });
    }
  };

  registerSheet(id, [...PEOPLE, "vehicle", "starship"], class OD6SActorSheet extends ActorSheet {
    draw() {
      return this.actor.items.map((item) => this.row(item, () => item.roll()));
    }
  });
}
