// What the host sends for each intent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fire, GM, soldier } from "./support/muskets.js";
import { setTable, settle } from "./support/table.js";

const CARD = { id: "x", journal: "first", card: 1 };
const ROUND = { combat: "c", number: 2, acting: ["ned"] };

async function seated(t, ...sheets) {
  const table = setTable(t);
  for (const sheet of sheets) table.tabletop.sheets.set(sheet.id, sheet);
  const { host } = await table.openTab();
  await host.handle(fire("first shot"), GM);
  const refusal = async (intent) => (await host.handle(intent, GM)).error?.message;
  const sent = async (intent) => {
    assert.equal(await refusal(intent), undefined);
    return table.bridge.frames.findLast(({ id }) => id?.endsWith(`:${intent.id}`) || id?.endsWith(`/${intent.id}`));
  };
  return { ...table, sent, refusal };
}

test("a snapshot holds the described fields only, and none that the bridge counts", async (t) => {
  const fields = { nerve: 0, hp: 5, volleys: 2, hat: "tall", smoke: true, pouches: [{ id: "a", rounds: 3, colour: "red" }] };
  const weapons = [{ id: "musket", name: "Musket", loaded: 10, reserve: null, picture: "m.png" }];
  const { sent, tabletop } = await seated(t, soldier("ned", fields, { weapons }));
  tabletop.combat = ROUND;
  const frame = await sent(fire("a", { options: { aim: "low" }, dice: { shot: [4] }, secret: true }));
  assert.deepEqual([frame.seen, frame.round, frame.secret], [1, ROUND, true]);
  assert.deepEqual(frame.request, {
    ruleset: "muskets",
    action: "attack",
    shooter: { id: "ned", name: "NED", nerve: 0, pouches: [{ id: "a", rounds: 3 }] },
    weapon: { id: "musket", name: "Musket", loaded: 9, reserve: null },
    targets: [{ id: "foe", name: "FOE", hp: 77 }],
    scene: { smoke: true },
    options: { aim: "low" },
    dice: { shot: [4] },
  });
});

test("a target under another ruleset, or none, is sent by id and name", async (t) => {
  const { sent } = await seated(t, soldier("elf", { hp: 3 }, { ruleset: "bows" }), soldier("cart", {}, { ruleset: "" }));
  const { request } = await sent(fire("a", { targets: ["elf", "cart"] }));
  assert.deepEqual(request.targets, [{ id: "elf", name: "ELF" }, { id: "cart", name: "CART" }]);
});

test("the scene's token is the first that a target links to and that is still there", async (t) => {
  const led = (id, sergeant) => soldier(id, {}, { links: { sergeant } });
  const { sent } = await seated(t, led("a", "deleted"), led("b", "sarge"), soldier("sarge", { drill: 4, hp: 9 }));
  const { request } = await sent(fire("a", { targets: ["foe", "a", "b"] }));
  assert.deepEqual(request.scene, { sergeant: { id: "sarge", name: "SARGE", drill: 4 } });
});

test("a reload needs no target, even one that has gone", async (t) => {
  const { sent } = await seated(t);
  assert.equal((await sent(fire("a", { action: "reload", targets: ["deleted"] }))).request.targets, undefined);
});

test("the stand-in is shot at, but never written to or applied", async (t) => {
  const { sent, refusal, bridge, tabletop } = await seated(t);
  assert.deepEqual((await sent(fire("a", { targets: [] }))).request.targets, [{ id: "nobody", name: "No target" }]);
  const write = t.mock.method(tabletop, "write");
  bridge.store("b", { effects: [{ token: "nobody", path: ["conditions"], op: "mark", value: "down" }] });
  await settle();
  assert.deepEqual([tabletop.cursor.seq, write.mock.callCount()], [3, 0]);
  bridge.card = { targets: [{ id: "nobody", name: "No target", harmed: true }] };
  assert.match(await refusal({ ...CARD, do: "apply" }), /no damage or conditions for any token/);
  assert.equal((await sent({ ...CARD, do: "approve" })).request.targets[0].id, "nobody");
});

test("what is missing is named", async (t) => {
  const { refusal, tabletop } = await seated(t, soldier("elf", {}, { ruleset: "bows" }), soldier("cart", {}, { ruleset: "" }));
  assert.match(await refusal(fire("a", { shooter: "deleted" })), /shooter’s token is no longer/);
  assert.match(await refusal(fire("a", { targets: ["deleted"] })), /A target is no longer/);
  assert.match(await refusal(fire("a", { weapon: "pike" })), /NED no longer has that weapon/);
  assert.match(await refusal(fire("a", { shooter: "elf" })), /“bows”.*It has muskets/);
  assert.match(await refusal(fire("a", { shooter: "cart" })), /CART has no Enfilade sheet/);
  tabletop.sheets.delete("foe");
  for (const verb of ["apply", "approve", "amend"]) assert.match(await refusal({ ...CARD, do: verb }), /FOE is no longer/);
});

for (const verb of ["approve", "amend"]) {
  test(`${verb} reads the sheets afresh, and lays its options over the card's`, async (t) => {
    const { sent, bridge, tabletop } = await seated(t);
    bridge.card = { options: { aim: "low", rank: 2, kneeling: true } };
    tabletop.sheets.get("foe").fields.hp = 5;
    const frame = await sent({ ...CARD, do: verb, options: { aim: "high", kneeling: null }, dice: { shot: [1] } });
    assert.deepEqual([frame.event, frame.seen, frame.request.targets[0].hp], [1, 1, 5]);
    assert.deepEqual(frame.request.options, { aim: "high", rank: 2 });
    assert.deepEqual(verb === "amend" ? frame.dice : frame.request.dice, { shot: [1] });
  });
}

test("apply sends the harmed targets that are still owed, and says which have gone", async (t) => {
  const { sent, refusal, bridge, tabletop } = await seated(t, soldier("missed"), soldier("done"));
  const target = (id, harmed, applied) => ({ id, name: id, harmed, applied });
  bridge.card = { targets: [target("fled", true), target("foe", true), target("missed", false), target("done", true, true)] };
  assert.deepEqual((await sent({ ...CARD, do: "apply" })).targets, [{ id: "foe", name: "FOE", hp: 77 }]);
  assert.match(tabletop.warnings.join(), /fled is no longer on the table/);
  assert.match(await refusal({ ...CARD, id: "y", do: "apply", targets: ["done"] }), /already been applied/);
  assert.match(await refusal({ ...CARD, id: "y", do: "apply", targets: ["ned"] }), /not a target on this card/);
});

test("a card from another journal is refused", async (t) => {
  const { refusal } = await seated(t);
  for (const verb of ["card", "apply", "approve", "amend", "decline", "undo"]) {
    assert.match(await refusal({ ...CARD, do: verb, journal: "older" }), /earlier journal/);
  }
});

test("a turn ends for each combatant that has a sheet", async (t) => {
  const { sent } = await seated(t, soldier("ned", { conditions: ["shaken"] }), soldier("cart", {}, { ruleset: "" }));
  const frame = await sent({ id: "t", do: "end_turn", round: ROUND, ends: "turn", combatants: ["ned", "cart", "deleted", "ned"] });
  assert.deepEqual(frame.combatants, [{ ruleset: "muskets", shooter: { id: "ned", name: "NED" }, conditions: ["shaken"] }]);
});
