// Which table opens, the GM's lists of tables and players, and tables as files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tableToOpen } from "../../../vtt_module/range/prepare/start.js";
import { listTables } from "../../../vtt_module/range/prepare/tables.js";
import { all, assertSays, enter, fill, labelled, named, one, says, TRAP, until } from "../support/page.js";
import {
  aimAt, apply, attack, cards, conditions, confirm, CULTIST, elsewhere, exported, goTo, hasButton, importTable, macro, newTable, notice, pick, push, range, reads,
  settings, side, table, token, TWO_HITS, VERA, visit,
} from "./support.js";

const isOpen = (title) => until(() => assert.equal(range.view?.title, title));
const tableNames = async () => (await listTables()).tables.map((each) => each.table).sort();
const opened = (address) => tableToOpen(new URLSearchParams(address));

// ---- Starting

test("two tabs that ask for a ruleset's scene at once get one table, which fires", async () => {
  const [first, second] = await Promise.all([opened("scene=battletech"), opened("scene=battletech")]);
  assert.equal(first.table, second.table);
  await goTo("#scene=battletech");
  await isOpen("BattleTech");
  await attack("Single Shot", {}, { distance: "6" });
  assert.deepEqual([range.view.table, range.view.seq], [first.table, 3]);
});

test("a ruleset's tab keeps to its own scene when somebody else's table has the same name", async () => {
  const own = await opened("scene=battletech");
  await newTable("BattleTech");
  assert.equal((await opened("scene=battletech")).table, own.table);
});

test("a bare address opens the last table with its aim, and a tab's own address keeps its side", async () => {
  await aimAt("Lookout");
  await newTable();
  await visit("/");
  assert.deepEqual([range.view.table, named("button", "Target Lookout").ariaPressed], [table, "true"]);
  await side("Player");
  await visit(location.hash);
  assert.equal(named("button", "Player").ariaPressed, "true");
});

test("another table opens at its top, wherever the last was scrolled to", async () => {
  one("#scroller").scrollTop = 900;
  await macro("Single shot");
  assert.equal(one("#scroller").scrollTop, 900);
  await visit(`#table=${await newTable()}`);
  assert.equal(one("#scroller").scrollTop, 0);
});

test("a ready scene that is renamed is kept, and its tab sets out another", async () => {
  await push("Star Wars D6");
  await isOpen("Star Wars D6");
  await macro("Single shot");
  await push("Tables");
  await push("Rename: Star Wars D6");
  await confirm("Rename", { title: "Hangar" });
  await confirm("Close");
  await isOpen("Hangar");

  await push("Star Wars D6");
  await isOpen("Star Wars D6");
  assert.equal(cards().length, 0);
  await push("Tables");
  await push("Hangar");
  await reads("Joren Tace", "ammunition", 99);
});

test("an address that leads nowhere says so, and makes no table", async () => {
  const before = await tableNames();
  await goTo("#scene=gurps");
  await notice("no ruleset called “gurps”");
  assert.equal(range.view.table, table);
  await goTo("#table=nowhere");
  await says("#banners", "no table called “nowhere”");
  assert.deepEqual(await tableNames(), before);
});

/** Leaves a scene in the browser as the first release did, under the name that it gives. */
function leaveScene(id, ruleset, version = 1) {
  const { tokens } = JSON.parse(FORMAT_1);
  localStorage.setItem("enfilade.range.shelf", JSON.stringify({ version: 1, value: { id, rulesets: [ruleset], open: ruleset } }));
  localStorage.setItem(`enfilade.range.range-${id}-1.tokens`, JSON.stringify({ version, value: tokens }));
  return `range-${id}-1`;
}

test("a browser's scene moves in once: from two tabs, after a crash, and not again once deleted", async () => {
  const name = leaveScene("twice", "d6");
  const seq = async () => (await listTables()).tables.find((each) => each.table === name)?.seq;
  assert.deepEqual((await Promise.all([opened(""), opened("")])).map((each) => each.table), [name, name]);
  localStorage.removeItem(`enfilade.range.${name}.moved`);
  await goTo("#scene=d6");
  await reads("Zoë D’Arcy", "ammunition", 40);
  assert.deepEqual([range.view.table, await seq()], [name, 1]);

  await range.send({ type: "delete_table" });
  await says("#banners", "no table called");
  assert.deepEqual([(await opened("")).news, await seq()], [[], undefined]);
});

test("a scene that cannot move says why, and is left as it is", async () => {
  for (const [ruleset, version, why] of [["d6", 2, "saved by a newer Enfilade (format 2"], ["gurps", 1, "no longer has that ruleset"]]) {
    const name = leaveScene(ruleset, ruleset, version);
    const stored = localStorage.getItem(`enfilade.range.${name}.tokens`);
    await visit(`#table=${table}`);
    await notice(why);
    assert.deepEqual([localStorage.getItem(`enfilade.range.${name}.tokens`), (await tableNames()).includes(name)], [stored, false]);
  }
});

