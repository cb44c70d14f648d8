// Tokens, 'Mechs' record sheets, and the files that bring them to the table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { all, assertSays, buttons, fill, named, one, says, until } from "../support/page.js";
import {
  aimAt, apply, attack, cards, conditions, confirm, count, CULTIST, drop, exported, hasButton, hasPoints, importTable, macro, meter, notice, pick, push, reads,
  scene, settings, take, token, TWO_HITS, typeCount, VERA,
} from "./support.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const windows1252 = (text) => Buffer.from(text.replaceAll("’", "\x92"), "latin1");

test("a new token with a new weapon fires", async () => {
  await push("Add a player's token");
  fill({ name: "Silas Marsh", hp: "14", max_hp: "14" });
  await push("Add a weapon");
  fill({ name: "Lewis gun", skill: "40", damage: "2d6+4", loaded: "47", capacity: "47", automatic: "full" }, one('[data-field="weapons"] li'));
  await confirm("Add");

  await push("Fire as Silas Marsh");
  assertSays(await macro("Single shot"), "Lewis gun");
  await reads("Silas Marsh", "ammunition", 46);
  await reads("Silas Marsh", "hit points", 14);
});

test("a form names its bad field, and adds nothing", async () => {
  await push("Add a foe");
  await push("Add");
  await says("dialog footer", "Name is needed");
  await confirm("Cancel");
  assert.equal(all(".token").length, 5);
});

test("a weapon is removed", async () => {
  await push(`Edit ${VERA}`);
  await push("Remove from Weapons");
  await confirm("Save");
  assert.deepEqual(buttons(one(".rack")), [".38 revolver"]);
});

test("a removed target is no longer aimed at", async () => {
  await push(`Remove ${CULTIST}`);
  await confirm("Remove");
  await macro("Single shot");
  assert.ok(!one("main").textContent.includes(CULTIST));
});

test("a squad fights on without its leader", async () => {
  await scene("Star Wars D6");
  await push("Remove Sergeant Orlo");
  await confirm("Remove");
  await apply(await attack("Burst", { attack: "2 2 2 2 2 2", defence: "5 5" }, { suppress: true }));
  assert.deepEqual(conditions("Trooper 1"), ["Suppressed"]);
  await push("Remove Suppressed from Trooper 1");
  assert.deepEqual(conditions("Trooper 1"), []);
});

test("a reset sets the ready scene again, and keeps the settings", async () => {
  await settings({ apply_at_once: true });
  await push("Start combat");
  await attack("Full auto", TWO_HITS);
  await push("Reset this scene");
  await confirm("Reset");

  assert.deepEqual([cards().length, hasButton("Start combat")], [0, true]);
  await reads(VERA, "ammunition", 50);
  await attack("Full auto", TWO_HITS);
  await reads(CULTIST, "hit points", 2);
});

// ---- 'Mechs

const MECH_FILE = fixture("bombard.mtf");
const [BOMBARD, CULVERIN, PORTCULLIS] = ["Bombardière BMD-1", "Culverin CVN-4", "Portcullis PCL-7"];
const heatIs = (name, words) => until(() => assert.equal(meter(name, "heat").getAttribute("aria-valuetext"), words));

test("an imported 'Mech fires a Double Tap, a cluster and Full Bore", async () => {
  drop(MECH_FILE, "bombard.mtf", "Players");
  await hasPoints(BOMBARD, "CT", 24, 22);
  assert.deepEqual([named("button", "BattleTech").ariaCurrent, named("button", `Fire as ${BOMBARD}`).ariaPressed], ["true", "true"]);

  await take("LB 10-X");
  const card = await attack("Double Tap", { attack: "5 5", cluster: "4 4", location: "3 4 3 4" });
  assert.equal(count("RT-1 slug").value, "8");
  await apply(card);
  await hasPoints(PORTCULLIS, "CT", 14, 27);

  // A 2 on the cluster table lands three pellets, all on the left torso.
  await apply(await attack("Single Shot", { attack: "5 5", cluster: "1 1", location: "4 4 4 4 4 4" }, { munition: "cluster" }));
  assert.equal(count("RT-2 cluster").value, "9");
  await hasPoints(PORTCULLIS, "LT", 21, 18);

  await take("Ultra AC/5");
  await attack("Full Bore", { attack: "1 1" });
  assert.equal(count("LT-1 slug").value, "17");
  assertSays(one(".rack"), "Jammed");
  await heatIs(BOMBARD, "0, and 9 made this round");

  assert.ok(hasButton("Clear jam"));
  await push("Player");
  assert.ok(!hasButton("Clear jam"));
});

test("two shots at one location, fired before either is applied, carry inward", async () => {
  await scene("BattleTech");
  const rightArm = { attack: "6 6", location: "1 2" };
  const [first, second] = [await attack("Single Shot", rightArm), await attack("Single Shot", rightArm)];
  await hasPoints(PORTCULLIS, "RA", 20, 14);
  await apply(first);
  await hasPoints(PORTCULLIS, "RA", 0, 14);
  await apply(second);
  await hasPoints(PORTCULLIS, "RA", 0, 0);
  await hasPoints(PORTCULLIS, "RT", 18, 18);
});

