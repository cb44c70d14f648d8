import assert from "node:assert/strict";
import { mock, test } from "node:test";

const hook = () => ({
  addListener(listener) {
    this.fire = listener;
  },
});

test("the worker speaks every 20 s while a tab is connected, so Chrome leaves it awake", async () => {
  const sockets = [];
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    send = mock.fn();
    close = mock.fn();

    constructor(url) {
      sockets.push(Object.assign(this, { url }));
    }
  };
  const runtime = { onConnect: hook(), getManifest: () => ({ host_permissions: ["https://fire.example:443/*"] }) };
  globalThis.chrome = { runtime, action: { onClicked: hook() } };
  await import("../../../vtt_module/roll20/worker.js");
  mock.timers.enable({ apis: ["setInterval"] });

  const port = { onMessage: hook(), onDisconnect: hook() };
  runtime.onConnect.fire(port);
  const [socket] = sockets;
  mock.timers.tick(20_000);
  mock.timers.tick(20_000);
  port.onDisconnect.fire();
  mock.timers.tick(20_000);

  assert.equal(socket.url, "wss://fire.example/ws");
  assert.deepEqual(
    socket.send.mock.calls.map((call) => JSON.parse(call.arguments[0]).type),
    ["ping", "ping"],
  );
  assert.equal(socket.close.mock.callCount(), 1);
});
