// OpenD6's sheets, read and written.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { fromMap } from "../../../vtt_module/foundry/map.js";
import { od6s } from "../../../vtt_module/foundry/sheets/od6s.js";
import { describeRulesets } from "../support/python.js";
import { hitPoints, mark, openWorld, rounds, server, stored, token, unmark } from "./support/foundry.js";
import { gun, mountedGun, person, skill, vehicle } from "./support/od6s.js";

const SYSTEM = "nonex-ist-od6s";
const { d6 } = describeRulesets();
const actor = (id = "tam") => fromUuidSync(`Actor.${id}`);
const icons = (id) => [...actor(id).statuses].sort();
const noted = (item, notes) => ({ ...item, flags: { enfilade: { notes: stored(notes) } } });
const pick = (values, ...names) => names.map((name) => values[name]);

async function open(actors, settings = {}, options = {}) {
  const world = openWorld(options.system ?? SYSTEM, "3.0.0", actors, { rulesets: [d6], ...options });
  for (const [key, value] of Object.entries(settings)) await game.settings.set(game.system.id, key, value);
  return {
    ...world,
    fields: async (id = "tam") => (await world.target(id)).fields,
    /** Waits for the system's own answers too. */
    async change(effects, id = "tam") {
      assert.deepEqual((await world.write(token(id), effects)).effects, []);
      await setImmediate();
    },
  };
}

const armed = (system, own = {}, items = {}) => ({ tam: person("Tam", own, { blaster: skill("Blaster", "agi", 6), gun: gun("Zapper", system), ...items }) });
const readGun = async (actors, settings, options) => (await open(actors, settings)).weapon("tam", "gun", options);

test("a person is read in pips, with the system's modifiers", async () => {
  const armour = (er, pr, value, damaged = 0) => ({ name: "Plate", type: "armor", system: { er, pr, damaged, equipped: { value } } });
  const items = { dodge: skill("dodge", "agi", 4, "1"), command: skill("Command", "per", 4), plate: armour(3, 6, true, 1), spare: armour(9, 0, false) };
  const own = { dodge: { score: 25 }, pr: { mod: 2 }, characterpoints: { value: 5 }, fatepoints: { value: 1 }, customeffects: { skills: { Command: 1 } } };
  const effects = { nimble: { name: "Nimble", changes: [{ key: "system.dodge.mod", mode: 2, value: "3" }] } };
  const { fields } = await open({ tam: { ...person("Tam", own, items), effects } });
  assert.deepEqual(await fields(), {
    dodge: "4D+2",
    willpower: "2D",
    command: "3D+2",
    strength: "2D",
    armour: { energy: "0D+2", physical: "2D+1" },
    scale: "character",
    character_points: 5,
    force_points: 1,
    conditions: [],
  });
});

for (const [name, actors, expected, settings, options] of [
  ["a plain gun", armed({}), { skill: "4D", damage: "4D", damage_type: "energy", loaded: 30, capacity: 30, scale: "character" }],
  ["its own modifiers", armed({ mods: { attack: 3, damage: 2, difficulty: 1 } }), { skill: "4D+2", damage: "4D+2" }],
  ["its owner's modifiers", armed({}, { ranged: { mod: 2 }, roll_mod: -3, customeffects: { skills: { Blaster: 6 } } }), { skill: "5D+2" }],
  ["a specialisation", armed({ stats: { specialization: "Zappers" } }, {}, { zap: { ...skill("Zappers", "agi", 9), type: "specialization" } }), { skill: "5D" }],
  ["no skill", armed({ stats: { skill: "Bows" } }), { skill: "2D" }],
  ["a renamed attribute", armed({ stats: { attribute: "DEX" } }), { skill: "4D" }, { customize_agility_name_short: "Dex" }],
  ["flat skills", armed({}), { skill: "2D+6" }, { flat_skills: true }],
  ["four pips to a die", armed({}), { skill: "3D", damage: "3D" }, { pip_per_dice: 4 }],
  ["a damaged gun", armed({ damaged: 1 }), { damage: "3D" }],
  ["a stun pistol", armed({ damage: { score: 0, type: "" }, stun: { stun_only: true, score: 10 } }), { damage: "3D+1", stun_only: true, damage_type: "energy" }],
  ["a stun setting", armed({ stun: { score: 7, type: "p" } }), { damage: "4D", stun_damage: "2D+1", damage_type: "physical" }, {}, { stun: true }],
  ["a bow", armed({ subtype: "Missile", damage: { score: 7, type: "p", muscle: true } }, { strengthdamage: { mod: 1 } }), { damage: "3D+2" }],
  ["ranges", armed({ range: { short: "3-10", medium: "0", long: "080" } }), { short_range: 10, medium_range: undefined, long_range: 80 }],
  ["rolled ranges", armed({ range: { short: "STR", medium: "STR+1", long: "STR+2" } }), { long_range: undefined }],
  ["a scale of its own", armed({ scale: { score: 6 } }, { scale: { score: 12 } }), { scale: "speeder" }],
  ["its owner's scale", armed({}, { scale: { score: 12 } }), { scale: "walker" }],
]) {
  test(`a gun is read: ${name}`, async () => {
    assert.deepEqual(pick(await readGun(actors, settings, options), ...Object.keys(expected)), Object.values(expected));
  });
}

