// What Call of Cthulhu adds to Foundry, as far as the module meets it.

import { classes } from "../documents.js";
import { ActorSheet, registerSheet } from "../sheets.js";

const sum = (numbers) => Object.values(numbers).reduce((total, number) => total + Number(number), 0);

export function install({ version }) {
  const major = parseInt(version);
  game.settings.register("CoC7", "pulpRuleIgnoreMajorWounds", { scope: "world", default: false });

  /** A major wound knocks its victim down, and death takes the place of the other conditions. */
  async function set(actor, names, value) {
    for (const name of names) await actor.update({ [`system.conditions.${name}.value`]: value });
    if (value && names.includes("criticalWounds")) await set(actor, ["prone"], true);
    if (value && names.includes("dead")) await set(actor, ["criticalWounds", "dying", "unconscious"], false);
  }

  classes.Actor = class extends classes.Actor {
    async weaponRoll(weapon) {
      await classes.ChatMessage.create({ content: `The system's own roll for ${weapon.name}` });
    }

    /** The hit points go in an update of their own, and the conditions in later ones. */
    async dealDamage(amount, { ignoreArmor }) {
      if (!ignoreArmor) throw new Error("The rules have already taken armour off this damage");
      const { value, max } = this.system.attribs.hp;
      const grave = amount >= Math.ceil(max / 2);
      await this.update({ "system.attribs.hp.value": Math.max(0, value - amount) });
      if (amount >= max) return set(this, ["dead"], true);
      if (game.settings.get("CoC7", "pulpRuleIgnoreMajorWounds")) return amount >= value && set(this, [grave ? "dying" : "unconscious"], true);
      if (grave) await set(this, ["criticalWounds"], true);
      if (amount >= value) await set(this, this.system.conditions.criticalWounds.value ? ["unconscious", "dying"] : ["unconscious"], true);
    }
  };
  Object.assign(
    classes.Actor.prototype,
    major === 7
      ? {
          setCondition(name) { return set(this, [name], true); },
          unsetCondition(name) { return set(this, [name], false); },
        }
      : {
          conditionsSet(names) { return set(this, names, true); },
          conditionsUnset(names) { return set(this, names, false); },
        },
  );

  // A skill's value is derived: on the item in version 7, and on its data in 8.
  classes.Item = class extends classes.Item {
    get value() {
      return major === 7 && this.type === "skill" ? sum(this.system.adjustments) : undefined;
    }

    derive(system) {
      if (this.type === "skill") system.value = major === 7 ? null : sum(system.adjustments);
    }
  };

  registerSheet("CoC7", ["character", "npc", "creature"], class CoC7Sheet extends ActorSheet {
    draw() {
      return this.actor.items.filter(({ type }) => type === "weapon").map((item) => this.row(item, () => this.actor.weaponRoll(item)));
    }
  });

  CONFIG.Dice.terms.t = class CoC7DecaderDie {};
}
