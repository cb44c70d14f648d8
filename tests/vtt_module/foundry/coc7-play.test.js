// Call of Cthulhu's sheets in play, on a real bridge.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Connection } from "../../../vtt_module/core/connection.js";
import { Host } from "../../../vtt_module/core/host.js";
import { socketUrl } from "../../../vtt_module/core/pairing.js";
import { resultOf } from "../../../vtt_module/core/refused.js";
import { newId } from "../../../vtt_module/core/values.js";
import { startBridge } from "../support/python.js";

// The stand-in for Foundry puts its own in the place of this.
const { WebSocket } = globalThis;
const { cocGun, cocSkill, investigator } = await import("./support/actors.js");
const { openWorld, token } = await import("./support/foundry.js");

const TOKEN = "a-token-for-these-tests";
const url = socketUrl(await startBridge({ ENFILADE_TOKEN: TOKEN }));

async function openTable(t, items = {}) {
  const { tabletop } = openWorld("CoC7", "8.15", { nell: investigator("Nell", items), hugo: investigator("Hugo", { dodge: cocSkill("Dodge", 50) }) });
  const connection = new Connection({ url, token: TOKEN, table: newId(), openSocket: (address) => new WebSocket(address) });
  const cards = new Map();
  const host = new Host(connection, { ...tabletop, show: async (card) => void cards.set(card.card, card) });
  t.after(() => host.stop());
  connection.start();
  const ask = async (intent) => resultOf(await host.handle({ id: newId(), ...intent }, { id: "gm", name: "Morgan", gm: true }));
  const review = (verb, card, more) => ask({ do: verb, journal: cards.get(card).journal, card, ...more });
  const fire = async (dice, { weapon = "tommy", ...options } = {}) =>
    (await ask({ do: "act", action: "attack", shooter: token("nell"), weapon, targets: [token("hugo")], options, dice: { tens: [50], ones: [0], ...dice } })).card;
  const perform = async (action, more) => (await ask({ do: "perform", ruleset: "coc", action, targets: [token("hugo")], ...more })).card;
  async function wound(damage) {
    const card = await fire({ damage: [damage - 2] });
    await review("apply", card);
    return card;
  }
  return { ask, cards, fire, perform, review, wound };
}

async function hugo() {
  await settled();
  const { system: { attribs, conditions }, statuses } = fromUuidSync("Actor.hugo");
  const held = Object.keys(conditions).filter((name) => conditions[name].value);
  assert.deepEqual([statuses, game.messages.size], [new Set(held), 0]);
  return [attribs.hp.value, ...held].join(" ");
}

test("a failed CON roll stands or falls with its wound, and is never asked for twice", async (t) => {
  const { perform, review, wound } = await openTable(t);
  const card = await wound(8);
  await perform("con_roll", { dice: { con: [99] } });
  assert.equal(await hugo(), "4 criticalWounds unconscious prone");
  await review("amend", card, { dice: { damage: [7] } });
  assert.equal(await hugo(), "3 criticalWounds unconscious prone");
  await assert.rejects(perform("con_roll"), /no CON roll to make/);
  await review("undo", card);
  assert.equal(await hugo(), "12");
  await review("restore", card);
  assert.equal(await hugo(), "3 criticalWounds unconscious prone");
  await review("amend", card, { dice: { damage: [1] } });
  assert.equal(await hugo(), "9");
});

for (const con of [60, null]) {
  test(`a blow of full hit points kills on the card and on the sheet, through undo, restore and amend (CON ${con})`, async (t) => {
    const { cards, review, wound } = await openTable(t);
    await fromUuidSync("Actor.hugo").update({ "system.attribs.hp.auto": false, "system.characteristics.con.value": con });
    const card = await wound(12);
    assert.match(cards.get(card).gm.html, /Killed outright/);
    for (const [verb, damage, left] of [["undo", 0, "12"], ["restore", 0, "0 dead prone"], ["amend", 9, "1 criticalWounds prone"], ["amend", 10, "0 dead prone"]]) {
      await review(verb, card, damage ? { dice: { damage: [damage] } } : {});
      assert.equal(await hugo(), left);
    }
  });
}

test("under the system's Pulp setting, neither the card nor the sheet has a major wound", async (t) => {
  const { cards, perform, wound } = await openTable(t);
  await game.settings.set("CoC7", "pulpRuleIgnoreMajorWounds", true);
  assert.doesNotMatch(cards.get(await wound(8)).gm.html, /Major wound/);
  await perform("con_roll", { dice: { con: [99] } });
  assert.equal(await hugo(), "4 unconscious");
});

test("First Aid rouses the dying, and its undo lays them down again", async (t) => {
  const { perform, review, wound } = await openTable(t);
  await wound(8);
  await wound(5);
  const healing = await perform("damage", { options: { mode: "heal", amount: 1 } });
  assert.equal(await hugo(), "1 criticalWounds prone");
  await review("undo", healing);
  assert.equal(await hugo(), "0 criticalWounds unconscious dying prone");
});

test("Luck comes off the sheet, and an undo gives it back", async (t) => {
  const { cards, fire, review } = await openTable(t);
  const luck = () => fromUuidSync("Actor.nell").system.attribs.lck.value;
  const card = await fire({ tens: [80] });
  await review("react", card, { token: token("nell"), choice: cards.get(card).reactions[0].choices[0].id });
  assert.equal(luck(), 35);
  await review("undo", card);
  assert.equal(luck(), 55);
});

test("a shotgun needs the whole skill at long range, and the skill's bonus die is rolled", async (t) => {
  const range = { normal: { value: "5", damage: "4D6" }, long: { value: "10", damage: "1D6" } };
  const guns = { ...cocSkill("Firearms", 60), system: { adjustments: { base: 60 }, bonusDice: 1 } };
  const { fire, review } = await openTable(t, { guns, sawn: cocGun("Sawn-off", { range, properties: { shotgun: true } }) });
  await review("apply", await fire({ tens: [90, 50], damage: [4] }, { weapon: "sawn", range: "long" }));
  assert.equal(await hugo(), "8");
  await assert.rejects(fire({}, { weapon: "sawn", range: "very_long" }), /no damage at very long range/);
});

test("what the rules cannot read is named with its owner, and does not stop an undo", async (t) => {
  const { fire, review, wound } = await openTable(t, { odd: cocGun("Ray", { range: { normal: { damage: "lots" } } }) });
  await assert.rejects(fire({}, { weapon: "odd" }), /Ray: .*"lots"/);
  const card = await wound(5);
  await fromUuidSync("Actor.hugo").update({ "system.attribs.armor.value": "thick" });
  await assert.rejects(fire({}), /Hugo: .*"thick"/);
  await review("undo", card);
  assert.equal(await hugo(), "12");
});

test("a monster's armour note reaches the Keeper", async (t) => {
  const { cards, fire } = await openTable(t);
  await fromUuidSync("Actor.hugo").update({ "system.attribs.armor": { notes: true, value: "Firearms do minimum damage (1 point each)." } });
  assert.match(cards.get(await fire({})).gm.html, /counts only as 0.*Minimum damage/);
});