// ---- Tables

test("a table is made, archived, brought back and deleted", async () => {
  await push("Tables");
  await push("New table…");
  const before = await tableNames();
  fill({ title: "long".repeat(200) });
  await push("Create");
  await until(() => assert.equal(labelled("Name").ariaInvalid, "true"));
  assert.deepEqual(await tableNames(), before);
  await confirm("Create", { title: TRAP, ruleset: "d6", start: "cast" });
  await until(() => assert.equal(all("dialog").length, 0));
  const made = range.view.table;
  await macro("Burst");

  await push("Tables");
  await push(`Archive: ${TRAP}`);
  await says("#banners", "archived");
  await push(`Unarchive: ${TRAP}`);
  await push(`Delete: ${TRAP}`);
  await confirm("Cancel");
  await until(() => assert.deepEqual([range.view.archived, cards().length], [false, 1]));

  await push(`Delete: ${TRAP}`);
  await confirm("Delete");
  await until(() => assert.ok(range.view && !hasButton(TRAP)));
  assert.ok(!(await tableNames()).includes(made));
});

// ---- Players

test("a player is invited, given a character, seen as, sent a new link and revoked", async () => {
  const link = () => labelled("Sam's link").value;
  const sheets = async () => (await elsewhere({ type: "players" })).players.map((player) => player.sheets);
  await push("Duplicate Vera Holloway");
  await confirm("Add");
  await push("Players");
  await push("Invite");
  await says("dialog footer", "Player's name is needed");
  fill({ name: "Sam" });
  enter(labelled(VERA, one("dialog")), true);
  await push("Invite");
  const first = await until(link);
  assertSays(one(".invitation"), "Connect page");
  assert.deepEqual(await sheets(), [["vera"]]);

  await push(`Sam plays ${VERA} 2`);
  await push(`Sam plays ${VERA}`);
  await until(() => assert.deepEqual(all(".toggle").map(({ ariaPressed }) => ariaPressed), ["false", "true"]));
  await push("See as: Sam");
  await until(() => assert.deepEqual([range.view.user.name, range.view.aim.shooter.name], ["Sam", `${VERA} 2`]));
  await side("GM");

  await push("Players");
  await push("New link: Sam");
  await confirm("New link");
  assert.notEqual(link(), first);
  await push("Revoke: Sam");
  await confirm("Revoke");
  await until(() => assert.equal(all(".invitation, .listed li").length, 0));
  assert.deepEqual(await sheets(), []);
  await confirm("Close");
});

// ---- Table files

/** Format 1 as it was first released. Every later version must open it, so it is never edited. */
const FORMAT_1 = readFileSync(new URL("fixtures/table-format-1.json", import.meta.url), "utf8");

test("an exported table comes back as a new one, with its open card", async () => {
  await settings({ show_numbers: true });
  await push("Start combat");
  await attack("Full auto", TWO_HITS);

  await importTable(await exported(), "new");

  assert.deepEqual([range.view.title, range.view.description.settings.table.show_numbers], ["Call of Cthulhu 2", true]);
  assertSays(one(".round"), "Round 1");
  await reads(VERA, "ammunition", 30);
  await apply(cards()[0]);
  await reads(CULTIST, "hit points", 2);
});

test("a table of the first format takes the open one's place, however large, and plays", async () => {
  await importTable(Buffer.from(FORMAT_1.padStart(1024 * 1024 - 100), "utf16le"));
  assert.deepEqual([range.view.table, range.view.ruleset.name], [table, "d6"]);
  assertSays(one(".round"), "Round 3");
  assertSays(token("Sergeant Brühl"), "Leader");
  assert.deepEqual(conditions("Sentry"), ["Suppressed"]);
  await macro("Burst");
  await reads("Zoë D’Arcy", "ammunition", 37);
});

test("an import that is refused or called off changes nothing, and leaves no table behind", async () => {
  await attack("Full auto", TWO_HITS);
  const state = async () => [await exported(), await tableNames()];
  const before = await state();
  for (const [text, place, cause] of [["", "here", "It is empty"], [FORMAT_1.slice(0, 400), "new", "cut off or damaged"]]) {
    await pick(text);
    await confirm("Import", { place });
    await notice(cause);
    await notice("table.json was not imported");
  }
  await pick(FORMAT_1.padStart(3 * 1024 * 1024));
  await notice("2048 KB at most");
  await pick(FORMAT_1);
  await confirm("Cancel");
  assert.deepEqual([await state(), named("button", "Call of Cthulhu").ariaCurrent], [before, "true"]);
});
