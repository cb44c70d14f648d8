import assert from "node:assert/strict";
import { test } from "node:test";
import { openWorld } from "./support/foundry.js";

globalThis.foundry = { applications: { api: { DialogV2: class {} } } };
const { remember } = await import("../../../vtt_module/foundry/weapons.js");

test("a shot that has been fired does not fail because the browser cannot remember it", async () => {
  const { notices } = openWorld("homebrew", "1.0", {});
  await game.settings.set("enfilade", "choices", '{"version": 2}');
  await remember({ id: "nell" }, "tommy");
  assert.match(notices.join(), /stored by a newer Enfilade/);
  assert.equal(game.settings.get("enfilade", "choices"), '{"version": 2}');
});
