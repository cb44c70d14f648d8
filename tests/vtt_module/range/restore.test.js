// A backup is restored under a range that is in play.

import assert from "node:assert/strict";
import { test } from "node:test";
import { all, assertSays, one, says, until } from "../support/page.js";
import {
  attack, backUp, cards, elsewhere, goTo, macro, newTable, played, push, range, reads, scene, settings, side, table, TWO_HITS, VERA, visit,
} from "./support.js";

const RESTORED = "A backup has been restored";
const isQuiet = () => assert.deepEqual([one("#banners").textContent, one("#notice").textContent], ["", ""]);

test("the GM is told once, and a form for a card that has gone cannot change the card that takes its number", async () => {
  const restore = await backUp();
  await push("Amend", await attack("Full auto", TWO_HITS));
  await restore();
  await says("#banners", RESTORED);
  await reads(VERA, "ammunition", 50);

  await elsewhere({ type: "act", shooter: "vera", weapon: "thompson", targets: ["cultist"], options: { mode: "single" } });
  await until(() => assert.equal(cards().length, 1));
  one('dialog [data-field="bonus"] input').value = "1";
  await push("Amend", one("dialog footer"));
  await says("dialog", "from before the backup was restored");
  assert.equal((await played()).length, 1);
  await push("Cancel");

  assertSays(one("#banners"), RESTORED);
  await push("Dismiss", one("#banners"));
  await macro("Reload");
  isQuiet();
  await visit(`#table=${table}`);
  isQuiet();
});

test("a player is told, and not that their waiting attack went with a new scene", async () => {
  await settings({ hold_for_approval: true });
  const restore = await backUp();
  await side("Player");
  await macro("Single shot");
  await restore();
  await says("#banners", RESTORED);
  assert.deepEqual([cards().length, one("#notice").textContent], [0, ""]);
});

test("a player whose phone had put the page away is told when it is opened again, once", async () => {
  const { link } = await elsewhere({ type: "invite", name: "Sam", sheets: ["vera"] });
  await visit(link);
  const restore = await backUp();
  await macro("Single shot");
  const address = location.hash;
  range.close();
  await restore();
  await visit(address);
  await says("#banners", RESTORED);
  await visit(address);
  isQuiet();
});

test("no card is left marked as new, and a distance that is said afterwards still reaches everyone", async () => {
  await scene("BattleTech");
  const restore = await backUp();
  const { shooter, targets: [target] } = range.view.aim;
  const fireFrom = (distance) => elsewhere({ type: "act", shooter: target.id, weapon: target.weapons[0].id, targets: [shooter.id], options: { distance } });
  range.close();
  await fireFrom(4);
  await visit(`#table=${table}`);
  assert.equal(all("[data-missed]").length, 1);
  await restore();
  await says("#banners", RESTORED);

  await fireFrom(2);
  await says(".chips", "Distance in hexes: 2");
  assert.equal(all("[data-missed]").length, 0);
});

test("a table that is newer than the backup closes, and names that as a cause", async () => {
  const restore = await backUp();
  await goTo(`#table=${await newTable("Star Wars D6")}`);
  await says("#shooter-panel", "Joren");
  await restore();
  await says("#banners", "an earlier backup restored");
});
