// Invitations, coming back to a table, and clicks that lose their way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GIVE_UP_MS } from "../../../vtt_module/core/link.js";
import { all, assertSays, named, one, says, until } from "../support/page.js";
import {
  attack, cards, confirm, elsewhere, goTo, hasButton, macro, newTable, notice, plan, played, push, range, reads, roll, scene, settings, side, table, TWO_HITS,
  typeCount, VERA, visit,
} from "./support.js";

const invite = (name = "Sam", sheets = ["vera"]) => elsewhere({ type: "invite", name, sheets });
const SHOT = { type: "act", shooter: "vera", weapon: "thompson", targets: ["cultist"], options: { mode: "single" }, dice: { tens: [70], ones: [0] } };

async function opensNothing(words) {
  await says("#banners", words);
  assert.deepEqual([all(".token").length, cards().length, one("main").hidden], [0, 0, true]);
}

test("an invitation leaves the address, and the browser finds its way back with or without it", async () => {
  const { link, token } = await invite();
  localStorage.clear();
  await visit(link);
  assert.ok(!location.href.includes(token));
  for (const address of [location.hash, `#table=${table}`, ""]) {
    await visit(address);
    assertSays(one(".seat"), "Sam");
    assert.deepEqual(["GM", "Table", "Players"].filter((name) => hasButton(name)), []);
  }
  await typeCount("Loaded", "7");
  await macro("Single shot");
  await reads(VERA, "ammunition", 6);
});

test("a GM who has tried a player's link is still the GM", async () => {
  await visit((await invite()).link);
  await visit(`#table=${table}`);
  assert.ok(hasButton("Table"));
});

test("a wrong link, a cut one, another table's, or a copied address says so and opens nothing", async () => {
  const { link, token } = await invite();
  const other = await newTable();
  for (const [address, words] of [
    [`${link}x`, "does not open the table"],
    [`#table=${other}&invite=${token}`, "another table's"],
    [`#invite=${token}`, "cut short"],
    [`#table=${table}&player=somebody`, "does not have their invitation"],
  ]) {
    await goTo(address);
    await opensNothing(words);
  }
});

for (const [what, end] of [["a revoked invitation", ({ player }) => ({ type: "uninvite", player })], ["a deleted table", () => ({ type: "delete_table" })]]) {
  test(`${what} closes the player's page at once`, async () => {
    const invited = await invite();
    await visit(invited.link);
    await macro("Single shot");
    await elsewhere(end(invited));
    await opensNothing("revoked it or deleted the table");
  });
}

test("a GM's other tab says that its table was deleted, and does not make it again", async () => {
  await elsewhere({ type: "delete_table" });
  await opensNothing("deleted");
});

test("a player with no character watches until they are given one", async () => {
  const { link, player } = await invite("Sam", []);
  await goTo(link);
  await says("#shooter-panel", "no character");
  await elsewhere({ type: "assign", player, sheets: ["vera"] });
  await macro("Single shot");
});

test("the GM sees the table as one player, until that player leaves", async () => {
  const { player } = await invite();
  await visit(`#table=${table}&as=${player}`);
  assertSays(one(".seat"), "Sam");
  await elsewhere({ type: "uninvite", player });
  await notice("no longer at this table");
  assert.equal(named("button", "GM").ariaPressed, "true");
});

test("the GM and a player keep their own aims", async () => {
  await push("Target Lookout");
  await side("Player");
  assert.equal(named("button", "Target Lookout").ariaPressed, "false");
  await side("GM");
  assert.equal(named("button", "Target Lookout").ariaPressed, "true");
});

test("players enter their own dice only where the table allows it", async () => {
  await visit((await invite()).link);
  await plan("Full auto");
  assert.equal(all("dialog .enfilade-faces").length, 0);
  await confirm("Cancel");
  await elsewhere({ type: "settings", settings: { table: { players_dice: true } } });
  await until(() => assert.ok(range.view.description.settings.table.players_dice));
  await plan("Full auto");
  roll(TWO_HITS);
  await confirm("Fire");
  await says("#log", "by Sam");
  await reads(VERA, "ammunition", 30);
});

test("whoever returns is shown what they missed and what waits, until they fire again", async () => {
  await settings({ hold_for_approval: true });
  await attack("Full auto", TWO_HITS);
  await side("Player");
  await macro("Burst");
  assertSays(one("#briefing"), "1 waiting for the GM");
  await elsewhere(SHOT);

  await side("GM");
  assert.deepEqual(all(".lead").map(({ textContent }) => textContent), ["2 new while you were away", "1 to approve", "1 with damage to apply"]);
  assert.deepEqual(cards().map((card) => card.hasAttribute("data-missed")), [true, true, false]);
  await push("1 with damage to apply");
  assert.equal(document.activeElement, cards()[2]);
  await macro("Reload");
  await until(() => assert.equal(all("[data-missed]").length, 0));
});

test("a long log is fetched a page at a time, and stays fetched when a sheet is edited", async () => {
  await typeCount("Loaded", "100");
  range.close();
  await elsewhere(...Array(60).fill(SHOT));
  await visit(`#table=${table}`);
  assert.ok(cards().length < 60);
  while (hasButton("Earlier cards")) {
    const before = cards().length;
    await push("Earlier cards");
    await until(() => assert.ok(cards().length > before));
  }
  assert.equal(cards().length, 60);
  await typeCount("Loaded", "7");
  assert.equal(cards().length, 60);
});

for (const [stored, words, left] of [[false, "did not go through", 50], [true, "went through after all", 49]]) {
  test(`a click that is unanswered for too long is settled when the bridge is back: it ${words}`, async (t) => {
    const [{ send }, { now }] = [WebSocket.prototype, Date];
    t.mock.method(WebSocket.prototype, "send", function (text) {
      if (JSON.parse(text).type !== "act") return send.call(this, text);
      // The link dies, with or without the frame having crossed it, and the time to send it again runs out.
      t.mock.restoreAll();
      t.mock.method(Date, "now", () => now() + GIVE_UP_MS);
      if (stored) elsewhere(JSON.parse(text));
      this.close();
    });
    await push("Single shot");
    await notice(words);
    await reads(VERA, "ammunition", left);
    assert.equal((await played()).length, 50 - left);
  });
}

test("a player's buttons and dialog say what their odds assume of a foe's skills", async () => {
  await scene("Star Wars D6");
  await side("Player");
  await says("#shooter-panel", "assume Dodge 2D");
  await push("Attack…");
  await says("dialog", "assume Dodge 2D");
});

test("a reset warns the GM of a waiting attack, and tells its player that it has gone", async () => {
  await settings({ hold_for_approval: true });
  await side("Player");
  await macro("Single shot");
  await side("GM");
  await push("Reset this scene");
  await says("dialog", "1 attack that waits for you will be declined");
  await confirm("Cancel");
  await side("Player");
  await elsewhere({ type: "set_scene", ruleset: "coc" });
  await notice("your attack no longer waits");
});
