// What the game systems add to their documents, as far as the module meets it.

import { classes } from "./documents.js";
import { frozen } from "./utils.js";

const sum = (numbers) => Object.values(numbers).reduce((total, number) => total + Number(number), 0);

function callOfCthulhu(major) {
  const set = (actor, name, value) => actor.update({ [`system.conditions.${name}.value`]: value });

  classes.Actor = class extends classes.Actor {
    /** The hit points go in an update of their own, and the conditions in later ones. */
    async dealDamage(amount, { ignoreArmor }) {
      if (!ignoreArmor) throw new Error("The rules have already taken armour off this damage");
      const { value, max } = this.system.attribs.hp;
      await this.update({ "system.attribs.hp.value": Math.max(0, value - amount) });
      if (amount >= max) return set(this, "dead", true);
      if (amount >= Math.ceil(max / 2)) for (const name of ["criticalWounds", "prone"]) await set(this, name, true);
      if (amount < value) return;
      await set(this, "unconscious", true);
      if (this.system.conditions.criticalWounds.value) await set(this, "dying", true);
    }
  };
  Object.assign(
    classes.Actor.prototype,
    major === 7
      ? {
          setCondition(name) { return set(this, name, true); },
          unsetCondition(name) { return set(this, name, false); },
        }
      : {
          async conditionsSet(names) { for (const name of names) await set(this, name, true); },
          async conditionsUnset(names) { for (const name of names) await set(this, name, false); },
        },
  );

  // A skill's value is derived: on the item in version 7, and on its data in 8.
  classes.Item = class extends classes.Item {
    get value() {
      return major === 7 && this.type === "skill" ? sum(this.system.adjustments) : undefined;
    }

    get system() {
      const { system } = this.toObject();
      return frozen(this.type === "skill" ? { ...system, value: major === 7 ? null : sum(system.adjustments) } : system);
    }
  };

  CONFIG.Dice.terms.t = class CoC7DecaderDie {};
}

export function install({ id, version }) {
  if (id === "CoC7") callOfCthulhu(parseInt(version));
}
