// Tokens, the library, 'Mechs' record sheets, and the files that bring them to the table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { all, assertSays, buttons, chooseFile, control, enter, fill, labelled, named, one, says, TRAP, until } from "../support/page.js";
import {
  aimAt, apply, attack, cards, conditions, confirm, count, CULTIST, drop, edit, elsewhere, hasButton, hasPoints, macro, meter, newTable, pick, push, range, reads,
  scene, settings, side, take, TWO_HITS, typeCount, VERA, visit,
} from "./support.js";

const windows1252 = (text) => Buffer.from(text.replaceAll("’", "\x92"), "latin1");
const names = (rank) => all(".token", named("ul", rank)).map(({ ariaLabel }) => ariaLabel);
const sheet = (name) => range.view.tokens.find((each) => each.name === name);
const offered = (label) => all("option", labelled(label)).map(({ textContent }) => textContent);
const choose = (label, name) => enter(labelled(label), named("option", name, labelled(label)).value);

async function opening(button) {
  await push(button);
  return until(() => one("dialog"));
}

async function refused(button, words, input) {
  await push(button);
  await says("dialog footer", words);
  assert.deepEqual([document.activeElement === input, input.getAttribute("aria-invalid")], [true, "true"]);
}

test("a new token with a new weapon fires", async () => {
  fill({ name: "Silas Marsh", hp: "14" }, await opening("Add a player's token"));
  await push("Add a weapon");
  fill({ name: "Lewis gun", skill: "40", damage: "2d6+4", loaded: "47", capacity: "47", automatic: "full" }, one('[data-field="weapons"] li'));
  await confirm("Add");

  await push("Fire as Silas Marsh");
  assertSays(await macro("Single shot"), "Lewis gun");
  await reads("Silas Marsh", "ammunition", 46);
  await reads("Silas Marsh", "hit points", 14);
});

test("a form points at its bad field by its label, keeps what was typed, and adds nothing", async () => {
  await scene("Star Wars D6");
  const dialog = await opening("Add a foe");
  await refused("Add", "Name is needed", control("name", dialog));
  fill({ name: "Scout", hp: "9", dodge: "4", count: "2" }, dialog);
  await refused("Add", 'Dodge is "4"', control("dodge", dialog));
  assert.equal(all(".token").length, 7);
  await confirm("Add", { dodge: "4D" });
  assert.deepEqual([names("Foes").slice(-2), sheet("Scout 2").fields.hp], [["Scout 1", "Scout 2"], 9]);
});

test("damage that the rules could not roll is refused on saving, at its own weapon", async () => {
  await opening(`Edit ${VERA}`);
  const damage = all('[data-field="damage"] input')[1];
  for (const typed of ["banana", "1000000d6"]) {
    enter(damage, typed);
    await refused("Save", `Damage is "${typed}"`, damage);
  }
  await confirm("Cancel");
  assert.equal(sheet(VERA).weapons[1].damage, "1d10");
});

test("two editors keep both edits, and hear of each field that both have changed", async () => {
  const dialog = await opening(`Edit ${VERA}`);
  const theirs = structuredClone(sheet(VERA));
  Object.assign(theirs.fields, { hp: 7, armour: "2" });
  theirs.weapons[0].skill = 65;
  await elsewhere({ type: "put_sheet", sheet: theirs });
  await elsewhere({ type: "act", shooter: "vera", weapon: "thompson", targets: ["cultist"], options: { mode: "single" } });
  await reads(VERA, "ammunition", 49);

  fill({ hp: "9", skill: "70", malfunction: "99" }, dialog);
  await refused("Save", "Hit points was changed to 7", control("hp", dialog));
  await refused("Save", "Thompson, Skill was changed to 65", control("skill", dialog));
  await confirm("Save");
  const { fields, weapons: [gun] } = sheet(VERA);
  assert.deepEqual([fields.hp, fields.armour, gun.skill, gun.malfunction, gun.loaded], [9, "2", 70, 99, 49]);
});

test("the journal names only what an edit changed", async () => {
  await edit(VERA, { luck: "40" });
  const { events } = await elsewhere({ type: "events", after: 0 });
  assert.deepEqual(events.at(-1).notes, [`${VERA}: Luck 55 → 40.`]);
});

test("a token that is healed by hand gets up", async () => {
  await settings({ apply_at_once: true });
  await attack("Single shot", { tens: "0", ones: "1", damage: "9" });
  await until(() => assert.ok(conditions(CULTIST).includes("Down")));
  await edit(CULTIST, { hp: "5" });
  assert.ok(!conditions(CULTIST).includes("Down"));
});

test("duplicates are numbered on from the last, and keep their leader", async () => {
  await scene("Star Wars D6");
  await push("Duplicate Trooper 2");
  await confirm("Add", { count: "2" });
  await push("Duplicate Sergeant Orlo");
  await confirm("Add");
  await opening("Add a foe");
  choose("Start from", "Trooper");
  await confirm("Add");
  assert.deepEqual(names("Foes").slice(-4), ["Trooper 5", "Trooper 6", "Sergeant Orlo 2", "Trooper 7"]);
  assert.deepEqual(sheet("Trooper 6").links, { leader: "sergeant" });

  // Or Joren would be asked about his Force Point.
  await settings({ ask_defenders: "nobody" });
  await push("Fire as Trooper 6");
  await macro("Single shot");
  await reads("Trooper 6", "ammunition", 59);
  await reads("Trooper 5", "ammunition", 60);
});

