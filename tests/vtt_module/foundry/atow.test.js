import assert from "node:assert/strict";
import { test } from "node:test";
import { fromMap } from "../../../vtt_module/foundry/map.js";
import { writeSetting } from "../../../vtt_module/foundry/stored.js";
import { battletech, classes, fitted, mech, recordSheet, sitDown } from "./support/atow.js";

const { mark, stored, token, unmark } = await import("./support/foundry.js");
const { linesFor } = await import("../../../vtt_module/foundry/ui/badge.js");

const system = (id) => game.actors.get(id).system;
const edit = (id, changes) => game.actors.get(id).update(changes, { atowLocDestroy: true });
const add = (value, ...path) => ({ path, op: "add", value });
const hit = (slot, op = "mark") => ({ path: ["criticals"], op, value: slot });
const duel = (more) => sitDown({ own: mech("Tinker"), foe: mech("Drudge", more) });
/** A hit on the right torso, at short range. */
const IN_THE_SIDE = { attack: [5, 5], location: [3, 3] };

async function click(id, key) {
  const { cls } = CONFIG.Actor.sheetClasses.mech["atow-battletech.AToWMechSheetV2"];
  const row = { dataset: { weaponFireKey: key }, textContent: key ?? "Punch", closest: () => row };
  const event = { currentTarget: row, preventDefault() {} };
  const clicked = new cls(game.actors.get(id))._onWeaponAttack(event);
  event.currentTarget = null;
  await clicked;
}

/** What the system has done by itself. Under Node no message can be posted, so they are listed. */
function watchSystem(t) {
  const done = [];
  t.mock.method(classes.ChatMessage, "create", async ({ content }) => done.push(content.replace("The system: ", "")));
  return done;
}

test("a record sheet is read whole, with the frame that it shows but does not store", async () => {
  const { target } = await duel({ mech: { engine: "250XL" }, crit: { lt: { slots: { 0: { label: "XL Engine" }, 1: { label: "XL Engine" }, ...fitted(3, ["Double Heat Sink (IS)", 3]).slots } } }, heat: { isDouble: true }, armor: { back: { dmg: 2 } } });
  const { fields, weapons } = await target("foe");
  assert.deepEqual(weapons, [{ id: "ac10-ra", name: "AC/10", gun: "ac10", location: "RA", jammed: false }]);
  assert.deepEqual(fields.slots.HD, ["life_support", "sensors", "cockpit", "empty", "sensors", "life_support"]);
  assert.deepEqual(fields.slots.LT.slice(0, 4), ["engine", "engine", "engine", "double_heat_sink:LT-1"]);
  assert.deepEqual([fields.tons, fields.walk, fields.heat_shed, fields.armour.CTR, fields.armour.LTR, fields.structure.CT], [50, 5, 22, 4, 4, 16]);
});

test("a skill that is added to the dice becomes the number needed, and a blank one is told of once", async () => {
  const { fields, notices } = await duel({ pilot: { gunnery: null } });
  assert.deepEqual([(await fields("own")).gunnery, (await fields("own")).piloting], [3, 5]);
  assert.deepEqual([(await fields("foe")).gunnery, (await fields("foe")).gunnery], [undefined, undefined]);
  assert.deepEqual(notices, ["Drudge: Its pilot’s Gunnery is blank, so it counts as 4 on the sheet."]);
});

test("what cannot be read is named", async () => {
  for (const [changes, said] of [
    [{ mech: { tonnage: "heavy" } }, /tonnage of Drudge is “heavy”/],
    [{ pilot: { gunnery: "ace" } }, /Gunnery or Piloting of Drudge is “ace”/],
    [{ armor: { head: { max: null } } }, /armour in one location of Drudge is “”/],
    [{ ammoBins: { "ac-10": { current: "lots" } } }, /ammunition bin of Drudge is “lots”/],
  ]) await assert.rejects((await duel(changes)).target("foe"), said);
});

test("a shot, its damage and a bin's explosion go on the system's sheet alone, and undo takes them off", async (t) => {
  const { fire, review, send } = await duel({ armor: { rt: { dmg: 5 } } });
  const [done, before] = [watchSystem(t), [recordSheet("own"), recordSheet("foe")]];
  const shot = await fire("own", "ac10-ra", "foe", { distance: 2 }, IN_THE_SIDE);
  assert.deepEqual([system("own").ammoBins["ac-10"].current, system("own").heat.value, system("own").heat.unvented], [19, 3, 3]);

  await review("apply", shot);
  assert.equal(system("foe").armor.rt.dmg, 15);
  const dice = { critical: [4, 4, 1, 1, 1, 1], slot: [1] };
  const blow = await send({ do: "perform", ruleset: "battletech", action: "damage", targets: [token("foe")], options: { amount: "1", location: "RT" }, dice });
  const { structure, crit, pilot, critHits } = system("foe");
  assert.deepEqual([structure.rt.dmg, structure.ra.dmg, structure.ct.dmg, critHits.engine], [12, 8, 16, 3]);
  assert.deepEqual([crit.rt.slots[0].destroyed, crit.ra.slots[4].destroyed, pilot.hitsTaken], [true, true, 2]);
  assert.deepEqual([...game.actors.get("foe").statuses], ["dead"]);
  assert.deepEqual(done, []);

  for (const card of [blow, shot]) await review("undo", card);
  before[0].system.ammoBins = { "ac-10": { current: 20 } };
  assert.deepEqual([recordSheet("own"), recordSheet("foe")], before);
});

