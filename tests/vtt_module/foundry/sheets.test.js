// Whose sheet a token has, and what becomes of a change that it cannot take.

import assert from "node:assert/strict";
import { test } from "node:test";
import { investigator } from "./support/actors.js";
import { hitPoints, mark, openWorld, rounds, stored, token, unmark } from "./support/foundry.js";

const NELL = "Actor.nell";
const coc = () => openWorld("CoC7", "8.15", { nell: investigator("Nell") });
const ammo = (actor) => fromUuidSync(`${actor}.Item.tommy`).system.ammo;
const ops = ({ effects }) => effects.map(({ path, value }) => `${path} ${value}`);

test("a linked actor's tokens share one sheet id on every scene, and an unlinked copy has none", async () => {
  const { place, tabletop, write } = coc();
  place(token("double", "cellar"), "nell");
  place(token("copy"), "nell", { actorLink: false });
  const sheets = await Promise.all([token("nell"), token("double", "cellar"), token("copy")].map((id) => tabletop.read(id, { role: "target" })));
  assert.deepEqual(sheets.map(({ sheetId }) => sheetId), [NELL, NELL, undefined]);
  await write(token("copy"), [rounds("tommy", -20)]);
  assert.deepEqual([ammo(NELL), ammo(`${token("copy")}.${NELL}`)], [50, 30]);
});

test("a linked actor is read and written after its token has gone, and not after it has gone itself", async () => {
  const { target, write } = coc();
  await fromUuidSync(token("nell")).delete();
  const spend = [{ ...rounds("tommy", -20), sheet: NELL }];
  assert.deepEqual([ops(await write(token("nell"), spend)), ammo(NELL)], [[], 30]);
  const { id, name, sheetId, fields } = await target("nell", { sheetId: NELL });
  assert.deepEqual([id, name, sheetId, fields.hp], [token("nell"), "Nell", NELL, 12]);
  assert.deepEqual([await target("nell"), ops(await write(token("nell"), [rounds("tommy", 20)]))], [null, ["loaded 20"]]);
  await fromUuidSync(NELL).delete();
  assert.deepEqual([await target("nell", { sheetId: NELL }), ops(await write(token("nell"), spend))], [null, ["loaded -20"]]);
});

test("a card's sheet is the one written, though its token has since been unlinked", async () => {
  const { write } = coc();
  await fromUuidSync(token("nell")).update({ actorLink: false });
  await write(token("nell"), [{ ...rounds("tommy", -5), sheet: NELL }]);
  assert.equal(ammo(NELL), 45);
});

test("an event that names no sheets reaches one actor through each of two tokens, once", async () => {
  const { place, write } = coc();
  place(token("double"), "nell");
  await write(token("nell"), [hitPoints(-3, { dealt: 3 })]);
  for (const name of ["double", "nell", "double"]) await write(token(name), [hitPoints(-3, { dealt: 3 })], { again: true });
  assert.equal(fromUuidSync(NELL).system.attribs.hp.value, 6);
});

test("what has gone, or cannot be counted, is given back each time, and the rest is written once", async () => {
  const { write } = openWorld("CoC7", "7.24", { nell: investigator("Nell") });
  await fromUuidSync(`${NELL}.Item.tommy`).update({ "system.ammo": "lots" });
  const effects = [rounds("sold", 5), rounds("tommy", 7), { ...rounds("tommy", 2), path: ["reserve"] }, mark("dazed"), hitPoints(-2)];
  for (const again of [false, true]) {
    assert.deepEqual(ops(await write(token("nell"), effects, { again })), ["loaded 5", "loaded 7", "reserve 2", "conditions dazed"]);
  }
  assert.deepEqual([ammo(NELL), fromUuidSync(NELL).system.attribs.hp.value], ["lots", 10]);
});

test("an update that another module vetoes is given back", async (t) => {
  const { write } = coc();
  const vetoes = ["preUpdateItem", "preUpdateActor"].map((hook) => [hook, Hooks.on(hook, (_document, changes) => !changes.system)]);
  t.after(() => vetoes.forEach((veto) => Hooks.off(...veto)));
  const effects = [rounds("tommy", -1), hitPoints(-2), hitPoints(-3, { dealt: 3 })];
  assert.deepEqual(ops(await write(token("nell"), effects)), ["loaded -1", "hp -2", "hp -3"]);
});

test("a token with no sheet can be routed and recovers, but has nothing to count", async () => {
  const { tabletop, target, write } = openWorld("od6s", "1.0", { crawler: { name: "Crawler", type: "container" } });
  const asCombatant = () => tabletop.read(token("crawler"), { role: "combatant" }).then(({ ruleset, fields }) => [ruleset, fields.conditions]);
  assert.equal((await target("crawler", { ruleset: "d6" })).ruleset, "d6");
  assert.deepEqual(ops(await write(token("crawler"), [mark("routed"), hitPoints(-1)])), ["hp -1"]);
  assert.deepEqual(await asCombatant(), ["d6", ["routed"]]);
  await write(token("crawler"), [unmark("routed")]);
  assert.deepEqual(await asCombatant(), ["", []]);
});

const profile = (fields, ...weapons) => stored({ profile: { version: 1, ruleset: "coc", fields, weapons } });

test("a profile's pointers are read and written, and one that leads nowhere is named", async () => {
  const pointers = [{ field: "hp", path: "system.health" }, { field: "loaded", weapon: "sten", item: "gun", path: "system.rounds" }];
  const flags = { enfilade: { profile: profile({ hp: 1 }, { id: "sten", name: "Sten", loaded: 1 }), pointers: stored({ pointers }) } };
  const ivy = { name: "Ivy", system: { health: 20 }, flags, items: { gun: { name: "Sten gun", type: "gear", system: { rounds: 32 } } } };
  const { weapon, write } = openWorld("homebrew", "1.0", { ivy });
  assert.deepEqual(ops(await write(token("ivy"), [rounds("sten", -20), hitPoints(-13)])), []);
  const gun = fromUuidSync("Actor.ivy.Item.gun");
  assert.deepEqual([gun.system.rounds, fromUuidSync("Actor.ivy").system.health], [12, 7]);
  await gun.update({ "system.rounds": 30 });
  assert.equal((await weapon("ivy", "sten")).loaded, 30);
  await gun.delete();
  await assert.rejects(weapon("ivy", "sten"), /one of the game system’s fields, which is gone/);
  assert.deepEqual(ops(await write(token("ivy"), [rounds("sten", 20), hitPoints(13)])), ["loaded 20"]);
});

for (const [flags, words] of [
  [{ profile: '{"version": 2}' }, /Anvil was stored by a newer/],
  [{ profile: profile({ hp: 9 }), stamp: '{"version": 2}' }, /in Anvil was stored by a newer/],
  [{ profile: stored({ profile: "nonsense" }) }, /damaged/],
  [{ profile: "{" }, /damaged/],
]) {
  test(`a flag that cannot be used is refused and left alone: ${Object.values(flags).at(-1)}, ${words.source}`, async () => {
    const { target, write } = openWorld("homebrew", "1.0", { anvil: { name: "Anvil", flags: { enfilade: flags } } });
    await assert.rejects(target("anvil"), words);
    const unwritten = await write(token("anvil"), [hitPoints(-1)]);
    assert.deepEqual([ops(unwritten), fromUuidSync("Actor.anvil").flags.enfilade], [["hp -1"], flags]);
    assert.match(unwritten.reason, words);
  });
}