for (const [system, words] of [
  [{ damage: { score: 0 } }, /damage of Tam’s Zapper is “0D”/],
  [{ damage: { type: "" } }, /damage type of Tam’s Zapper/],
  [{ mods: { attack: "1D" } }, /score “mods.attack” of Tam’s Zapper is “1D”/],
  [{ stats: { attribute: "LUCK" } }, /attribute of Tam’s Zapper is “LUCK”/],
  [{ range: { long: "far" } }, /range of Tam’s Zapper is “far”/],
  [{ subtype: "Odd" }, /type of Tam’s Zapper is “Odd”/],
  [{ ammo: "lots" }, /ammunition of Tam’s Zapper is “lots”/],
  [{ scale: { score: 180 } }, /scale of Tam’s Zapper is “180”/],
  [{ damaged: 3 }, /Zapper is too badly damaged/],
]) {
  test(`a gun is refused, and its owner can still be shot at: ${words.source}`, async () => {
    const { weapon, fields } = await open(armed(system));
    await assert.rejects(weapon("tam", "gun"), words);
    assert.equal((await fields()).dodge, "2D");
  });
}

for (const [lang, ranged, melee, dodge] of [
  ["en", "Distancia", "Cuerpo a cuerpo", "Esquivar"],
  ["en", "Arme à distance", "Mêlée", "Esquive"],
  ["es", "Дальний", "Ближний", "Уворот"],
  ["fr", "OD6S.RANGED", "OD6S.MELEE", "Dodge"],
  ["eo", "Pafa", "Proksima", "Eviti"],
]) {
  test(`${ranged} is a gun, ${melee} is not, and ${dodge} is Dodge`, async () => {
    const { weapon, fields } = await open(armed({ subtype: ranged }, {}, { knife: gun("Knife", { subtype: melee }), dodge: skill(dodge, "agi", 3) }), {}, { lang });
    assert.deepEqual([(await weapon("tam", "gun")).damage, await weapon("tam", "knife"), (await fields()).dodge], ["4D", undefined, "3D"]);
  });
}

test("a click on a gun fires it, and a knife, a launcher, a skill and a parry are the system's", async () => {
  const others = { knife: gun("Knife", { subtype: "Melee" }), launcher: gun("Lobber", { subtype: "Missile", damage: { score: 0 } }) };
  const fired = await (await open(armed({}, {}, others))).wrap();
  for (const item of actor().items) await item.roll();
  await actor().items.get("gun").roll(true);
  assert.deepEqual(fired, ["tam gun"]);
  assert.deepEqual(game.messages.map(({ content }) => content.replace("OpenD6 ", "")), ["rolls Blaster", "rolls Knife", "rolls Lobber", "parries with Zapper"]);
});

test("the map gives the distance for a gun with ranges, in place of the last shot's range", async () => {
  const { place, weapon } = await open(armed({ range: { long: "120" } }, {}, { plain: gun("Plain") }));
  place(token("far"), "tam", { x: 600, rotation: 0 });
  const measured = async (id) => fromMap(d6, fromUuidSync(token("tam")), await weapon("tam", id), [fromUuidSync(token("far"))], {}).options;
  assert.deepEqual([await measured("gun"), await measured("plain")], [{ distance: 20, range: null }, {}]);
});