test("all guns are declared at once, and their heat is settled when the round ends", async () => {
  await scene("BattleTech");
  await push("Start combat");
  await push("All guns…");
  for (const [gun, mode] of [["AC/20", "double_tap"], ["LB 10-X AC", "double_tap"], ["Ultra AC/5", "full_bore"]]) fill({ mode }, named("dialog [role=group]", gun));
  await confirm("Fire");
  await heatIs(CULVERIN, "0, and 21 made this round");
  assert.equal(cards().length, 3);

  await push("End turn");
  await push("End round");
  await heatIs(CULVERIN, "1, and 0 made this round");
});

test("a refusal names the bins, and what would work", async () => {
  await scene("BattleTech");
  await typeCount("RT-1 slug", "1");
  await typeCount("RT-2 slug", "1");
  await push("Double Tap");
  await until(() => assert.match(one("#notice").textContent, /one bin.*single shot/i));
  await reads(CULVERIN, "ammunition", 2);
});

test("a picked file that was saved on Windows joins the foes", async () => {
  await scene("BattleTech");
  await pick(windows1252(MECH_FILE.replaceAll("\n", " \r\n")), "BOMBARD.MTF", "Add a foe from a .mtf file");
  await says(named("ul", "Foes"), BOMBARD);
  await aimAt(BOMBARD);
  await hasPoints(BOMBARD, "LL", 20, 15);
});

test("a cut-off file is refused, and adds nothing", async () => {
  await scene("BattleTech");
  const tokens = all(".token").length;
  drop(MECH_FILE.slice(0, 600), "bombard.mtf", "Foes");
  await until(() => assert.match(one("#notice").textContent, /bombard.mtf was not imported.*cut off/));
  assert.equal(all(".token").length, tokens);
});

// ---- Table files

/** Format 1 as it was first released. Every later version must open it, so it is never edited. */
const FORMAT_1 = fixture("table-format-1.json");

/** Tokens get new ids on the way in. */
const withoutIds = (file) => JSON.parse(JSON.parse(file).tokens.reduce((text, { id }, place) => text.replaceAll(`"${id}"`, `"${place}"`), file));

function changed(change) {
  const table = JSON.parse(FORMAT_1);
  change(table, table.tokens[0].profile);
  return JSON.stringify(table);
}

test("an exported table comes back as it was", async () => {
  await settings({ apply_at_once: true });
  await push("Start combat");
  await attack("Full auto", TWO_HITS);
  const file = await exported();
  await settings({ apply_at_once: false });
  await push("Reset this scene");
  await confirm("Reset");
  await reads(VERA, "ammunition", 50);

  await importTable(file);

  await reads(VERA, "ammunition", 30);
  await reads(CULTIST, "hit points", 2);
  assert.deepEqual(withoutIds(await exported()), withoutIds(file));
});

test("a table of the first format opens in its own scene, and plays", async () => {
  await importTable(FORMAT_1);
  assert.equal(named("button", "Star Wars D6").ariaCurrent, "true");
  assertSays(one(".round"), "Round 3");
  assertSays(token("Sergeant Brühl"), "Leader");
  assert.deepEqual(conditions("Sentry"), ["Suppressed"]);
  await macro("Burst");
  await reads("Zoë D’Arcy", "ammunition", 37);
});

test("every ordinary way of saving a table reads alike", async () => {
  const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
  const utf16 = [`\ufeff${FORMAT_1}`, FORMAT_1].flatMap((text) => [Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]);
  for (const saved of [
    `\ufeff${FORMAT_1}`,
    windows1252(FORMAT_1.replaceAll("\n", "\r\n")),
    ...utf16,
    FORMAT_1.replaceAll("\n", " \r\r"),
    `\n\n${JSON.stringify(JSON.parse(FORMAT_1), sorted, "\t")}\n\n`,
    FORMAT_1.padStart(2 * 1024 * 1024 - 100),
  ]) {
    await importTable(saved);
    assert.deepEqual(withoutIds(await exported()).tokens, withoutIds(FORMAT_1).tokens);
  }
});

test("a broken file is refused by its cause, with nothing lost", async () => {
  await attack("Full auto", TWO_HITS);
  const before = await exported();
  for (const [text, cause] of [
    ["", "It is empty"],
    [FORMAT_1.slice(0, 400), "cut off or damaged"],
    [FORMAT_1.padStart(3 * 1024 * 1024), "2048 KB at most"],
    ["name,hp\nAda,12\n", "neither a table"],
    ['{"name": "Ada"}', "not a table exported from the range"],
    [changed((table) => (table.version = 2)), "newer Enfilade (format 2"],
    [changed((table) => (table.ruleset = "gurps")), '"gurps", and this bridge has coc, d6'],
    [changed((table) => delete table.tokens), "tokens is missing"],
    [changed((table) => table.tokens.push(table.tokens[0])), "an id that no other entry has"],
    [changed((table) => (table.tokens[1].side = "both")), 'tokens[1].side is "both"'],
    [changed((table) => (table.combat.number = 0)), "combat.number is 0"],
    [changed((table) => (table.settings.table.show_numbers = "yes")), "true or false"],
    [changed((_, profile) => (profile.version = 9)), "newer"],
    [changed((_, profile) => (profile.fields.conditions = 3)), "conditions is 3"],
    [changed((_, profile) => (profile.weapons[0].loaded = "full")), 'Zoë D’Arcy: weapons[0].loaded is "full"'],
  ]) {
    await pick(text);
    await notice(cause);
  }
  assert.deepEqual([await exported(), cards().length], [before, 1]);
});

test("an import that is called off changes nothing", async () => {
  const before = await exported();
  await pick(before.replace('"loaded": 50', '"loaded": 5'));
  await confirm("Cancel");
  assert.equal(await exported(), before);
});
