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
  [null, /“intent” cannot be null/],
  [[], /must be an object/],
  [{ id: "a", do: "constructor" }, /“do” cannot be "constructor".*one of act, declare/],
  [fire(undefined), /“id” is missing/],
  [fire("x".repeat(201)), /1 to 200 characters/],
  [fire("declared#1"), /no # in it/],
  [fire("a", { action: "explode" }), /one of attack, reload, clear_jam/],
  [fire("a", { shooter: { id: "ned" } }), /“shooter” cannot be/],
  [fire("a", { targets: "foe" }), /“targets” cannot be "foe".*a list/],
  [fire("a", { targets: ["foe", 7] }), /“targets\[1\]” cannot be 7/],
  [fire("a", { targets: Array(51).fill("foe") }), /0 to 50 items/],
  [fire("a", { options: { mode: "x".repeat(1e6) } }), /^“options” cannot be .{41}\. It must/],
  [fire("a", { options: { bonus: NaN } }), /“options”/],
  [fire("a", { options: loop }), /“options”/],
  [fire("a", { secret: "yes" }), /true or false/],
  [{ id: "a", do: "declare", shooter: "ned", shots: [] }, /1 to 30 items/],
  [{ id: "a", do: "declare", shooter: "ned", shots: [{}] }, /“shots\[0\].weapon” is missing/],
  [{ ...CARD, do: "card", card: 1.5 }, /whole number/],
  [{ id: "a", do: "import", name: "a.mtf", data: "A".repeat(500_000) }, /too big/],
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

test("a player may not do what only a GM may, nor use another's token", async (t) => {
  const { bridge, openTab } = setTable(t);
  const { host } = await openTab();
  for (const intent of [
    ...["apply", "approve", "amend", "decline", "undo", "settings", "end_turn"].map((verb) => ({ ...CARD, do: verb })),
    fire("a", { dice: { shot: [6] } }),
    fire("a", { secret: true }),
    fire("a", { shooter: "foe" }),
    fire("a", { shooter: "foe", do: "odds" }),
    { id: "a", do: "declare", shooter: "foe", shots: [fire()] },
    { id: "a", do: "declare", shooter: "ned", shots: [fire()], secret: true },
  ]) {
    assert.equal((await host.handle(intent, PLAYER)).error?.code, "forbidden", JSON.stringify(intent));
  }
  assert.deepEqual(bridge.events, []);
});

test("whatever else a player puts in an intent is left behind", async (t) => {
  const { bridge, openTab } = setTable(t);
  const { host } = await openTab();
  const extras = { user: GM, seen: 9, settings: { a: 1 }, request: { weapon: { loaded: 99 } }, dice: {}, secret: false };
  await host.handle(fire("a", extras), { ...PLAYER, password: "hunter2" });
  await host.handle({ id: "b", do: "declare", shooter: "ned", shots: [fire("b", { dice: { shot: [6] } })] }, PLAYER);
  const [{ request, ...frame }] = bridge.received("request");
  assert.deepEqual(frame, { type: "request", id: "p1:a", seen: 0, user: PLAYER });
  assert.deepEqual(Object.keys(request), ["ruleset", "action", "shooter", "weapon", "targets", "options"]);
  assert.deepEqual(Object.keys(bridge.received("declare")[0].requests[0]), Object.keys(request));
});

test("no player's id can be another's or a turn's", () => {
  const act = (id, user) => commandId({ id, do: "act" }, { id: user });
  const turn = (user) => commandId({ id: "c:1", do: "end_turn" }, { id: user });
  const ids = [act("b:c", "a"), act("c", "a:b"), act("c", "a%3Ab"), act("1", "turn/c"), turn("gm")];
  assert.equal(new Set(ids).size, ids.length);
  assert.equal(turn("gm"), turn("other gm"));
});

test("a player gets the players' side of a card, and nothing of a secret one", async (t) => {
  const { bridge, openTab } = setTable(t);
  const { host } = await openTab();
  await host.handle(fire("a"), GM);
  const ask = (user) => host.handle({ ...CARD, do: "card" }, user);
  assert.deepEqual((await ask(PLAYER)).result, { journal: "first", card: 1, seq: 1, status: "resolved", players: { html: "Hit" } });
  bridge.card = { secret: true };
  assert.equal((await ask(PLAYER)).error.code, "forbidden");
  assert.equal((await ask(GM)).result.gm.html, "Hit, 77 left");
});

test("a player's description has no ready scene and no faults", async (t) => {
  const { host } = await setTable(t).openTab();
  const ask = async (user) => JSON.stringify(await host.handle({ id: "a", do: "describe" }, user));
  assert.doesNotMatch(await ask(PLAYER), /77|home/);
  assert.match(await ask(GM), /77.*home/);
});

for (const [source, spoil] of Object.entries({
  "the bridge": ({ bridge }) => {
    bridge.intercept = ({ type, id }, socket) =>
      type === "request" && !socket.refuse(id, "invalid_request", "FOE: targets[0].hp is 77.5, but it must be whole.");
  },
  "the tabletop": ({ tabletop }) => {
    const read = tabletop.read.bind(tabletop);
    tabletop.read = (token) => (token === "foe" ? Promise.reject(new Refused("invalid_request", "77.5?")) : read(token));
  },
})) {
  test(`a refusal by ${source} that quotes a target goes to the GM alone`, async (t) => {
    const table = setTable(t);
    const { host } = await table.openTab();
    spoil(table);
    assert.match((await host.handle(fire("a"), PLAYER)).error.message, /^Something on a target’s sheet/);
    assert.match(table.tabletop.warnings.join(), /77\.5/);
    assert.match((await host.handle(fire("b"), GM)).error.message, /77\.5/);
  });
}

test("odds do not quote a target either", async (t) => {
  const { bridge, openTab } = setTable(t);
  const { host } = await openTab();
  const result = { modes: [{ mode: "volley", error: { code: "invalid_request", message: "scene.sergeant.drill is 77" } }] };
  bridge.intercept = ({ type, id }, socket) => type === "odds" && !socket.deliver({ type: "reply", id, result });
  assert.doesNotMatch(JSON.stringify((await host.handle(fire("a", { do: "odds" }), PLAYER)).result), /77/);
});

test("a tabletop's bug is told to the GM, and the player still gets an answer", async (t) => {
  const { tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  t.mock.method(console, "error", () => {});
  t.mock.method(tabletop, "read", () => assert.fail("hp 77"));
  assert.match((await host.handle(fire("a"), PLAYER)).error.message, /^Something went wrong/);
  assert.match(tabletop.warnings.join(), /hp 77/);
});