test("firing leaves `ammo` alone, and an edit to it changes the capacity", async () => {
  const { weapon, change } = await open(armed({}));
  const item = actor().items.get("gun");
  assert.deepEqual(od6s.gaps.question(item, { action: "attack" }), { automatic: false });
  await item.update(od6s.gaps.answered(item, { automatic: true, capacity: 30, loaded: 30, reserve: null }));
  await change([rounds("gun", -30)]);
  assert.deepEqual([item.system.ammo, od6s.gaps.question(item, { action: "attack" })], [30, null]);
  await item.update({ "system.ammo": 45 });
  assert.deepEqual(pick(await weapon("tam", "gun"), "loaded", "capacity"), [0, 45]);
});

for (const left of [0, 17, 60]) {
  test(`a gun that the first release counted down to ${left} keeps its count and its capacity`, async () => {
    const { weapon, change } = await open(armed({}, {}, { gun: noted(gun("Zapper", { ammo: left }), { automatic: true, capacity: 60, reserve: 9, jammed: false }) }));
    const magazine = async () => pick(await weapon("tam", "gun"), "loaded", "capacity", "reserve", "automatic");
    assert.deepEqual([await magazine(), od6s.gaps.question(actor().items.get("gun"), {})], [[left, 60, 9, true], null]);
    await change([rounds("gun", left ? -3 : 3)]);
    assert.deepEqual([await magazine(), actor().items.get("gun").system.ammo], [[left ? left - 3 : 3, 60, 9, true], left]);
  });
}

test("points are spent from the sheet, once", async () => {
  const { write } = await open({ tam: person("Tam", { characterpoints: { value: 5 }, fatepoints: { value: 1 } }) });
  const spent = [hitPoints(-2, { path: ["character_points"] }), hitPoints(-1, { path: ["force_points"] })];
  for (const again of [false, true]) await write(token("tam"), spent, { again });
  assert.deepEqual([actor().system.characterpoints.value, actor().system.fatepoints.value], [3, 0]);
});

const LEVELS = ["wounded", "wounded_twice", "incapacitated", "mortally_wounded", "killed"];
const step = (from, to) => [...(from ? [unmark(from)] : []), ...(to ? [mark(to)] : [])];

for (const [name, tam, settings, rows] of [
  ["a character", person("Tam"), {}, [2, 3, 4, 5, 6]],
  ["an NPC", person("Tam", {}, {}, "npc"), {}, [1, 2, 3, 4, 5]],
  ["the gentlest table, from its Stunned row", person("Tam", { wounds: { value: 1 } }), { deadliness: 1 }, [2, 5, 6, 7, 8]],
  ["the deadliest table", person("Tam"), { deadliness: 5 }, [1, 2, 3, 3, 4]],
  ["a vehicle", vehicle("Tam", { damage: { value: "OD6S.DAMAGE_NONE" } }), { bodypoints: 2 }, ["LIGHT", "LIGHT", "HEAVY", "SEVERE", "DESTROYED"].map((row) => `NONEX_IST_OD6S.DAMAGE_${row}`)],
]) {
  test(`each wound level is written, read back and undone: ${name}`, async () => {
    const { fields, change } = await open({ tam }, settings);
    const before = actor().toObject().system;
    for (const [place, level] of LEVELS.entries()) {
      await change(step(LEVELS[place - 1], level));
      const { wounds, damage } = actor().system;
      assert.deepEqual([(wounds ?? damage).value, (await fields()).conditions], [rows[place], place < 2 ? [level] : [level, "down"]]);
    }
    for (const [place, level] of [...LEVELS.entries()].reverse()) await change(step(level, LEVELS[place - 1]));
    assert.deepEqual([actor().toObject().system, icons().filter((id) => id !== "stunned"), (await fields()).conditions], [before, [], []]);
  });
}

test("a level set by hand is the truth, and one that the table lacks is named", async () => {
  const { fields, change } = await open({ tam: person("Tam") });
  await change([mark("killed"), mark("down")]);
  await actor().update({ "system.wounds.value": 3 });
  assert.deepEqual((await fields()).conditions, ["wounded_twice"]);
  await assert.rejects((await open({ tam: person("Tam", { wounds: { value: 8 } }) })).fields(), /wound level of Tam is “8”/);
});

