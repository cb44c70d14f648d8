// What a player may ask, and what they may be told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { commandId } from "../../../vtt_module/core/frames.js";
import { Refused } from "../../../vtt_module/core/refused.js";
import { fire, GM, PLAYER } from "./support/muskets.js";
import { setTable } from "./support/table.js";

const CARD = { id: "x", journal: "first", card: 1 };
const loop = {};
loop.loop = loop;

for (const [intent, words] of [
  [null, /must be an object/],
  [[], /be an object of text/],
  [{ id: "a", do: "constructor" }, /“do” cannot be "constructor".*one of act, odds, declare/],
  [fire(undefined), /“id” cannot be null/],
  [fire("x".repeat(201)), /^“id” cannot be .{41}\. It must be text of 1 to 200 characters/],
  [fire("declared#1"), /no # in it/],
  [fire("a", { shooter: { id: "ned" } }), /“shooter” cannot be/],
  [fire("a", { targets: "foe" }), /“targets” cannot be "foe".*a list/],
  [fire("a", { targets: ["foe", 7] }), /“targets” cannot be \["foe",7\]/],
  [fire("a", { targets: Array(51).fill("foe") }), /at most 50/],
  [fire("a", { options: { bonus: NaN } }), /text, numbers/],
  [fire("a", { options: loop }), /at most 8 deep/],
  [{ id: "a", do: "declare", shooter: "ned", shots: Array(31).fill(fire()) }, /at most 30 shots/],
  [{ id: "a", do: "declare", shooter: "ned", shots: [null] }, /each with a weapon/],
  [{ id: "a", do: "import", name: "a.mtf", data: "A".repeat(600_000) }, /too big/],
]) {
  test(`a bad intent is refused by name: ${words.source}`, async (t) => {
    const { bridge, openTab } = setTable(t);
    const { host } = await openTab();
    const before = bridge.frames.length;
    const { error } = await host.handle(intent, PLAYER);
    assert.equal(error.code, "invalid_request");
    assert.match(error.message, words);
    assert.equal(bridge.frames.length, before);
  });
}

test("no sheet is read for a player, except to act with their own token", async (t) => {
  const { bridge, tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  const read = t.mock.method(tabletop, "read");
  const verbs = ["apply", "approve", "amend", "decline", "undo", "restore", "settings", "end_turn"];
  for (const intent of [
    ...verbs.map((verb) => ({ ...CARD, do: verb, shooter: "ned", combatants: ["foe"] })),
    fire("a", { shooter: "foe" }),
    fire("a", { shooter: "foe", do: "odds" }),
    { id: "a", do: "declare", shooter: "foe", shots: [fire()] },
  ]) {
    assert.equal((await host.handle(intent, PLAYER)).error?.code, "forbidden", JSON.stringify(intent));
  }
  assert.deepEqual([bridge.events, read.mock.callCount()], [[], 0]);
});

test("whatever else a player puts in an intent is left behind", async (t) => {
  const { bridge, openTab } = setTable(t);
  const { host } = await openTab();
  const extras = { user: GM, seen: 9, settings: { a: 1 }, request: { weapon: { loaded: 99 } }, dice: {}, secret: false };
  await host.handle(fire("a", extras), { ...PLAYER, password: "hunter2" });
  await host.handle({ id: "b", do: "declare", shooter: "ned", shots: [fire("b", extras)] }, PLAYER);
  const [{ request, ...frame }] = bridge.received("request");
  assert.deepEqual(frame, { type: "request", id: "p1:a", seen: 0, owned: [], user: PLAYER });
  assert.deepEqual(Object.keys(request), ["ruleset", "action", "shooter", "weapon", "targets", "options"]);
  assert.deepEqual(Object.keys(bridge.received("declare")[0].requests[0]), Object.keys(request));
});

test("no player's id can be another's or a turn's", () => {
  const act = (id, user) => commandId({ id, do: "act" }, { id: user });
  const turn = (user) => commandId({ id: "c:1", do: "end_turn" }, { id: user });
  const ids = [act("b:c", "a"), act("c", "a:b"), act("c", "a%3Ab"), act("1", "turn/c"), turn("gm")];
  assert.equal(new Set(ids).size, ids.length);
  assert.equal(turn("gm"), turn("other gm"));
  const move = (user) => commandId({ id: "m", do: "perform", ofTurn: true }, user);
  assert.deepEqual([{ id: "a", gm: true }, { id: "b", gm: true }, { id: "sam" }].map(move), ["turn/m", "turn/m", "sam:m"]);
});

test("a player's card and description come from the bridge, in their name, and never from what the host has kept", async (t) => {
  const { bridge, openTab } = setTable(t);
  const { host } = await openTab();
  await host.handle(fire("a"), GM);
  for (const intent of [{ ...CARD, do: "card" }, { id: "b", do: "describe" }, fire("c", { do: "odds" })]) {
    await host.handle(intent, PLAYER);
    assert.deepEqual([bridge.frames.at(-1).type, bridge.frames.at(-1).user], [intent.do, PLAYER]);
  }
});

test("a tabletop's refusal that quotes a target goes to the GM alone", async (t) => {
  const { tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  const read = tabletop.read.bind(tabletop);
  tabletop.read = (token) => (token === "foe" ? Promise.reject(new Refused("invalid_request", "77.5?")) : read(token));
  for (const verb of ["act", "odds"]) assert.match((await host.handle(fire("a", { do: verb }), PLAYER)).error.message, /^Something on a target’s sheet/);
  assert.deepEqual(tabletop.warnings, ["Player’s click was refused. 77.5?"]);
  assert.match((await host.handle(fire("b"), GM)).error.message, /77\.5/);
});

test("a tabletop's bug is told to the GM, and the player still gets an answer", async (t) => {
  const { tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  t.mock.method(console, "error", () => {});
  t.mock.method(tabletop, "read", () => assert.fail("hp 77"));
  assert.match((await host.handle(fire("a"), PLAYER)).error.message, /^Something went wrong/);
  assert.match(tabletop.warnings.join(), /hp 77/);
});
