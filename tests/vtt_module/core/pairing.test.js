import "./support/words.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnose, socketUrl } from "../../../vtt_module/core/pairing.js";
import { ScriptedBridge } from "./support/bridge.js";

test("an address is understood however it is typed or pasted", () => {
  for (const [typed, url] of Object.entries({
    localhost: "ws://localhost:7620/ws",
    " LocalHost:8000/ \n": "ws://localhost:8000/ws",
    "192.168.1.5:80": "ws://192.168.1.5/ws",
    "[::1]": "ws://[::1]:7620/ws",
    "http://localhost:7620/foundry/module.json": "ws://localhost:7620/ws",
    "http://localhost:7620/desk?table=a#log": "ws://localhost:7620/ws",
    "HTTPS://gm:secret@example.org/fire/": "wss://example.org/fire/ws",
    "wss://example.org/ws/": "wss://example.org/ws",
  })) {
    assert.equal(socketUrl(typed), url);
    assert.equal(socketUrl(url), url);
  }
});

test("what is no address is refused with an example", () => {
  for (const typed of ["", "my bridge", "ftp://example.org", "http://", "localhost:99999"]) {
    assert.throws(() => socketUrl(typed), /such as http:\/\/localhost:7620/, typed);
  }
});

for (const [state, words, { page = "http:", url = "ws://localhost:7620/ws", health, answer }] of [
  ["down", /enfilade serve/, {}],
  ["down", /enfilade serve/, { page: "https:" }],
  ["down", /enfilade serve/, { health: { status: "some other server" } }],
  ["blocked", /wss:/, { page: "https:", url: "ws://192.168.1.5:7620/ws" }],
  ["blocked", /proxy/, { health: { protocol: 1 } }],
  ["version", /too old/, { answer: { error: { code: "invalid_request" }, protocol: 0, version: "0.0.1" } }],
]) {
  test(`diagnosed as ${state}: ${words.source}, from an ${page} page`, async (t) => {
    const bridge = new ScriptedBridge();
    bridge.up = Boolean(answer);
    bridge.intercept = (_, socket) => !socket.deliver({ type: "error", ...answer });
    globalThis.location = { protocol: page };
    globalThis.WebSocket = function () {
      return bridge.openSocket();
    };
    t.mock.method(globalThis, "fetch", async () => (health ? Response.json(health) : assert.fail("refused")));
    const diagnosis = await diagnose({ url, token: "t", table: "a" });
    assert.equal(diagnosis.state, state);
    assert.match(diagnosis.message, words);
  });
}