test("one count is shared among its bins, and follows what is typed over it", async () => {
  const { fields, fire, write } = await duel();
  const rounds = async () => (await fields("own")).bins.map((bin) => bin.rounds);
  await write(token("own"), [add(-3, "bins", "RT-2", "rounds")]);
  assert.deepEqual([await rounds(), system("own").ammoBins["ac-10"].current], [[10, 7], 17]);
  for (const [current, shared] of [[12, [10, 2]], [4, [4, 0]], [19, [10, 9]], [99, [10, 10]], [1, [1, 0]]]) {
    await edit("own", { "system.ammoBins.ac-10.current": current });
    assert.deepEqual(await rounds(), shared);
  }
  await assert.rejects(fire("own", "ac10-ra", "foe", { distance: 2, mode: "double_tap" }), /needs 2 rounds in one bin; bin RT-1 has 1/);
});

test("each kind of ammunition is counted under the system's key", async () => {
  const keys = {
    "Ammo (Ultra AC/5) 20": "ac-5", "Ammo (LB 10-X AC Cluster) 10": "lbx-10-cluster", "Ammo (LB 10-X AC Slug) 10": "lbx-10", "Ammo (Streak SRM 2) 50": "srm-2",
    "Ammo (LRM 10 Artemis IV) 12": "lrm-10-artemis-iv", "Ammo (MML 5) 20 [SRM]": "mml-5-srm", "Ammo (ATM 6 HE) 10": "atm-6-he", "Ammo (Light Machine Gun) 100": "mg",
    "Ammo (Light Gauss) 16": "light-gauss", "Ammo (HAG 20) 6": "hag-20", "Ammo (AMS) 24": "ams", "Ammo (Plasma Rifle) 10": "plasma-rifle",
  };
  const { fields, write } = await duel({ crit: { rt: fitted(0, ...Object.keys(keys)) } });
  await write(token("foe"), (await fields("foe")).bins.map(({ id }) => add(-1, "bins", id, "rounds")));
  const left = Object.entries(keys).map(([label, key]) => [key, { current: label.match(/\) (\d+)/)[1] - 1 }]);
  assert.deepEqual(system("foe").ammoBins, Object.fromEntries(left));
});

test("slots that are stored as a list stay whole, and the dots follow the slots", async () => {
  const { fields, write } = await duel({ crit: { ct: { slots: ["Engine", "Engine", "Engine", "Gyro"].map((label) => ({ label })) } }, critHits: { sensor: 1 } });
  assert.deepEqual((await fields("foe")).criticals, ["HD-2"]);
  await write(token("foe"), [hit("CT-2"), hit("CT-4"), hit("HD-2", "unmark")]);
  assert.deepEqual(system("foe").crit.ct.slots.map(({ label, destroyed }) => destroyed && label), [undefined, "Engine", undefined, "Gyro"]);
  assert.deepEqual([system("foe").critHits, (await fields("foe")).criticals], [{ sensor: 0, engine: 1, gyro: 1 }, ["CT-2", "CT-4"]]);
});

test("a slot that was hit before its location went is still hit when that comes back", async () => {
  const { fields, write } = await duel();
  for (const effect of [hit("RA-2"), add(-8, "structure", "RA"), add(8, "structure", "RA")]) {
    await write(token("foe"), [effect]);
    assert.deepEqual((await fields("foe")).criticals, ["RA-2"]);
  }
});

test("conditions are the system's own, and a jam is one gun's", async () => {
  const { fields, target, write } = await duel();
  const [before, names] = [recordSheet("foe"), ["down", "prone", "shut_down", "unconscious"]];
  await write(token("foe"), [...names.map((name) => mark(name)), { weapon: "ac10-ra", path: ["jammed"], op: "set", value: true }]);
  assert.deepEqual([(await fields("foe")).conditions, system("foe").heat.shutdown, system("foe").pilot.consciousness], [names, true, "Unconscious"]);
  assert.deepEqual((await target("foe")).weapons.filter(({ jammed }) => jammed).map(({ id }) => id), ["ac10-ra"]);
  // As the system does to a 'Mech whose pilot is out.
  await write(token("foe"), [unmark("down")]);
  await game.actors.get("foe").toggleStatusEffect("defeated", { active: true });
  assert.deepEqual((await fields("foe")).conditions, names.slice(1));
  await write(token("foe"), names.slice(1).map(unmark));
  assert.deepEqual(recordSheet("foe"), before);
});

test("a pip of hardened armour takes two points", async () => {
  const { fields } = await duel({ mech: { armorType: "hardened" }, armor: { ct: { dmg: 3 } } });
  assert.equal((await fields("foe")).armour.CT, 37);
});

