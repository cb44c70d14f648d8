// Exactly once: a click lands in the journal once, and its event on the tabletop once, whatever fails between.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Refused } from "../../../vtt_module/core/refused.js";
import { askHost } from "../../../vtt_module/core/connection.js";
import { fire, GM, PLAYER } from "./support/muskets.js";
import { setTable, settle, watch } from "./support/table.js";

function assertLanded({ bridge, tabletop }, shots) {
  assert.deepEqual([bridge.events.length, tabletop.weapon("ned").loaded, tabletop.cards.size], [shots, 10 - shots, shots]);
}

const broken = (error) => async () => {
  throw error;
};

test("an event is written, shown and counted, in that order, before the click is answered", async (t) => {
  const { tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  const calls = [];
  for (const name of ["write", "show", "saveCursor"]) t.mock.method(tabletop, name, async () => calls.push(name) && { effects: [] });
  assert.deepEqual(await host.handle(fire("a"), PLAYER), { ok: true, result: { kind: "resolved", seq: 1, card: 1 } });
  assert.deepEqual(calls, ["write", "show", "saveCursor"]);
});

test("quick clicks keep their order, and each says truly what it had seen", async (t) => {
  const { bridge, tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  const delays = [settle, async () => {}, settle, settle];
  t.mock.method(tabletop, "controls", () => delays.shift()().then(() => true));
  const answers = ["a", "b", "c"].map((id) => host.handle(fire(id), PLAYER));
  await answers[0];
  await Promise.all([...answers, host.handle(fire("d"), PLAYER)]);
  const sent = bridge.received("request");
  assert.deepEqual(sent.map(({ id }) => id), ["p1:a", "p1:b", "p1:c", "p1:d"]);
  for (const { seen, request } of sent) assert.equal(request.weapon.loaded, 10 - seen);
  assert.ok(sent[3].seen > 0);
});

test("a new host catches up from the cursor before it reads a sheet", async (t) => {
  const table = setTable(t);
  for (const id of "abcde") table.bridge.store(id);
  table.tabletop.cursor = { journal: "first", seq: 0 };
  const { host } = await table.openTab();
  await host.handle(fire("f"), PLAYER);
  assert.equal(table.bridge.received("request")[0].seen, 5);
  assertLanded(table, 6);
});

for (const cursor of [null, { journal: "lost", seq: 1 }]) {
  test(`an unknown journal is adopted at the welcome (cursor ${cursor?.journal})`, async (t) => {
    const { bridge, tabletop, openTab } = setTable(t);
    for (const id of "abc") bridge.store(id);
    tabletop.cursor = cursor;
    await openTab();
    assert.deepEqual([tabletop.cursor.journal, tabletop.cursor.seq], ["first", 3]);
    assert.deepEqual([tabletop.weapon("ned").loaded, tabletop.warnings.length], [10, cursor ? 1 : 0]);
  });
}

const AHEAD = { journal: "first", seq: 7 };

for (const cursor of [AHEAD, { journal: "second", seq: 1, earlier: [AHEAD] }]) {
  test(`an older copy is renamed, so old stamps hide no new shot (cursor in the ${cursor.journal})`, async (t) => {
    const { tabletop, openTab } = setTable(t);
    tabletop.cursor = cursor;
    tabletop.stamps.set("ned", AHEAD);
    const { host } = await openTab();
    await host.handle(fire("a"), PLAYER);
    const { journal, seq, earlier } = tabletop.cursor;
    assert.deepEqual([journal, seq, earlier.at(-1), tabletop.weapon("ned").loaded], ["first-restored", 1, AHEAD, 9]);
  });
}

test("a standby and a watcher act through the host, and write nothing themselves", async (t) => {
  const table = setTable(t);
  await table.openTab();
  const standby = await table.openTab();
  const write = t.mock.method(table.tabletop, "write");
  assert.ok((await standby.host.handle(fire("a"), PLAYER)).ok);
  const ask = askHost(table.connect({ watch: true }), PLAYER);
  assert.ok((await ask(fire("b"))).ok);
  assert.equal((await ask(fire("c", { shooter: "foe" }))).error.code, "forbidden");
  assert.equal(write.mock.callCount(), 2);
  assertLanded(table, 2);
});

for (const stored of [true, false]) {
  const when = `${stored ? "after" : "before"} the bridge stores it`;

  for (const tabs of [1, 2]) {
    test(`a click whose link drops ${when} lands once, with ${tabs} tabs`, async (t) => {
      const table = setTable(t);
      const { host, connection } = await table.openTab();
      if (tabs === 2) await table.openTab();
      table.loseNext("request", { stored });
      const click = watch(host.handle(fire("a"), PLAYER));
      await table.pass(250);
      assert.deepEqual([click.value.ok, connection.status.state], [true, tabs === 2 ? "standby" : "host"]);
      assertLanded(table, 1);
    });
  }

  test(`a standby's click lands once when the host leaves ${when}`, async (t) => {
    const table = setTable(t);
    await table.openTab();
    const { host } = await table.openTab();
    table.loseNext("request", { stored });
    const click = watch(host.handle(fire("a"), PLAYER));
    await table.pass(500);
    assert.ok(click.value.ok);
    assertLanded(table, 1);
  });
}

test("a host that dies between the write and the card leaves one deduction and one card", async (t) => {
  const table = setTable(t);
  const first = await table.openTab();
  const second = await table.openTab();
  t.mock.method(table.tabletop, "show", () => new Promise(() => first.connection.stop()), { times: 1 });
  first.host.handle(fire("a"), PLAYER);
  await settle();
  assert.ok((await second.host.handle(fire("a"), PLAYER)).ok);
  assertLanded(table, 1);
});

test("a click that has landed is not refused because its retry was", async (t) => {
  const table = setTable(t);
  const { host } = await table.openTab();
  table.loseNext("request", { stored: true });
  const click = watch(host.handle(fire("a"), PLAYER));
  await settle();
  table.bridge.intercept = ({ type, id }, socket) => type === "request" && !socket.refuse(id, "rate_limited");
  await table.pass(500);
  table.bridge.intercept = () => false;
  await table.pass(250);
  assert.ok(click.value.ok);
  assertLanded(table, 1);
});

test("a click is not tried again in a different journal", async (t) => {
  const table = setTable(t);
  const { host } = await table.openTab();
  table.loseNext("request", { stored: false });
  table.bridge.journal = "second";
  const click = watch(host.handle(fire("a"), PLAYER));
  await table.pass(250);
  assert.match(click.value.error.message, /different journal/);
  assertLanded(table, 0);
});

test("with the bridge down a click is refused, and never lands", async (t) => {
  const table = setTable(t);
  const { host } = await table.openTab();
  table.bridge.stop();
  await settle();
  const click = watch(host.handle(fire("a"), PLAYER));
  await table.pass(500);
  assert.equal(click.value.error.code, "unavailable");
  table.bridge.up = true;
  await table.pass(5000);
  assertLanded(table, 0);
});

for (const [away, shots] of [[11_000, 1], [31_000, 0]]) {
  test(`a click in flight is told it is late, and lands ${shots} times if the bridge is away ${away} ms`, async (t) => {
    const table = setTable(t);
    const { host } = await table.openTab();
    table.loseNext("request", { stored: false });
    table.bridge.up = false;
    const click = watch(host.handle(fire("a"), PLAYER));
    await table.pass(away);
    assert.equal(click.value.error.code, "late");
    table.bridge.up = true;
    await table.pass(10_000);
    assertLanded(table, shots);
  });
}

test("the GM hears of a late click that is refused after all", async (t) => {
  const { tabletop, openTab, pass } = setTable(t);
  const { host } = await openTab();
  t.mock.method(tabletop, "read", () => new Promise((resolve) => setTimeout(resolve, 12_000, null)));
  const click = watch(host.handle(fire("a"), PLAYER));
  await pass(13_000);
  assert.equal(click.value.error.code, "late");
  assert.match(tabletop.warnings.join(), /Player’s click did not go through after all.*no longer on the table/);
});

for (const step of ["write", "saveCursor"]) {
  test(`a failing ${step} is reported, holds up new clicks, and is made once when it can be`, async (t) => {
    const table = setTable(t);
    const { host } = await table.openTab();
    const failing = t.mock.method(table.tabletop, step, broken(new Error("hp 77 is locked")));
    const click = watch(host.handle(fire("a"), PLAYER));
    await table.pass(20_000);
    assert.match(click.value.error.message, /went through.*Do not click again/);
    assert.equal(table.tabletop.warnings.length, 1);
    assert.match((await host.handle(fire("b"), GM)).error.message, /hp 77 is locked/);
    assert.doesNotMatch((await host.handle(fire("c"), PLAYER)).error.message, /77/);
    failing.mock.restore();
    await table.pass(10_000);
    assertLanded(table, 1);
    assert.equal(table.tabletop.cursor.seq, 1);
  });
}

test("a change that a sheet cannot take is reported to the GM and to whoever clicked, and the rest is made", async (t) => {
  const { bridge, tabletop, openTab, connect } = setTable(t);
  const { host } = await openTab();
  bridge.effects = [
    { token: "ned", weapon: "musket", path: ["loaded"], op: "add", value: -1 },
    { token: "ned", path: ["pouches", "left", "rounds"], op: "add", value: 2 },
    { token: "foe", path: ["hp"], op: "add", value: -7 },
    { token: "foe", path: ["conditions"], op: "mark", value: "shaken" },
  ];
  bridge.intercept = ({ type }) => void (type === "request" && tabletop.sheets.delete("foe"));
  const { result } = await host.handle(fire("a"), PLAYER);
  assert.match(result.warning, /^This went through, but a sheet did not take the change\D*$/);
  assert.equal(tabletop.weapon("ned").loaded, 9);
  assert.equal(tabletop.warnings.length, 2);
  assert.match(tabletop.warnings[0], /^NED’s sheet .* by hand: pouches, left, rounds \+2\.$/);
  assert.match(tabletop.warnings[1], /^FOE’s sheet .* by hand: hp -7; mark Badly shaken\.$/);

  bridge.effects = [{ token: "ned", weapon: "musket", path: ["jammed"], op: "set", value: false }];
  bridge.intercept = ({ type }) => void (type === "request" && tabletop.sheets.get("ned").weapons.pop());
  const desk = askHost(connect({ watch: true }), GM);
  assert.match((await desk(fire("b", { targets: [] }))).result.warning, /^NED’s sheet .* by hand: turn off Musket, jammed\.$/);
});

test("two tokens of one sheet are written together, under one stamp", async (t) => {
  const { bridge, tabletop, openTab } = setTable(t);
  await openTab();
  bridge.store("a", { effects: ["twin", "other twin"].map((token) => ({ token, sheet: "foe", path: ["hp"], op: "add", value: -7 })) });
  await settle();
  assert.deepEqual([tabletop.sheets.get("foe").fields.hp, tabletop.warnings], [63, []]);
});

test("a card that can never be posted is reported, and play goes on", async (t) => {
  const { tabletop, openTab, pass } = setTable(t);
  const { host } = await openTab();
  t.mock.method(tabletop, "show", broken(new Error("Too long")));
  const click = watch(host.handle(fire("a"), PLAYER));
  await pass(3000);
  assert.ok(click.value.ok);
  assert.match(tabletop.warnings.at(-1), /card 1 could not be posted.*Too long/);
});

test("a card waits for a chat that is only away", async (t) => {
  const table = setTable(t);
  const { host } = await table.openTab();
  t.mock.method(table.tabletop, "show", broken(new Refused("unavailable", "No chat")), { times: 6 });
  host.handle(fire("a"), PLAYER);
  await table.pass(20_000);
  assertLanded(table, 1);
});

test("a repeated id is answered even though its token has gone", async (t) => {
  const { bridge, tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  const declare = { id: "d", do: "declare", shooter: "ned", shots: [fire(), fire()] };
  const first = [await host.handle(fire("a"), PLAYER), await host.handle(declare, PLAYER)];
  tabletop.sheets.delete("ned");
  assert.deepEqual([await host.handle(fire("a"), PLAYER), await host.handle(declare, PLAYER)], first);
  assert.equal((await host.handle(fire("b"), PLAYER)).ok, false);
  assert.equal(bridge.events.length, 3);
});

test("the description follows settings and reconnects, on standby too", async (t) => {
  const { bridge, openTab, pass } = setTable(t);
  const first = await openTab();
  const { host } = await openTab();
  const heard = [];
  host.on("description", ({ settings }) => heard.push(settings.table));
  await first.host.handle({ id: "s", do: "settings", settings: { table: { show_numbers: true } } }, GM);
  await settle();
  assert.deepEqual(host.description.settings.table, { show_numbers: true });
  bridge.sockets[1].drop();
  await pass(250);
  assert.deepEqual(heard, [{ show_numbers: true }, {}]);
});

test("a stopped host writes nothing more", async (t) => {
  const { bridge, tabletop, openTab } = setTable(t);
  const { host } = await openTab();
  host.stop();
  bridge.store("a");
  await settle();
  assert.equal(tabletop.weapon("ned").loaded, 10);
  assert.equal((await host.handle(fire("b"), GM)).error.code, "unavailable");
});
