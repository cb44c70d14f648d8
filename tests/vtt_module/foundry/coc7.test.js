// Call of Cthulhu's guns and sheets, as people really keep them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cocGun, cocSkill, investigator } from "./support/actors.js";
import { openWorld, stored, token } from "./support/foundry.js";
import { fromMap } from "../../../vtt_module/foundry/map.js";
import { coc7 } from "../../../vtt_module/foundry/sheets/coc7.js";

const open = (items, version = "8.15", options = {}) => openWorld("CoC7", version, { nell: investigator("Nell", items), foe: investigator("Foe") }, options);
const nell = () => fromUuidSync("Actor.nell");
const withId = (skill, id) => ({ ...skill, flags: { CoC7: { cocidFlag: { id: `i.skill.${id}` } } } });
const rows = (...pairs) => Object.fromEntries(pairs.map(([value, damage], place) => [["normal", "long", "extreme"][place], { value, damage }]));
const shotgun = (...pairs) => cocGun("Shotgun", { range: rows(...pairs), properties: { auto: false, shotgun: true } });

/** What the map says of a shot at foes who stand this many yards away. */
function measure({ place }, weapon, yards, given = {}) {
  for (const far of yards) place(token(`at${far}`), "foe", { x: far * 30, rotation: 0 });
  return fromMap({ fields: { options: [] } }, fromUuidSync(token("nell")), { id: weapon }, yards.map((far) => fromUuidSync(token(`at${far}`))), given);
}

test("version 7's text is read", async () => {
  const odd = { ammo: "25", bullets: "20/30/50", malfunction: "96+", usesPerRound: { normal: "1(3)" }, skill: { alternativ: { id: "smg" } } };
  const { weapon } = open({ smg: cocSkill("Submachine gun", 25), tommy: cocGun("Thompson", odd) }, "7.24");
  const { loaded, capacity, malfunction, skill, shots_per_round: shots } = await weapon("nell", "tommy");
  assert.deepEqual([loaded, capacity, malfunction, skill, shots], [25, 30, 96, 60, 3]);
  assert.equal((await weapon("nell", "tommy", { mode: "burst" })).skill, 25);
});

test("a machine gun is known by its skill in any language, until its owner says otherwise", async () => {
  const stock = (notes) => ({
    ...cocGun("Spritze", { ammo: 0, properties: { auto: false }, skill: { main: { id: "mp", name: "Maschinenpistole" } } }),
    flags: notes ? { enfilade: { notes: stored(notes) } } : {},
  });
  const pistol = cocGun("Pistol", { properties: { auto: false } });
  const { weapon } = open({ mp: withId(cocSkill("Maschinenpistole", 40), "firearms-submachine-gun"), fresh: stock(), released: stock({ asked: true }), pistol });
  const kinds = () => Promise.all(["fresh", "released", "pistol"].map(async (id) => (await weapon("nell", id)).automatic));
  assert.deepEqual(await kinds(), ["full", "full", "none"]);

  const fresh = nell().items.get("fresh");
  assert.deepEqual(coc7.gaps.question(fresh, { action: "attack" }), { loaded: 50 });
  await fresh.update(coc7.gaps.answered(fresh, { automatic: "none", capacity: 50, loaded: 50, reserve: null, impales: true }));
  assert.deepEqual(await kinds(), ["none", "full", "none"]);
});

test("a shotgun has the ranges that it lists, and no more", async () => {
  const world = open({
    long: shotgun([10, "4D6"], [20, "2D6"], [50, "1"]),
    sawn: shotgun([5, "4D6"], [10, "1D6"]),
    inline: shotgun(["5/10", "4D6/1D6"]),
    stub: shotgun([5, "4D6"]),
  });
  const damages = await Promise.all(["long", "sawn", "inline", "stub"].map(async (id) => (await world.weapon("nell", id)).damage));
  assert.deepEqual(damages, ["4D6/2D6/(1)", "4D6/1D6", "4D6/1D6", "4D6"]);
  assert.deepEqual([10, 20, 50].map((far) => measure(world, "long", [far]).options.range), ["base", "long", "very_long"]);
  for (const [id, reach] of Object.entries({ long: 50, sawn: 10, inline: 10, stub: 5 })) {
    assert.equal(measure(world, id, [reach]).warning, undefined);
    assert.match(measure(world, id, [reach + 1]).warning, /past the longest range/);
  }
  await assert.rejects(world.weapon("nell", "stub", { range: "long" }), /no damage listed for that range/);
});

test("the range band is measured to the farthest target", () => {
  const world = open({ tommy: cocGun("Thompson", { range: { normal: { value: "15ft" } } }) });
  assert.deepEqual([[3], [5], [8], [18, 8]].map((yards) => measure(world, "tommy", yards).options.range), ["point_blank", "base", "long", "very_long"]);
});

test("a bow adds its damage bonus, and what has nothing to load is left to the system", async () => {
  const drawn = { range: rows([30, "1D6"]), properties: { auto: false, ahdb: true } };
  const { tabletop } = open({
    bow: cocGun("Bow", { ...drawn, bullets: 1 }),
    rock: cocGun("Rock", { ...drawn, bullets: null }),
    axe: cocGun("Axe", { properties: { thrown: true } }),
  });
  await nell().update({ "system.characteristics.str.value": 90 });
  const { fields, weapons: [bow] } = await tabletop.read(token("nell"), { role: "shooter", shot: { weapon: "bow", options: {} } });
  assert.deepEqual([fields.db, fields.luck, bow.damage, bow.impales], ["1D4", 55, "1D6+half DB", false]);
  assert.deepEqual(coc7.summary(nell()).weapons.map(({ id }) => id), ["tommy", "bow"]);
});

