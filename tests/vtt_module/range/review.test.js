// The GM's review of a card, and what the player's side is shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { all, assertSays, fill, named, one, says, until } from "../support/page.js";
import {
  apply, attack, cards, conditions, confirm, CULTIST, drop, hasButton, isMarked, macro, notice, plan, played, posting, push, range, reads, roll, scene,
  settings, side, TWO_HITS, typeCount, VERA,
} from "./support.js";

test("undoing the first of three shots, after a hand edit, gives back its rounds alone", async () => {
  const first = await attack("Full auto", TWO_HITS);
  await attack("Burst", { tens: "10 20", ones: "5", damage: "1 1" });
  await attack("Single shot", { tens: "70", ones: "5" });
  await reads(VERA, "ammunition", 24);
  await typeCount("Loaded", "17");

  await push("Undo", first);

  await isMarked(first, "undone");
  await reads(VERA, "ammunition", 37);
  assert.deepEqual([cards().length, hasButton("Undo", first)], [3, false]);
});

test("undo takes back applied damage and conditions, and Restore brings them back", async () => {
  const card = await attack("Full auto", { ...TWO_HITS, damage: "9 9" });
  await apply(card);
  await reads(CULTIST, "hit points", 0);
  assert.ok(conditions(CULTIST).includes("Down"));
  await push("Undo", card);
  await reads(CULTIST, "hit points", 11);
  assert.deepEqual(conditions(CULTIST), []);

  await push("Restore", card);
  await isMarked(card, "resolved");
  await reads(CULTIST, "hit points", 0);
  await reads(VERA, "ammunition", 30);
  assert.ok(conditions(CULTIST).includes("Down"));
});

test("a card is not restored once its rounds have been fired again", async () => {
  await typeCount("Loaded", "25");
  const card = await attack("Full auto", TWO_HITS);
  await push("Undo", card);
  await isMarked(card, "undone");
  await attack("Full auto", TWO_HITS);
  await push("Restore", card);
  await says(one("[role=alert]", card), "Thompson");
  await isMarked(card, "undone");
  await reads(VERA, "ammunition", 5);
});

test("a refund that cannot be written is reported on its card", async () => {
  const card = await attack("Full auto", TWO_HITS);
  await push(`Remove ${VERA}`);
  await confirm("Remove");
  await push("Undo", card);
  await says(card, `${VERA} is no longer on the table`);
});

test("an amendment offers only what applies to the weapon", async () => {
  await push("Amend", await attack("Single shot", { tens: "70", ones: "0" }));
  const offered = ["shots", "half_blast", "range", "luck"].filter((name) => one("dialog").querySelector(`[data-field="${name}"]`));
  assert.deepEqual(offered, ["range", "luck"]);
  await confirm("Cancel");
});

test("a table can apply damage at once", async () => {
  await settings({ apply_at_once: true });
  const card = await attack("Full auto", TWO_HITS);
  await reads(CULTIST, "hit points", 2);
  assert.ok(!hasButton("Apply damage", card));
});

test("an attack is held, changed, approved and amended", async () => {
  await settings({ hold_for_approval: true });
  await side("Player");
  await isMarked(await macro("Full auto"), "waiting");
  assert.ok(!hasButton("Approve"));
  await reads(VERA, "ammunition", 50);

  await side("GM");
  const [card] = cards();
  await push("Change", card);
  roll({ tens: "20 80", ones: "7", damage: "4" });
  await confirm("Approve", { mode: "burst" });
  await isMarked(card, "resolved");
  assertSays(card, "Burst");
  await reads(VERA, "ammunition", 40);

  // The player spends Luck: the 87 becomes a 57, which hits and costs no second volley.
  await push("Amend", card);
  roll({ tens: "20 50", damage: "4 1" });
  await confirm("Amend");
  await reads(VERA, "ammunition", 45);
  await apply(card);
  await reads(CULTIST, "hit points", 2);

  assert.equal(cards().length, 1);
  assert.deepEqual((await played()).map(({ kind }) => kind), ["settings", "held", "resolved", "amended", "applied"]);
});

test("a declined attack spends nothing, and tells the player why", async () => {
  await settings({ hold_for_approval: true });
  await side("Player");
  await macro("Burst");
  await side("GM");
  await push("Decline");
  await confirm("Decline", { reason: "The door is shut" });
  await side("Player");
  await isMarked(cards()[0], "declined");
  assertSays(cards()[0], "The door is shut");
  await reads(VERA, "ammunition", 50);
});

