// What the host sends for each intent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fire, GM, soldier } from "./support/muskets.js";
import { setTable, settle } from "./support/table.js";

const CARD = { id: "x", journal: "first", card: 1 };
const ROUND = { combat: "c", number: 2, acting: ["ned"] };

async function hosting(t, ...sheets) {
  const table = setTable(t);
  for (const sheet of sheets) table.tabletop.sheets.set(sheet.id, sheet);
  const { host } = await table.openTab();
  await host.handle(fire("first shot"), GM);
  const refusal = async (intent) => (await host.handle(intent, GM)).error?.message;
  const sent = async (intent) => {
    assert.equal(await refusal(intent), undefined);
    return table.bridge.frames.findLast(({ id }) => id?.endsWith(`:${intent.id}`) || id?.endsWith(`/${intent.id}`));
  };
  /** The first card changes, and an event brings it. */
  const redraw = (card) => {
    table.bridge.card = card;
    table.bridge.store(`redraw ${table.bridge.events.length}`, { card: 1, effects: [] });
    return settle();
  };
  return { ...table, host, sent, refusal, redraw };
}

test("a snapshot holds the described fields only, and none that the bridge counts", async (t) => {
  const fields = { nerve: 0, hp: 5, volleys: 2, hat: "tall", smoke: true, pouches: [{ id: "a", rounds: 3, colour: "red" }] };
  const weapons = [{ id: "musket", name: "Musket", loaded: 10, reserve: null, picture: "m.png" }];
  const { sent, tabletop } = await hosting(t, soldier("ned", fields, { weapons }));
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

test("odds bring the weapon as any fire mode reads it differently", async (t) => {
  const { bridge, tabletop, host } = await hosting(t);
  const read = tabletop.read.bind(tabletop);
  tabletop.read = async (token, context) => {
    const sheet = await read(token, context);
    return context.shot?.options.mode === "volley" ? { ...sheet, weapons: [{ ...sheet.weapons[0], fouling: 3 }] } : sheet;
  };
  const modes = { single: { mode: "single" }, volley: { mode: "volley" } };
  await host.handle(fire("a", { do: "odds", options_by_mode: modes }), GM);
  const [{ options_by_mode: options, weapon_by_mode: weapons, request }] = bridge.received("odds");
  assert.deepEqual([options, weapons], [modes, { volley: { ...request.weapon, fouling: 3 } }]);
});

test("a target under another ruleset, or none, is sent by id and name", async (t) => {
  const { sent } = await hosting(t, soldier("elf", { hp: 3 }, { ruleset: "bows" }), soldier("cart", {}, { ruleset: "" }));
  const { request } = await sent(fire("a", { targets: ["elf", "cart"] }));
  assert.deepEqual(request.targets, [{ id: "elf", name: "ELF" }, { id: "cart", name: "CART" }]);
});

test("the scene's token is the first that a target links to and that is still there", async (t) => {
  const led = (id, sergeant) => soldier(id, {}, { links: { sergeant } });
  const { sent } = await hosting(t, led("a", "deleted"), led("b", "sarge"), soldier("sarge", { drill: 4, hp: 9 }));
  const { request } = await sent(fire("a", { targets: ["foe", "a", "b"] }));
  assert.deepEqual(request.scene, { sergeant: { id: "sarge", name: "SARGE", drill: 4 } });
});

test("targets that link to different tokens each keep their own, if the ruleset takes rows", async (t) => {
  const led = (id, piper) => soldier(id, {}, { links: { piper } });
  const { sent } = await hosting(t, led("a", "pip"), led("b", "tam"), led("c", "pip"), soldier("pip", { drill: 4 }), soldier("tam"));
  const scene = async (...targets) => (await sent(fire(targets.join(), { targets }))).request.scene;
  const pip = { id: "pip", name: "PIP", drill: 4 };
  assert.deepEqual(await scene("a", "c"), { piper: pip });
  assert.deepEqual(await scene("foe", "a", "b", "c"), { pipers: [{ ...pip, targets: ["a", "c"] }, { id: "tam", name: "TAM", targets: ["b"] }] });
});

test("the description says which actions take targets", async (t) => {
  const { sent, bridge, host } = await hosting(t);
  assert.equal((await sent(fire("a", { action: "ram", targets: ["deleted"] }))).request.targets, undefined);
  const { request } = await sent(fire("b", { action: "bayonet" }));
  assert.deepEqual([request.action, request.targets.length], ["bayonet", 1]);
  await host.handle(fire("c", { do: "odds", action: undefined }), GM);
  assert.equal(bridge.received("odds")[0].request.action, "attack");
});

test("the stand-in is shot at, but never written to or applied", async (t) => {
  const { sent, refusal, redraw, bridge, tabletop } = await hosting(t);
  assert.deepEqual((await sent(fire("a", { targets: [] }))).request.targets, [{ id: "nobody", name: "No target" }]);
  const write = t.mock.method(tabletop, "write");
  bridge.store("b", { effects: [{ token: "nobody", path: ["conditions"], op: "mark", value: "down" }] });
  await settle();
  assert.deepEqual([tabletop.cursor.seq, write.mock.callCount()], [3, 0]);
  await redraw({ targets: [{ id: "nobody", name: "No target", harmed: true }] });
  assert.match(await refusal({ ...CARD, do: "apply" }), /no damage or conditions for any token/);
  assert.equal((await sent({ ...CARD, do: "approve" })).request.targets[0].id, "nobody");
});

test("what is missing is named", async (t) => {
  const { refusal, tabletop } = await hosting(t, soldier("elf", {}, { ruleset: "bows" }), soldier("cart", {}, { ruleset: "" }));
  assert.match(await refusal(fire("a", { shooter: "deleted" })), /shooter’s token is no longer/);
  assert.match(await refusal(fire("a", { targets: ["deleted"] })), /A target is no longer/);
  assert.match(await refusal(fire("a", { weapon: "pike" })), /NED no longer has that weapon/);
  assert.match(await refusal(fire("a", { shooter: "elf" })), /“bows”.*It has muskets/);
  assert.match(await refusal(fire("a", { shooter: "cart" })), /CART has no Enfilade sheet/);
  tabletop.sheets.delete("foe");
  for (const verb of ["apply", "approve"]) assert.match(await refusal({ ...CARD, do: verb }), /FOE is no longer/);
});

test("approve reads the sheets afresh, and lays its options over the card's", async (t) => {
  const { sent, redraw, tabletop } = await hosting(t);
  await redraw({ options: { aim: "low", rank: 2, kneeling: true } });
  tabletop.sheets.get("foe").fields.hp = 5;
  const { event, seen, request } = await sent({ ...CARD, do: "approve", options: { aim: "high", kneeling: null }, dice: { shot: [1] } });
  assert.deepEqual([event, seen, request.targets[0].hp], [1, 2, 5]);
  assert.deepEqual([request.options, request.dice], [{ aim: "high", rank: 2 }, { shot: [1] }]);
});

for (const verb of ["amend", "undo", "restore"]) {
  test(`${verb} brings whatever can still be read, and nothing that has gone blocks it`, async (t) => {
    const { sent, tabletop } = await hosting(t);
    const reading = async (id) => (await sent({ ...CARD, id, do: verb })).request;
    const [ruleset, shooter, targets] = ["muskets", { id: "ned", name: "NED" }, [{ id: "foe", name: "FOE", hp: 5 }]];
    tabletop.sheets.get("foe").fields.hp = 5;
    assert.deepEqual(await reading("a"), { ruleset, shooter, weapon: { id: "musket", name: "Musket", loaded: 9 }, targets });
    tabletop.sheets.get("ned").weapons.pop();
    assert.deepEqual(await reading("b"), { ruleset, shooter, targets });
    tabletop.sheets.delete("ned");
    assert.deepEqual(await reading("c"), { ruleset, targets });
    t.mock.method(tabletop, "read", () => Promise.reject(new Error("Unreadable")));
    assert.deepEqual(await reading("d"), { ruleset, targets: [] });
  });
}

test("a frame names the sheets of its tokens, and a card's sheet is read after its token has gone", async (t) => {
  const { sent, redraw, tabletop } = await hosting(t, soldier("sarge", { hp: 4 }, { sheetId: "sarge" }), { id: "twin", sheetId: "sarge" });
  assert.deepEqual((await sent(fire("a", { targets: ["foe", "twin"] }))).sheet_ids, { twin: "sarge" });
  await redraw({ targets: [{ id: "twin", name: "Twin", sheet: "sarge", harmed: true }] });
  tabletop.sheets.delete("twin");
  const { targets, sheet_ids } = await sent({ ...CARD, do: "apply" });
  assert.deepEqual([targets, sheet_ids], [[{ id: "twin", name: "SARGE", hp: 4 }], { twin: "sarge" }]);
});

test("a card that came with its event is shown and acted on with no query", async (t) => {
  const { sent, bridge, host } = await hosting(t);
  await sent({ ...CARD, do: "undo" });
  assert.equal((await host.card({ journal: "first", card: 1, seq: 1 })).gm.html, "Hit, 77 left");
  assert.deepEqual(bridge.received("card"), []);
  await host.card({ journal: "first", card: 1, seq: 9 });
  assert.equal(bridge.received("card").length, 1);
});

test("apply sends the harmed targets, and says which have gone unapplied", async (t) => {
  const { sent, redraw, tabletop } = await hosting(t, soldier("missed"));
  const target = (id, harmed, applied) => ({ id, name: id, harmed, applied });
  await redraw({ targets: [target("fled", true), target("foe", true), target("missed", false), target("done", true, true)] });
  assert.deepEqual((await sent({ ...CARD, do: "apply" })).targets, [{ id: "foe", name: "FOE", hp: 77 }]);
  assert.deepEqual(tabletop.warnings, ["fled is no longer on the table, so nothing was applied to it."]);
});

test("a card from another journal is refused", async (t) => {
  const { refusal } = await hosting(t);
  for (const verb of ["card", "apply", "approve", "amend", "decline", "undo", "restore"]) {
    assert.match(await refusal({ ...CARD, do: verb, journal: "older" }), /earlier journal/);
  }
});

test("a turn ends for each combatant that has a sheet", async (t) => {
  const { sent } = await hosting(t, soldier("ned", { conditions: ["shaken"] }), soldier("cart", {}, { ruleset: "" }));
  const frame = await sent({ id: "t", do: "end_turn", round: ROUND, ends: "turn", combatants: ["ned", "cart", "deleted", "ned"] });
  assert.deepEqual(frame.combatants, [{ ruleset: "muskets", shooter: { id: "ned", name: "NED" }, conditions: ["shaken"] }]);
});

test("a sheet action is sent with a reading of each token, all of which a player must control", async (t) => {
  const { sent, refusal, host } = await hosting(t, soldier("elf", { hp: 3 }, { ruleset: "bows" }));
  const intent = { id: "a", do: "perform", ruleset: "muskets", action: "damage", targets: ["foe"], options: { amount: 3 } };
  const { type, request } = await sent(intent);
  assert.deepEqual([type, request], ["perform", { ruleset: "muskets", action: "damage", targets: [{ id: "foe", name: "FOE", hp: 77 }], options: { amount: 3 } }]);
  assert.match(await refusal({ ...intent, id: "b", targets: ["elf"] }), /^ELF is not played under/);
  const { error } = await host.handle({ ...intent, id: "c", targets: ["ned", "foe"] }, { id: "sam", name: "Sam", gm: false });
  assert.equal(error.code, "forbidden");
});

test("applying many cards sends what each still owes", async (t) => {
  const { sent, redraw } = await hosting(t);
  await redraw({ targets: [{ id: "foe", name: "FOE", harmed: true, applied: false }, { id: "ned", name: "NED", harmed: true, applied: true }] });
  const { cards } = await sent({ id: "a", do: "apply_all", journal: "first", cards: [1] });
  assert.deepEqual(cards, [{ event: 1, targets: [{ id: "foe", name: "FOE", hp: 77 }] }]);
});
