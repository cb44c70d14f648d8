import assert from "node:assert/strict";
import { test } from "node:test";
import { session } from "../../../vtt_module/foundry/session.js";
import { writeSetting } from "../../../vtt_module/foundry/stored.js";
import { openWorld } from "./support/foundry.js";

test("a tab connects when another pairs, even if it hears of the pairing before it has the world's table", async (t) => {
  openWorld("homebrew", "1.0", {});
  const [page, opened] = [new EventTarget(), []];
  globalThis.addEventListener = page.addEventListener.bind(page);
  globalThis.WebSocket = class extends EventTarget {
    constructor(url) {
      super();
      opened.push(url);
    }

    close() {}
  };
  t.after(() => session.host?.stop());
  session.start();

  await writeSetting("pairings", { tables: [{ url: "ws://bridge/ws", token: "secret", table: "my-world-1" }] });
  page.dispatchEvent(Object.assign(new Event("storage"), { key: "enfilade.pairings" }));
  assert.deepEqual(opened, []);
  await writeSetting("table", { world: "my-world", name: "my-world-1" });
  assert.deepEqual(opened, ["ws://bridge/ws"]);
});
