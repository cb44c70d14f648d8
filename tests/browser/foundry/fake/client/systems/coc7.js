// What Call of Cthulhu adds to Foundry, as far as the module meets it.

import { classes } from "../documents.js";
import { translate } from "../i18n.js";
import { userId } from "../server.js";
import { ActorSheet, registerSheet } from "../sheets.js";
import { Hooks } from "../utils.js";

const STATUSES = ["criticalWounds", "unconscious", "dying", "prone", "dead"];
/** Build and damage bonus, for STR and SIZ that add up to less than the first figure. */
const FRAMES = [[65, -2, -2], [85, -1, -1], [125, 0, 0], [165, 1, "1D4"], [205, 2, "1D6"], [285, 3, "2D6"], [Infinity, 4, "3D6"]];

const sum = (numbers) => Object.values(numbers).reduce((total, number) => total + Number(number), 0);
const setting = (key) => game.settings.get("CoC7", key);
const has = (actor, name) => actor.system.conditions[name].value;
const post = (content) => classes.ChatMessage.create({ content });
const ownRoll = (weapon) => post(`The system's own roll for ${weapon.name}`);

/** With icons on, a condition is first an active effect. The sheet follows when that has been made, and nobody waits for it. */
async function set(actor, name, value) {
  if (!setting("enableStatusIcons") || actor.statuses.has(name) === value) return follow(actor, name, value);
  await actor.toggleStatusEffect(name, { active: value });
}

/** A major wound knocks its victim down and posts a CON card. Death takes the place of the other conditions. */
async function follow(actor, name, value) {
  await actor.update({ [`system.conditions.${name}.value`]: value });
  if (value && name === "dead") for (const other of ["criticalWounds", "dying", "unconscious"]) await set(actor, other, false);
  if (!value || name !== "criticalWounds") return;
  await set(actor, "prone", true);
  if (!has(actor, "unconscious") && !has(actor, "dead")) await post(`The system's CON card for ${actor.name}`);
}

function followEffects() {
  for (const [hook, value] of [["createActiveEffect", true], ["deleteActiveEffect", false]]) {
    Hooks.on(hook, (effect, _options, user) => {
      const name = STATUSES.find((status) => effect.statuses.has(status));
      // The tab may have gone by then.
      if (name && user === userId) follow(effect.parent, name, value).catch((error) => /is lost/.test(error.message) || reportError(error));
    });
  }
}

class Sheet extends ActorSheet {
  draw() {
    return this.actor.items.filter(({ type }) => type === "weapon").map((item) => this.row(item, (event) => this.clicked(event, item)));
  }
}

/** Its sheets and its macros each make the roll themselves. */
function version7() {
  classes.Actor.prototype.weaponCheck = function ({ name }) {
    return ownRoll(this.items.getName(name));
  };
  class Base extends Sheet {
    clicked(event) { return this._onWeaponRoll(event); }
    _onWeaponRoll(event) { return ownRoll(this.actor.items.get(event.currentTarget.closest("li").dataset.itemId)); }
  }
  registerSheet("CoC7", ["character"], class Investigator extends Base {});
  class Npc extends Base {}
  registerSheet("CoC7", ["npc"], Npc);
  registerSheet("CoC7", ["creature"], class Creature extends Npc {});
}

function version8() {
  Object.assign(classes.Actor.prototype, {
    weaponRoll: ownRoll,
    weaponCheck({ name }) { return this.weaponRoll(this.items.getName(name)); },
  });
  registerSheet("CoC7", ["character", "npc", "creature"], class Everyone extends Sheet {
    clicked(_event, item) { return this.actor.weaponRoll(item); }
  });
}

export function install({ version }) {
  const old = parseInt(version) < 8;
  for (const [key, usual] of Object.entries({ pulpRuleIgnoreMajorWounds: false, enableStatusIcons: true })) {
    game.settings.register("CoC7", key, { scope: "world", default: usual });
  }
  const dodge = (word) => ({ CoC7: { CoCIDFlag: { keys: { "i.skill.dodge": word } } } });
  translate({ en: dodge("Dodge"), de: dodge("Ausweichen") });
  for (const id of STATUSES.filter((name) => name !== "dead")) {
    const status = { id, name: id, img: "" };
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else CONFIG.statusEffects[id] = status;
  }
  followEffects();

  classes.Actor = class extends classes.Actor {
    derive({ attribs, characteristics }) {
      if (!attribs) return;
      const { str, siz, con } = Object.fromEntries(Object.entries(characteristics).map(([name, { value }]) => [name, value ?? 0]));
      const [, build, db] = FRAMES.find(([below]) => str + siz < below);
      if (attribs.build.auto) attribs.build.value = build;
      if (attribs.db.auto) attribs.db.value = db;
      if (!attribs.hp.auto) return;
      const full = Math.floor((con + siz) / 10);
      Object.assign(attribs.hp, { max: full, value: attribs.hp.value === attribs.hp.max ? full : Math.min(attribs.hp.value, full) });
    }

    async conditionsSet(names) {
      for (const name of names) await set(this, name, true);
    }

    async conditionsUnset(names) {
      for (const name of names) await set(this, name, false);
    }
  };

  // A skill's value is derived: on the item in version 7, and on its data in 8, which also has numbers where 7 had text.
  classes.Item = class extends classes.Item {
    get value() {
      return old && this.type === "skill" ? sum(this.system.adjustments) : undefined;
    }

    derive(system) {
      if (this.type === "skill") system.value = old ? null : sum(system.adjustments);
      if (old || this.type !== "weapon") return;
      for (const [key, blank] of Object.entries({ ammo: 0, bullets: null, malfunction: null })) {
        system[key] = (system[key] ?? "") === "" || isNaN(system[key]) ? blank : Number(system[key]);
      }
    }
  };

  (old ? version7 : version8)();
  CONFIG.Dice.terms.t = class CoC7DecaderDie {};
}