test("what is saved to the library is offered at another table, until it is removed", async () => {
  const dialog = await opening("Edit Lookout");
  fill({ name: TRAP, hp: "13", max_hp: "13" }, dialog);
  fill({ name: "Elephant gun", damage: "banana" }, one('[data-field="weapons"] li'));
  await push("Save weapon to library");
  await says(dialog, 'Damage is "banana"');
  assert.ok(document.activeElement === control("damage", dialog));
  fill({ damage: "3d6+4" }, dialog);
  for (const [kind, name] of [["weapon", "Elephant gun"], ["character", TRAP]]) {
    await push(`Save ${kind} to library`);
    await says(dialog, `${name} is in the library`);
  }
  await confirm("Cancel");

  await visit(`#table=${await newTable()}`);
  fill({ name: "Hunter" }, await opening("Add a player's token"));
  choose("Add a weapon from the library", "Elephant gun");
  choose("Start from", TRAP);
  assert.equal(control("hp", one("dialog")).value, "13");
  choose("Start from", "A blank sheet");
  await confirm("Add");
  assert.deepEqual(sheet("Hunter").weapons.map(({ damage }) => damage), ["3d6+4"]);

  await push("Library");
  await push(`Add to foes: ${TRAP}`);
  await reads(TRAP, "hit points", 13);
  await push("Remove: Elephant gun");
  await confirm("Remove");
  await confirm("Close");
  await opening("Add a foe");
  const weapons = offered("Add a weapon from the library");
  assert.deepEqual(["Thompson", "Hunting rifle", "Elephant gun"].map((name) => weapons.includes(name)), [true, true, false]);
});

test("a weapon is removed", async () => {
  await opening(`Edit ${VERA}`);
  await push("Remove from Weapons");
  await confirm("Save");
  assert.deepEqual(buttons(one(".rack")), [".38 revolver", "Shotgun", "Dynamite"]);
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
  await until(() => assert.deepEqual(conditions("Trooper 1"), ["Suppressed"]));
  await push("Remove Suppressed from Trooper 1");
  await until(() => assert.deepEqual(conditions("Trooper 1"), []));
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

const MECH_FILE = readFileSync(new URL("fixtures/bombard.mtf", import.meta.url), "utf8");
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
  await until(() => assert.deepEqual([range.view.aim.weapon.name, hasButton("Clear Munition")], ["Ultra AC/5", false]));
  await attack("Full Bore", { attack: "1 1" });
  assert.equal(count("LT-1 slug").value, "17");
  assertSays(one(".rack"), "Jammed");
  await heatIs(BOMBARD, "0, and 9 made this round");

  assert.ok(hasButton("Clear jam"));
  await side("Player");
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

test("a refusal names the bins, and what would work", async () => {
  await scene("BattleTech");
  await attack("Single Shot", { attack: "1 2" });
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

test("a stored 'Mech takes its slots from a file dropped on it, or chosen in its form, and keeps its battle", async () => {
  await scene("BattleTech");
  const { sheet: file } = await range.send({ type: "import", name: "a.mtf", data: Buffer.from(MECH_FILE).toString("base64") });
  const { armour, structure, bins } = file.fields;
  const fields = { gunnery: 2, heat: 6, armour: { ...armour, CT: 5 }, structure, bins: [{ ...bins[0], rounds: 3 }] };
  const stored = (id, name) => ({ id, name, ruleset: "battletech", side: "player", fields, full: { armour, structure }, weapons: file.weapons.slice(0, 1) });
  await range.send({ type: "put_sheets", sheets: [stored("dropped", `${BOMBARD} 7`), stored("edited", "Old Faithful")] });

  drop(MECH_FILE, "bombard.mtf", await until(() => named("li", `${BOMBARD} 7`)));
  await confirm("Import");
  await says("#notice", "heat and pilot, with Gunnery 2");
  await opening("Edit Old Faithful");
  chooseFile(control("file"), "bombard.mtf", MECH_FILE);
  await says("dialog", "heat and pilot, with Gunnery 2");
  await confirm("Save");

  for (const name of [`${BOMBARD} 7`, "Old Faithful"]) {
    await until(() => assert.deepEqual(sheet(name).fields.slots, file.fields.slots));
    const { fields: now, weapons, full } = sheet(name);
    assert.deepEqual([now.gunnery, now.heat, now.armour.CT, full.armour.CT, now.bins.map(({ rounds }) => rounds)], [2, 6, 5, 24, [3, ...bins.slice(1).map(({ rounds }) => rounds)]]);
    assert.deepEqual(weapons.map(({ id }) => id).sort(), file.weapons.map(({ id }) => id).sort());
  }
});

test("a cut-off file is refused, and adds nothing", async () => {
  await scene("BattleTech");
  const tokens = all(".token").length;
  drop(MECH_FILE.slice(0, 600), "bombard.mtf", "Foes");
  await until(() => assert.match(one("#notice").textContent, /bombard.mtf was not imported.*cut off/));
  assert.equal(all(".token").length, tokens);
});
