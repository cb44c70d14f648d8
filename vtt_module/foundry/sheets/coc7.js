// Call of Cthulhu 7th edition, versions 7 and 8 of the game system.

import { countAt, readFields, summariseFields, writeFields } from "./bindings.js";
import { gunGaps, gunsOf, is, MAGAZINE, skillCalled, valueOf, weaponOf, weaponSummary } from "./coc7-guns.js";
import { rangeOf, situationOf } from "./coc7-map.js";
import { CONDITIONS, matchIcons, WOUNDS } from "./coc7-wounds.js";
import { at, gunsInUse, unlessBlank, writeMagazines } from "./fields.js";
import * as typed from "./typed.js";

/** @import {ActorDoc, Adapter, EntryPoint, ItemDoc} from "./index.js" */

const PEOPLE = ["character", "npc", "creature"];
const FIELDS = { ...WOUNDS, luck: countAt("attribs.lck.value", "Luck") };
const DODGE = "i.skill.dodge";
/** The longest text that the rules take. */
const LONGEST_ARMOUR = 100;

/** The rules read it, and show the Keeper any remark. A monster's armour may be set to hold a note, with no figure. @param {ActorDoc} actor */
function armourOf(actor) {
  const text = String(at(actor, "attribs.armor.value") ?? "").replace(/(?<=\d)\s*p\.?$/i, "").replace(/\s+/g, " ").trim();
  if (typed.isBlank(text)) return 0;
  const wordsOnly = at(actor, "attribs.armor.notes") === true && !/^(\(*d?\d|none\b)/i.test(text);
  const whole = [...(wordsOnly ? `0, ${text}` : text)];
  return typed.count(text) ?? (whole.length > LONGEST_ARMOUR ? `${whole.slice(0, LONGEST_ARMOUR - 1).join("")}…` : whole.join(""));
}

/** @param {ActorDoc} actor */
function targetOf(actor) {
  const number = (/** @type {string} */ field, /** @type {string} */ path) => unlessBlank(actor, field, at(actor, path), typed.count, null);
  const full = number("HitPoints", "attribs.hp.max") || null;
  const dodge = skillCalled(actor, DODGE) ?? skillCalled(actor, game.i18n.localize(`CoC7.CoCIDFlag.keys.${DODGE}`));
  return {
    ...readFields(actor, WOUNDS),
    max_hp: full,
    // In this system a blow that only equals full hit points kills.
    lethal: full,
    pulp: game.settings.get("CoC7", "pulpRuleIgnoreMajorWounds"),
    armour: armourOf(actor),
    con: number("Con", "characteristics.con.value"),
    dodge: dodge ? valueOf(dodge) : null,
  };
}

/** A damage bonus that cannot be read stops only the weapons that add it. @type {(actor: ActorDoc, gun: ItemDoc) => object} */
function shooterOf(actor, gun) {
  const db = at(actor, "attribs.db.value");
  const adds = is(gun, "addb", "ahdb") || /db|bonus/i.test(String(at(gun, "range.normal.damage")));
  return { luck: FIELDS.luck.read(actor), ...(adds && !typed.isBlank(db) && { db: String(db) }) };
}

/** Version 7's sheets make the roll themselves. A Keeper's Ctrl-click there makes a link to it. @returns {EntryPoint[]} */
function sheetsOfVersion7() {
  const sheets = PEOPLE.flatMap((type) => Object.keys(Object(CONFIG.Actor.sheetClasses)[type] ?? {}).map((id) => [type, id]));
  return sheets.filter(([, id]) => id.startsWith("CoC7.")).map(([type, id]) => ({
    method: `CONFIG.Actor.sheetClasses.${type}["${id}"].cls.prototype._onWeaponRoll`,
    gun: ({ actor, token }, { currentTarget, ctrlKey, metaKey }) =>
      game.user.isGM && (ctrlKey || metaKey) ? null : { actor, token, weapon: currentTarget.closest("li").dataset.itemId },
  }));
}

/** Version 7's macros and links name a weapon in any of three ways. @type {EntryPoint} */
const MACROS_OF_VERSION_7 = {
  method: "CONFIG.Actor.documentClass.prototype.weaponCheck",
  gun(actor, { uuid = "", id, name }) {
    const item = actor.items.get(uuid.split(".").at(-1)) ?? actor.items.get(id) ?? actor.items.getName(name);
    return item ? { actor, weapon: item.id } : null;
  },
};

/** @type {EntryPoint} */
const WEAPON_ROLL = { method: "CONFIG.Actor.documentClass.prototype.weaponRoll", gun: (actor, item) => ({ actor, weapon: item?.id }) };

/** @type {Adapter} */
export const coc7 = {
  reads: (actor) => PEOPLE.includes(actor.type),
  entryPoints: () => (parseInt(game.system.version) < 8 ? [...sheetsOfVersion7(), MACROS_OF_VERSION_7] : [WEAPON_ROLL]),
  conditions: CONDITIONS,
  summary: (actor) => ({ ruleset: "coc", fields: summariseFields(actor, FIELDS), weapons: gunsOf(actor).map(weaponSummary) }),

  read(actor, context) {
    const guns = gunsInUse(gunsOf(actor), context);
    const fields = context.role === "target" ? targetOf(actor) : guns.length > 0 && shooterOf(actor, guns[0]);
    const weapons = guns.map((gun) => weaponOf(actor, gun, context.shot?.options ?? {}));
    return { ruleset: "coc", fields: { ...summariseFields(actor, FIELDS), ...fields }, weapons };
  },

  async write(actor, effects, stamper, ruleset) {
    await writeMagazines(actor, MAGAZINE, effects, stamper);
    await writeFields(actor, FIELDS, effects, stamper, ruleset);
    if (effects.some(({ path }) => path[0] === "conditions")) await matchIcons(actor);
  },

  range: rangeOf,
  situation: situationOf,
  gaps: { actor: ["resists", "impalable"], ...gunGaps },
};