test("a blast lands on the first target, and the map shares it among the rest", async () => {
  const world = open({ bomb: cocGun("Bomb", { blastRadius: 3, range: rows(["@STR/5", "4D10"]), properties: { auto: false, thrown: true, blst: true, burn: true } }) });
  const { blast_radius: radius, damage } = await world.weapon("nell", "bomb");
  assert.deepEqual([radius, damage], [3, "4D10 (burn)"]);
  const options = { range: "base", situation: [], half_blast: [token("at16")], quarter_blast: [token("at19")] };
  assert.deepEqual(measure(world, "bomb", [10, 13, 16, 19]), { options, warning: undefined });
  assert.match(measure(world, "bomb", [10, 20]).warning, /Foe is outside the blast/);
});

test("the dice of a weapon and its skill count, and so does the target's Build unless a talent says not", async () => {
  const talent = { name: "Keen", type: "talent", system: { adjustments: [{ type: "disableCombatPool", config: { disable: "sizeSmall" } }] } };
  for (const [items, small] of [[{}, ["small"]], [{ talent }, []]]) {
    const guns = { ...cocSkill("Firearms", 60), system: { adjustments: { base: 60 }, bonusDice: -2 } };
    const world = open({ guns, tommy: cocGun("Thompson", { bonusDice: 1 }), ...items });
    assert.equal((await world.weapon("nell", "tommy")).bonus_dice, -1);
    for (const [build, situation] of [[-2, small], [-1, []], [3, []], [4, ["large"]]]) {
      await fromUuidSync("Actor.foe").update({ "system.attribs.build": { auto: false, value: build } });
      assert.deepEqual(measure(world, "tommy", [10], { range: "base" }).options, { situation });
    }
  }
});

test("a target has the sheet's CON and Dodge, and the system's rules for death and Pulp", async () => {
  for (const dodge of [cocSkill("Ausweichen", 35), withId(cocSkill("Hop", 35), "dodge")]) {
    const { target } = open({ dodge }, "8.15", { lang: "de" });
    await game.settings.set("CoC7", "pulpRuleIgnoreMajorWounds", true);
    const fields = { hp: 12, max_hp: 12, lethal: 12, pulp: true, armour: 0, con: 60, dodge: 35, luck: 55, conditions: [] };
    assert.deepEqual((await target("nell")).fields, fields);
  }
});

test("armour goes to the rules as it was written, with what active effects add", async () => {
  const { target } = open();
  for (const [value, notes, read] of [
    ["3 p.", false, 3],
    ["1D4 slime; bullets do 1 point", false, "1D4 slime; bullets do 1 point"],
    ["2-point hide", true, "2-point hide"],
    ["Immune to\nbullets", true, "0, Immune to bullets"],
    [`2 ${"very ".repeat(30)}thick`, false, `2 ${"very ".repeat(19)}ve…`],
  ]) {
    await nell().update({ "system.attribs.armor": { value, notes } });
    assert.equal((await target("nell")).fields.armour, read);
  }
  await nell().update({ "system.attribs.armor.value": "1D4" });
  await nell().createEmbeddedDocuments("ActiveEffect", [{ name: "Vest", changes: [{ key: "system.attribs.armor.value", mode: 2, value: "+2" }] }]);
  assert.equal((await target("nell")).fields.armour, "1D4+2");
});

for (const [changes, named] of [
  [{ range: rows([20, ""]) }, "The damage of Nell’s Thompson is “”"],
  [{ ammo: "lots" }, "The ammunition of Nell’s Thompson is “lots”"],
  [{ bullets: "belt" }, "The magazine size of Nell’s Thompson is “belt”"],
  [{ malfunction: "often" }, "The malfunction number of Nell’s Thompson is “often”"],
  [{ usesPerRound: { max: "many" } }, "The number of uses per round of Nell’s Thompson is “many”"],
  [{ properties: { blst: true } }, "The blast radius of Nell’s Thompson is “”"],
  [{ skill: { main: { id: "gone", name: "Gone" } } }, "The Thompson is not linked to any skill that Nell has"],
]) {
  test(`an unreadable field is named with its item: ${named}`, async () => {
    const { weapon, target } = open({ tommy: cocGun("Thompson", changes) }, "7.24");
    await assert.rejects(weapon("nell", "tommy"), ({ message }) => message.includes(named));
    assert.equal((await target("nell")).fields.hp, 12);
  });
}

test("an unreadable range is named with its item", () => {
  const world = open({ tommy: cocGun("Thompson", { range: { normal: { value: "far" } } }) });
  assert.throws(() => measure(world, "tommy", [10]), /The range of Nell’s Thompson is “far”/);
});

for (const modules of [[], ["lib-wrapper"]]) {
  test(`version 7's sheets and macros fire the house rule, with the modules [${modules}]`, async () => {
    const fired = await open({ knife: cocGun("Knife", { properties: { rngd: false } }) }, "7.24", { modules }).wrap();
    const click = (itemId, keys) => nell().sheet._onWeaponRoll({ currentTarget: { closest: () => ({ dataset: { itemId } }) }, ...keys });
    await Promise.all([click("tommy"), nell().weaponCheck({ name: "Thompson" }), nell().weaponCheck({ uuid: "Actor.nell.Item.tommy" })]);
    assert.deepEqual([fired, game.messages.size], [Array(3).fill("nell tommy"), 0]);
    await Promise.all([click("knife"), nell().weaponCheck({ name: "Knife" }), click("tommy", { ctrlKey: true })]);
    assert.deepEqual([fired.length, game.messages.size], [3, 3]);
  });
}