test("hand-rolled dice that do not fit are refused in the dialog", async () => {
  await plan("Full auto", { tens: "20", ones: "7" });
  await push("Fire");
  await until(() => assert.match(one("dialog footer [role=alert]").textContent, /tens/i));
  roll(TWO_HITS);
  assertSays(await posting(() => confirm("Fire")), "by hand");
  await reads(VERA, "ammunition", 30);
});

// ---- The player's side

/** Text, attributes, and what is typed in any box. */
const pageSource = () => document.documentElement.outerHTML + all("input, textarea").map(({ value }) => value).join(" ");

function giveFoes(fields) {
  const foes = range.view.tokens.filter((token) => token.side === "foe");
  return range.send({ type: "put_sheets", sheets: foes.map((foe) => ({ ...foe, fields: { ...foe.fields, ...fields }, full: {} })) });
}

/** All that a player can bring on to the page: the dialog with its odds, and their own shot. */
async function playersView(mode) {
  await side("Player");
  await plan(mode);
  await says(".enfilade-mode-odds", "%");
  const source = pageSource();
  await posting(() => confirm("Fire"));
  return source + pageSource();
}

// Foes are given numbers in the 73,000s: a hit leaves them there, and nothing else on the page comes near.
const HIDDEN = /(?<![\w.])73,?\d{3}(?!\w)/;
for (const [label, fields, mode, dice] of [
  ["Call of Cthulhu", { hp: 73555, max_hp: 73999, armour: "73100" }, "Full auto", TWO_HITS],
  ["Star Wars D6", { hp: 73555 }, "Burst", { attack: "5 5 5 5 5 5", defence: "2 2 2", armour: "2" }],
]) {
  test(`no hidden number is anywhere in the player's page: ${label}`, async () => {
    await scene(label);
    await giveFoes(fields);
    assert.match((await attack(mode, dice)).innerHTML, HIDDEN);
    assert.match(named("ul", "Foes").innerHTML, HIDDEN);

    assert.equal(HIDDEN.exec(await playersView(mode))?.[0], undefined);
    assert.equal(all("[role=meter]", named("ul", "Foes")).length, 0);
  });
}

test("no point of a foe's armour or structure is in the player's page", async () => {
  const locations = ["HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL"];
  const each = (names, points) => Object.fromEntries(names.map((name) => [name, points]));
  await scene("BattleTech");
  await giveFoes({ armour: each([...locations, "CTR", "LTR", "RTR"], 787), structure: each(locations, 653) });
  await apply(await attack("Single Shot", { attack: "6 6", location: "3 4" }));
  await says("#field", "767");
  const hidden = /(?<![\w.-])(787|767|747|653)(?!\w)/g;
  for (const points of ["787", "767", "653"]) assert.ok(pageSource().match(hidden).includes(points));

  assert.equal((await playersView("Single Shot")).match(hidden), null);
});

test("a table can show the numbers, and hide them again on cards already posted", async () => {
  await attack("Full auto", TWO_HITS);
  await settings({ show_numbers: true });
  await side("Player");
  await reads(CULTIST, "hit points", 11);
  await says("#log", "11 → 2");

  await side("GM");
  await settings({ show_numbers: false });
  await side("Player");
  await says("#log", "9 damage");
  assert.doesNotMatch(one("#log").textContent, /11 → 2/);
});

test("a secret attack leaves no card for the players", async () => {
  await push("Fire as Lookout");
  await plan("Single shot");
  fill({ secret: true });
  await posting(() => confirm("Fire"));
  await side("Player");
  assert.deepEqual([cards().length, pageSource().includes("shotgun")], [0, false]);
});

test("the player acts as a player, and has none of the GM's controls", async () => {
  await push("Fire as Lookout");
  await side("Player");
  assertSays(await macro("Single shot"), VERA);
  assert.equal((await played())[0].user.gm, false);
  assert.deepEqual(["Undo", "Table", "Start combat", "Add a foe", `Edit ${VERA}`, "Fire as Lookout"].filter((name) => hasButton(name)), []);
  drop("{}", "table.json", "Foes");
  await notice("Only the GM");
});
