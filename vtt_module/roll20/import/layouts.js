// Where character sheets keep their numbers: the two that we know, and one that the GM has picked out.

/** @import { Attributes, Row } from "./attributes.js" */

/** Text from a sheet, by the name of the ruleset's field. @typedef {Record<string, any>} Texts */
/** @typedef {{fields: Texts, weapons: Texts[], notes?: string[]}} Reading */
/** @typedef {{label: string, ruleset: string, fits: (sheet: Attributes) => boolean, read: (sheet: Attributes) => Reading}} Layout */
/** For each of the ruleset's fields, the name of an attribute. @typedef {{section: string, weapon: Record<string, string>, fields: Record<string, string>}} Picked */

const BASE_SKILLS = { fighting_brawl: "25", firearms_handgun: "20", firearms_rifle: "25", throw: "20" };
const CHARACTERISTIC = "50";
const DAMAGE_BONUS = new Map([["+@{damage_bonus}", "+db"], ["+round((@{damage_bonus})/2)", "+db/2"]]);

/** Its five fixed weapons, then its repeating ones. @param {Attributes} sheet @returns {((field: string) => string|undefined)[]} */
const cthulhuWeapons = (sheet) => [
  ...[1, 2, 3, 4, 5].map((slot) => (/** @type {string} */ field) => sheet.get(`weapon${slot}_${field}`)),
  ...sheet.rows("weapons").map((row) => (/** @type {string} */ field) => row.get(`weapon${field}`)),
].filter((weapon) => weapon("name"));

/** @type {Layout} */
const CTHULHU = {
  label: "the community Call of Cthulhu sheet",
  ruleset: "coc",
  fits: (sheet) => cthulhuWeapons(sheet).length > 0 && ["san", "luck", "siz", "pow", ...Object.keys(BASE_SKILLS)].some((name) => sheet.get(name)),
  read(sheet) {
    const [con, siz] = ["con", "siz"].map((name) => sheet.get(name) ?? CHARACTERISTIC);
    // The sheet works this out, and does not store it.
    const mostHp = Math.floor((Number(con) + Number(siz)) / (10 - Number(sheet.get("pulp_hp") ?? 0)));
    const weapons = cthulhuWeapons(sheet).map((get) => {
      const attacks = get("attacks") ?? "";
      return {
        name: get("name"),
        skill: sheet.resolve(get("skill") ?? "@{fighting_brawl}", BASE_SKILLS),
        damage: get("damage") && get("damage") + (DAMAGE_BONUS.get(get("db") ?? "") ?? ""),
        loaded: get("ammo"),
        malfunction: get("malf")?.replace(/^00$/, "100"),
        shots_per_round: attacks.match(/^1 ?\((\d)\)/)?.[1] ?? attacks.match(/^\d$/)?.[0],
        automatic: /full auto/i.test(attacks) ? "full" : /burst/i.test(attacks) ? "burst" : undefined,
      };
    });
    const most = sheet.get("hp_max")?.match(/^\d+$/)?.[0] ?? (mostHp ? String(mostHp) : undefined);
    return { fields: { hp: sheet.get("hp"), max_hp: most, con, luck: sheet.get("luck"), dodge: sheet.get("dodge"), db: sheet.get("damage_bonus") }, weapons };
  },
};

/** @type {(from: Pick<Row, "get">, dice: string, pips: string, usual: number) => string} */
const dieCode = (from, dice, pips, usual) => `${from.get(dice) ?? usual}D+${from.get(pips) ?? 0}`.replace(/\+0$/, "");

/** @type {Layout} */
const STAR_WARS = {
  label: "the community Star Wars D6 sheet",
  ruleset: "d6",
  fits: (sheet) =>
    sheet.rows("dexskills").some((row) => row.has("dexskillname")) ||
    sheet.rows("weapons").some((row) => row.has("weapon") && (row.has("weaponskill") || row.has("damagedice"))),
  read(sheet) {
    const attribute = (/** @type {string} */ name) => dieCode(sheet, name, `${name}pip`, 3);
    /** @type {(name: string, group: string) => string|undefined} */
    const skill = (name, group) => {
      const row = sheet.rows(`${group}skills`).find((each) => each.get(`${group}skillname`)?.toLowerCase() === name);
      return row && dieCode(row, `${group}skilldice`, `${group}skillpip`, 3);
    };
    const armours = sheet.rows("armors");
    const [worn] = armours.length === 1 ? armours : [];
    const fields = {
      strength: attribute("strength"),
      // A skill that is not listed is rolled as its attribute.
      dodge: skill("dodge", "dex") ?? attribute("dexterity"),
      willpower: skill("willpower", "know") ?? attribute("knowledge"),
      command: skill("command", "perc"),
      character_points: sheet.get("characterpoints") ?? "0",
      force_points: sheet.get("forcepoints") ?? "1",
      armour: worn && { physical: dieCode(worn, "armorphdice", "armorphpip", 1), energy: dieCode(worn, "armorendice", "armorenpip", 1) },
    };
    const weapons = sheet.rows("weapons").filter((row) => row.has("weapon")).map((row) => ({
      name: row.get("weapon"),
      skill: dieCode(row, "weaponskill", "weaponskillpip", 1),
      damage: dieCode(row, "damagedice", "damagepip", 1),
      loaded: row.get("ammo") ?? "30",
      ...(["shortrange", "medrange", "longrange"].every((name) => row.has(name)) &&
        { short_range: row.get("shortrange"), medium_range: row.get("medrange"), long_range: row.get("longrange") }),
    }));
    const notes = armours.length > 1 ? [`The sheet lists ${armours.length} armours and not which is worn, so none was taken. Set it under “Edit everything”.`] : [];
    return { fields, weapons, notes };
  },
};

/** @param {Attributes} sheet */
export const knownLayout = (sheet) => [CTHULHU, STAR_WARS].find((layout) => layout.fits(sheet));

/** @type {(ruleset: string, picked: Picked) => Layout} */
export function pickedLayout(ruleset, { section, weapon, fields }) {
  const named = (/** @type {Attributes} */ sheet) => sheet.rows(section).filter((row) => row.has(weapon.name));
  return {
    label: "the fields that you picked",
    ruleset,
    fits: (sheet) => named(sheet).length > 0,
    read(sheet) {
      /** @type {(names: Record<string, string>, from: Pick<Row, "get">) => Texts} */
      const texts = (names, from) => Object.fromEntries(Object.entries(names).map(([field, name]) => [field, sheet.resolve(from.get(name))]));
      return { fields: texts(fields, sheet), weapons: named(sheet).map((row) => texts(weapon, row)) };
    },
  };
}