test("once the world is paired, heat is added and shed by the rules alone", async (t) => {
  const { fields, fire, send, wrap } = await duel();
  const done = watchSystem(t);
  await wrap();
  game.world = { id: "ours" };
  const settled = () => new Promise(setImmediate);
  const combat = await classes.Combat.create({ round: 1, turn: 1, combatants: [token("own"), token("foe")] });
  await edit("own", { "system.heat.value": 30, "system.critHits.engine": 1 });
  await combat.nextTurn().then(settled);
  assert.deepEqual([system("own").heat.value, done.splice(0)], [20, ["rolls for ammunition"]]);

  await writeSetting("table", { world: "ours", name: "table" });
  await combat.nextTurn().then(settled);
  await fromUuidSync(token("own")).update({ x: 50 }).then(settled);
  await combat.nextTurn().then(settled);
  assert.deepEqual([system("own").heat.value, done], [20, []]);

  await edit("own", { "system.heat.value": 9 });
  await fire("own", "ac10-ra", "foe", { distance: 2 }, IN_THE_SIDE);
  await game["atow-battletech"].api.addActorPendingHeat(game.actors.get("own"), 2);
  assert.deepEqual([system("own").heat.value, (await fields("own")).heat, (await fields("own")).heat_made], [14, 9, 5]);
  await send({ do: "end_turn", round: { combat: combat.uuid, number: combat.round, acting: [token("foe")] }, ends: "round", combatants: [token("own")] });
  assert.deepEqual([system("own").heat.value, system("own").heat.effects.movePenalty, (await fields("own")).heat_made], [8, 1, 0]);
});

test("a weapon's row fires the house rule, and what we do not know goes to the system by name", async (t) => {
  const { wrap, notices, target } = await sitDown({ own: mech("Oddity", { crit: { la: fitted(4, "Medium Laser (Prototype)", "Medium Laser (C)") } }) });
  const [fired, done] = [await wrap(), watchSystem(t)];
  for (const key of ["crit:ra:4:9", "crit:lt:0:1", "crit:la:4:5", "crit:la:5:6", undefined]) await click("own", key);
  assert.deepEqual([fired, done], [["own ac10-ra", "own medium_laser-lt"], ["rolls crit:la:4:5", "rolls crit:la:5:6", "rolls Punch"]]);
  assert.match(notices[0], /Oddity: Enfilade has no Medium Laser \(Prototype\)/);
  await target("own");
  assert.match(notices.at(-1), /left to the table to resolve: Medium Laser \(Prototype\) and Clan Medium Laser/);
});

test("a 'Mech with a profile still plays by it, from the sheet too", async (t) => {
  const profile = { version: 1, ruleset: "battletech", fields: { bins: [{ id: "b", gun: "ac10", rounds: 5 }] }, weapons: [{ id: "big", name: "Big gun", gun: "ac10" }] };
  const { fields, fire, wrap } = await sitDown({ own: { ...mech("Tinker"), flags: { enfilade: { profile: stored({ profile }) } } }, foe: mech("Drudge") });
  const [fired, done, before] = [await wrap(), watchSystem(t), recordSheet("own")];
  for (const key of ["crit:ra:4:9", "crit:lt:0:1"]) await click("own", key);
  assert.deepEqual([fired, done], [["own big"], ["rolls crit:lt:0:1"]]);
  await fire("own", "big", "foe", { distance: 2 }, IN_THE_SIDE);
  assert.deepEqual([(await fields("own")).bins[0].rounds, recordSheet("own")], [4, before]);
});

test("the side is right for every facing and bearing, on rows of hexes and on columns", async () => {
  const { place } = await duel();
  const sides = ["front", "front", "right", "rear", "left", "front"];
  const sideFrom = (bearing, flags) => {
    place(token("foe"), "foe", { rotation: 0, flags: { "atow-battletech": flags } });
    place(token("own"), "own", { x: 200 * Math.cos((bearing * Math.PI) / 180), y: 200 * Math.sin((bearing * Math.PI) / 180) });
    return fromMap(battletech, fromUuidSync(token("own")), { id: "ac10-ra", gun: "ac10" }, [fromUuidSync(token("foe"))], {}).options.side;
  };
  for (let facing = 0; facing < 360; facing += 30) {
    assert.deepEqual(sides.map((_, turns) => sideFrom(facing + 60 * turns, { facing })), sides, `facing ${facing}`);
  }
  assert.equal(sideFrom(180, { facing: 0, torsoFacing: 60 }), "right");
});

test("the count above a 'Mech has no line for a laser, and one for twins that share a bin", async () => {
  const lasers = fitted(0, ...Array(4).fill("Medium Laser"));
  const { target } = await duel({ crit: { ct: fitted(10, "Medium Laser"), lt: lasers, la: fitted(4, "Machine Gun", "Machine Gun", "Ammo (Machine Gun) 200") } });
  await target("foe");
  assert.deepEqual(linesFor(fromUuidSync(token("foe"))), ["Machine Gun (LA-1) 200/200", "AC/10 20/20"]);
});
