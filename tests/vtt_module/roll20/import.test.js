import assert from "node:assert/strict";
import { test } from "node:test";

import { newProfile } from "../../../vtt_module/core/profile.js";
import { Attributes } from "../../../vtt_module/roll20/import/attributes.js";
import { draftFrom } from "../../../vtt_module/roll20/import/draft.js";
import { knownLayout } from "../../../vtt_module/roll20/import/layouts.js";
import { describeRulesets } from "../support/python.js";

const RULESETS = describeRulesets();

const sheetOf = (values) => new Attributes(Object.entries(values).map(([name, current]) => ({ name, current: String(current), max: "" })));
const row = (section, id, fields) => Object.fromEntries(Object.entries(fields).map(([name, value]) => [`repeating_${section}_${id}_${name}`, value]));

function imported(values, standing) {
  const sheet = sheetOf(values);
  const { ruleset, read } = knownLayout(sheet);
  const draft = draftFrom(read(sheet), RULESETS[ruleset], { ...newProfile(ruleset), ...standing });
  return { ...draft, guns: draft.weapons.map(({ weapon }) => ({ ...weapon, id: undefined })).map((gun) => JSON.parse(JSON.stringify(gun))) };
}

const WEBLEY = { weapon2_name: "Webley", weapon2_skill: "@{firearms_handgun}", weapon2_damage: "1D10 + 2", weapon2_ammo: "6", weapon2_malf: "00", weapon2_attacks: "1 (3)" };

test("an investigator's fields that were never changed have the sheet's defaults", () => {
  const { profile, guns, weapons } = imported({ HP: 9, siz: 70, luck: 45, ...WEBLEY });
  assert.deepEqual(profile.fields, { hp: 9, max_hp: 12, con: 50, luck: 45 });
  assert.deepEqual(guns, [{ name: "Webley", skill: 20, damage: "1D10 + 2", loaded: 6, capacity: 6, malfunction: 100, shots_per_round: 3 }]);
  assert.deepEqual(weapons[0].lacking, ["capacity", "reserve", "automatic"]);
});

test("a skill in a repeating row is found by its place, in any letter case and after the rows are moved", () => {
  const skills = { ...row("skills", "-Ma", { skill: 30 }), ...row("skills", "-MB", { skill: 70 }) };
  const gun = { ...row("weapons", "-Mx", { weaponname: "Lewis" }), ...row("Weapons", "-mx", { WeaponSkill: "@{repeating_skills_$0_skill}" }), san: 50 };
  assert.equal(imported({ ...skills, ...gun }).guns[0].skill, 70);
  assert.equal(imported({ ...skills, ...gun, _reporder_repeating_skills: "-Ma,-MB" }).guns[0].skill, 30);
});

test("text that is not one value is quoted and asked for, and a knife starts unticked", () => {
  const odd = { weapon2_damage: "4D6/2D6/1D6", weapon2_ammo: "20/30/50", weapon2_skill: "@{otherskill2}", weapon2_malf: "-" };
  const { weapons, guns, notes } = imported({ luck: "lots", ...WEBLEY, ...odd, weapon3_name: "Knife", weapon3_damage: "1d4" });
  assert.deepEqual(guns[0], { name: "Webley", shots_per_round: 3 });
  assert.deepEqual(weapons[0].lacking, ["loaded", "capacity", "reserve", "skill", "damage", "automatic"]);
  assert.deepEqual(notes.map((note) => note.match(/“(.*)”/)[1]), ["lots", "20/30/50", "@{otherskill2}", "4D6/2D6/1D6"]);
  assert.deepEqual(weapons.map(({ wanted }) => wanted), [true, false]);
});

test("importing again keeps what play has counted, what was typed in, and the token's other weapons", () => {
  const weapons = [{ id: "w", name: "Webley", skill: 20, loaded: 2, capacity: 8, reserve: 12 }, { id: "x", name: "Dynamite" }];
  const draft = imported({ hp: 12, firearms_handgun: 55, ...WEBLEY }, { fields: { hp: 4, armour: "1" }, weapons });
  const { id, skill, loaded, capacity, reserve } = draft.weapons[0].weapon;
  assert.deepEqual([id, skill, loaded, capacity, reserve], ["w", 55, 2, 8, 12]);
  assert.deepEqual([draft.profile.fields.hp, draft.profile.fields.armour, draft.guns[1].name], [4, "1", "Dynamite"]);
});

const SMUGGLER = {
  strengthpip: 1,
  knowledge: 2,
  ...row("dexskills", "-Ma", { dexskillname: "Dodge", dexskilldice: 5, dexskillpip: 2 }),
  ...row("weapons", "-Mb", { weapon: "Carbine", weaponskill: 6, damagedice: 5, damagepip: 1 }),
  ...row("armors", "-Mc", { armorname: "Vest", armorEnDice: 0, armorEnPip: 1 }),
};

test("a D6 character has die codes, skills by name, and the sheet's 30 shots", () => {
  const { profile, guns } = imported(SMUGGLER);
  const armour = { physical: "1D", energy: "0D+1" };
  assert.deepEqual(profile.fields, { strength: "3D+1", dodge: "5D+2", willpower: "2D", character_points: 0, force_points: 1, armour });
  assert.deepEqual(guns, [{ name: "Carbine", skill: "6D", damage: "5D+1", loaded: 30, capacity: 30 }]);
});

test("of two armours, neither is taken to be worn", () => {
  const { profile, notes } = imported({ ...SMUGGLER, ...row("armors", "-Md", { armorname: "Suit" }) });
  assert.equal(profile.fields.armour, undefined);
  assert.match(notes[0], /2 armours/);
});

test("another game's sheet is not mistaken for one that we know", () => {
  for (const values of [{}, { hp: 9, ...row("weapons", "-Ma", { weaponname: "Longsword", weapondamage: "1d8" }) }, { san: 50, ...row("arms", "-Ma", { name: "Colt" }) }]) {
    assert.equal(knownLayout(sheetOf(values)), undefined);
  }
});
