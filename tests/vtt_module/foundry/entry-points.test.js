import assert from "node:assert/strict";
import { test } from "node:test";
import { cocGun, investigator } from "./support/actors.js";
import { openWorld } from "./support/foundry.js";

const coc = (options) => openWorld("CoC7", "8.15", { nell: investigator("Nell", { knife: cocGun("Knife", { properties: { rngd: false } }) }) }, options);
const roll = (item) => fromUuidSync("Actor.nell").weaponRoll(fromUuidSync(`Actor.nell.Item.${item}`));

for (const modules of [[], ["lib-wrapper"]]) {
  test(`a gun fires the house rule and a knife the system's, with the modules [${modules}]`, async () => {
    const fired = await coc({ modules }).wrap();
    await roll("tommy");
    assert.deepEqual([fired, game.messages.size], [["nell tommy"], 0]);
    await roll("knife");
    assert.deepEqual([fired, game.messages.size, globalThis.libWrapper?.wrapped.length ?? 0], [["nell tommy"], 1, modules.length]);
  });
}

test("the world's setting gives the gun back to the system, with no reload", async () => {
  const fired = await coc().wrap();
  await game.settings.set("enfilade", "sheetGuns", false);
  await roll("tommy");
  assert.deepEqual([fired, game.messages.size], [[], 1]);
});

test("the GM is told that an entry point has moved, once for each version of the system", async () => {
  const { wrap, notices } = coc();
  CONFIG.Actor.documentClass.prototype.weaponRoll = undefined;
  for (const version of ["9.0", "9.0", "9.1"]) {
    game.system.version = version;
    await wrap();
  }
  assert.deepEqual(notices.map((notice) => notice.split(" does not fire")[0]), ["CoC7 9.0", "CoC7 9.1"]);
});

for (const modules of [[], ["lib-wrapper"]]) {
  test(`an entry point that cannot be wrapped counts as moved, with the modules [${modules}]`, async (t) => {
    t.mock.method(console, "warn", () => {});
    const { wrap, notices } = coc({ modules });
    const { prototype } = CONFIG.Actor.documentClass;
    Object.defineProperty(prototype, "weaponRoll", { value: prototype.weaponRoll, writable: false, configurable: false });
    const fired = await wrap();
    await roll("tommy");
    assert.deepEqual([fired, game.messages.size], [[], 1]);
    assert.match(notices.join(), /^CoC7 8.15 does not fire/);
  });
}
