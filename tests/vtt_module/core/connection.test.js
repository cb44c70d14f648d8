import assert from "node:assert/strict";
import { test } from "node:test";
import { backoff } from "../../../vtt_module/core/timing.js";
import { setTable, settle, watch } from "./support/table.js";

const shot = (id) => ({ type: "request", id });

test("a frame sent while first connecting waits for the welcome", async (t) => {
  const event = await setTable(t).connect().send(shot("a"));
  assert.deepEqual([event.id, event.seq], ["a", 1]);
});

test("a declaration is answered by its last event", async (t) => {
  const event = await setTable(t).connect().send({ type: "declare", id: "d", requests: [{}, {}, {}] });
  assert.equal(event.id, "d#3");
});

test("one id sent twice at once gives both senders the event", async (t) => {
  const connection = setTable(t).connect();
  const events = await Promise.all([connection.send(shot("a")), connection.send(shot("a"))]);
  assert.deepEqual(events.map(({ seq }) => seq), [1, 1]);
});

test("of two frames with one id, only the one that was refused is told so", async (t) => {
  const { bridge, connect } = setTable(t);
  const connection = connect();
  bridge.intercept = ({ type, id }, socket) => type === "request" && bridge.received(type).length === 1 && !socket.refuse(id, "rate_limited");
  const [first, second] = await Promise.allSettled([connection.send(shot("a")), connection.send(shot("a"))]);
  assert.deepEqual([first.reason.code, second.value.seq], ["rate_limited", 1]);
});

for (const stored of [true, false]) {
  test(`a frame lost ${stored ? "after" : "before"} it was stored is answered, and heard once`, async (t) => {
    const { bridge, connect, pass, loseNext } = setTable(t);
    const connection = connect();
    const heard = [];
    connection.on("event", ({ id }) => heard.push(id));
    loseNext("request", { stored });
    const sent = watch(connection.send(shot("a")));
    await pass(250);
    assert.equal(sent.value.id, "a");
    assert.deepEqual(bridge.received("request").map(({ id }) => id), ["a", "a"]);
    assert.deepEqual(heard, ["a"]);
  });
}

test("events missed while away arrive in order, even if a listener throws", async (t) => {
  const { bridge, connect, pass } = setTable(t);
  t.mock.method(console, "error", () => {});
  bridge.store("before joining");
  const connection = connect({ watch: true });
  const heard = [];
  connection.on("event", () => assert.fail());
  connection.on("event", ({ seq }) => heard.push(seq));
  await settle();
  bridge.sockets[0].drop();
  bridge.store("b");
  bridge.store("c");
  await pass(250);
  assert.deepEqual(heard, [2, 3]);
});

test("a frame is not resent into a different journal", async (t) => {
  const { bridge, connect, pass, loseNext } = setTable(t);
  const connection = connect();
  await settle();
  loseNext("request", { stored: false });
  bridge.journal = "second";
  const sent = watch(connection.send(shot("a")));
  await pass(250);
  assert.equal(sent.error.code, "conflict");
  assert.equal(connection.journal, "second");
  assert.deepEqual(bridge.events, []);
});

test("with the bridge down a frame is refused, and is not sent when it returns", async (t) => {
  const { bridge, connect, pass } = setTable(t);
  const connection = connect();
  await settle();
  bridge.stop();
  await settle();
  const sent = watch(connection.send(shot("a")));
  await pass(500);
  assert.equal(sent.error.code, "unavailable");
  assert.match(sent.error.message, /enfilade serve/);
  bridge.up = true;
  await pass(10_000);
  assert.equal(connection.status.state, "host");
  assert.deepEqual(bridge.events, []);
});

test("a frame does not wait out the backoff to find that the bridge is back", async (t) => {
  const { bridge, connect, pass } = setTable(t);
  bridge.up = false;
  const connection = connect();
  await pass(30_000);
  assert.ok(bridge.dials >= 7 && bridge.dials <= 12, `${bridge.dials} dials`);
  bridge.up = true;
  assert.equal((await connection.send(shot("a"))).seq, 1);
});

test("backoff doubles up to ten seconds, with jitter", (t) => {
  const random = t.mock.method(Math, "random", () => 1);
  assert.deepEqual([1, 2, 3, 2000].map(backoff), [250, 500, 1000, 10_000]);
  random.mock.mockImplementation(() => 0);
  assert.deepEqual([1, 2000].map(backoff), [125, 5000]);
});

test("an idle link is pinged every 20 s, and replaced when it falls silent", async (t) => {
  const { bridge, connect, pass } = setTable(t);
  connect();
  await pass(40_000);
  assert.deepEqual([bridge.received("ping").length, bridge.dials], [2, 1]);
  bridge.host.deaf = true;
  await pass(29_000);
  assert.equal(bridge.dials, 2);
});

test("a frame that is never answered is late, and then no longer resent", async (t) => {
  const { bridge, connect, pass } = setTable(t);
  bridge.intercept = ({ type }) => type === "request";
  const sent = watch(connect().send(shot("a")));
  await pass(30_000);
  assert.equal(sent.error.code, "late");
  bridge.intercept = () => false;
  bridge.host.drop();
  await pass(1000);
  assert.deepEqual(bridge.events, []);
});

test("a frame that would close the socket is refused unsent, by its size in bytes", async (t) => {
  const { bridge, connect } = setTable(t);
  const connection = connect();
  await assert.rejects(connection.send({ type: "import", data: "é".repeat(300_000) }), /too big/);
  await connection.send({ type: "import", data: "e".repeat(300_000) });
  assert.equal(bridge.received("import").length, 1);
});

for (const [code, more, state, words] of [
  ["unauthorised", {}, "refused", /Pair again/],
  ["unauthorised", { revoked: true }, "refused", /has been revoked/],
  ["invalid_request", { protocol: 2, version: "9.0" }, "refused", /9\.0.*too new/],
  ["rate_limited", {}, "down", /Wait/],
  ["unavailable", {}, "down", /Wait/],
]) {
  test(`a hello answered with ${code} leaves the connection ${state}`, async (t) => {
    const { bridge, connect, pass } = setTable(t);
    bridge.intercept = (_, socket) => !socket.deliver({ type: "error", id: null, error: { code, message: "Wait." }, ...more });
    const connection = connect();
    await pass(2000);
    assert.equal(connection.status.state, state);
    assert.match(connection.status.error.message, words);
    assert.equal(bridge.dials > 1, state === "down");
  });
}

test("an address that the browser forbids is reported to each sender", async (t) => {
  const connection = setTable(t).connect({ openSocket: () => assert.fail("SecurityError") });
  assert.equal(connection.status.state, "refused");
  await assert.rejects(connection.send(shot("a")), /will not open ws:\/\/bridge\/ws/);
});

test("stopping answers what was waiting, and dials no more", async (t) => {
  const { bridge, connect, pass } = setTable(t);
  bridge.intercept = ({ type }) => type === "request";
  const connection = connect();
  const sent = watch(connection.send(shot("a")));
  await settle();
  connection.stop();
  await pass(1000);
  assert.deepEqual([sent.error.code, connection.status.state, bridge.dials], ["late", "down", 1]);
});