test("Stunned and Knocked out are the system's own, and an undone wound wakes nobody who was out before", async () => {
  const { fields, change } = await open({ tam: person("Tam") });
  await change([mark("stunned"), mark("pinned")]);
  assert.deepEqual([actor().system.stuns.current, icons(), (await fields()).conditions], [1, ["enfilade-pinned", "stunned"], ["stunned", "pinned"]]);
  await change([unmark("stunned"), unmark("pinned"), mark("knocked_out"), mark("down")]);
  assert.deepEqual([actor().system.stuns.current, icons()], [0, ["unconscious"]]);
  await change([mark("incapacitated")]);
  assert.deepEqual((await fields()).conditions, ["incapacitated", "knocked_out", "down"]);
  await change([unmark("incapacitated")]);
  assert.deepEqual(icons(), ["unconscious"]);
  await change([unmark("knocked_out"), unmark("down")]);
  assert.deepEqual([icons(), (await fields()).conditions], [[], []]);
});

test("a host that dies while it undoes a wound leaves the next to finish", async () => {
  for (const changes of [0, 1, 2]) {
    const { write, change } = await open({ tam: person("Tam") });
    await change([mark("incapacitated"), mark("down")]);
    const undo = [unmark("incapacitated"), unmark("down")];
    server.changesLeft = changes;
    await assert.rejects(write(token("tam"), undo), /server is lost/);
    server.changesLeft = Infinity;
    await write(token("tam"), undo, { again: true });
    assert.deepEqual([actor().system.wounds.value, icons()], [0, []]);
  }
});

test("the wound level follows body points, and comes back with them", async () => {
  const { fields, change } = await open({ tam: person("Tam", { wounds: { body_points: { current: 40, max: 40 } } }) }, { bodypoints: 1 }, { system: "od6s" });
  const before = actor().toObject().system;
  await change([hitPoints(-20)]);
  assert.deepEqual([actor().toObject().system.wounds.value, ...pick(await fields(), "hp", "strength", "conditions")], [2, 20, undefined, ["wounded"]]);
  await change([hitPoints(-14)]);
  assert.deepEqual([icons(), (await fields()).conditions], [["incapacitated", "unconscious"], ["incapacitated", "down"]]);
  await change([hitPoints(34)]);
  assert.deepEqual([actor().toObject().system, icons()], [before, []]);
});

test("with body points alone there is no level, and 0 of 0 is not dead", async () => {
  const tam = person("Tam", { wounds: { body_points: { current: 9, max: 40 } } });
  const { change } = await open({ tam }, { bodypoints: 2 });
  await change([hitPoints(-9), mark("down")]);
  assert.deepEqual([actor().toObject().system.wounds.value, icons()], [0, ["enfilade-down"]]);
  const { fields } = await open({ tam: person("Tam") }, { bodypoints: 1 });
  assert.deepEqual(pick(await fields(), "hp", "strength", "conditions"), [undefined, undefined, []]);
});

test("a vehicle has its own defences, its pilot's Dodge, and guns only with a pilot built in", async () => {
  const hull = { toughness: { score: 13 }, armor: { score: 3 }, maneuverability: { score: 4 }, skill: { value: "Driving" } };
  const mount = { skill: { value: "Gunnery" }, fire_control: { score: 3 }, ammo: { value: 8 }, damage: { score: 15, type: "e" } };
  const items = { gunnery: skill("Gunnery", "mec", 3), cannon: mountedGun("Cannon", { ...mount, range: { long: 25 } }) };
  const { fields, weapon } = await open({
    tam: person("Tam", {}, { driving: skill("Driving", "mec", 3) }),
    van: vehicle("Van", { ...hull, crewmembers: [{ uuid: "Actor.tam" }] }, items),
    dart: vehicle("Dart", { ...hull, scale: { score: 18 }, attributes: { mec: { base: 9 } }, embedded_pilot: { value: true } }, items, "starship"),
  });
  assert.deepEqual(pick(await fields("van"), "strength", "armour", "dodge", "scale"), ["4D+1", { energy: "1D", physical: "1D" }, "4D+1", "speeder"]);
  assert.equal(await weapon("van", "cannon"), undefined);
  assert.deepEqual(pick(await weapon("dart", "cannon"), "skill", "damage", "capacity", "scale", "long_range"), ["5D", "5D", 8, "starfighter", undefined]);
});

test("what the first release noted about a person still counts", async () => {
  const { fields } = await open({ tam: noted(person("Tam"), { dodge: "6D", willpower: null, scale: "walker", rapid_shot: true, leadership: "1D" }) });
  assert.deepEqual(pick(await fields(), "dodge", "willpower", "scale", "rapid_shot", "leadership"), ["6D", "2D", "walker", true, "1D"]);
});
