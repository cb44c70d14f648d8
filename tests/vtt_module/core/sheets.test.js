// Effects and profiles.

import "./support/words.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEffects, changedValue, isStamped } from "../../../vtt_module/core/effects.js";
import { newProfile, profileOf, readProfile, sheetOf } from "../../../vtt_module/core/profile.js";
import { MUSKETS, soldier } from "./support/muskets.js";

const add = (path, value, more) => ({ token: "ned", path, op: "add", value, ...more });

test("a count stops at 0 and at its cap, and is never moved the wrong way", () => {
  for (const [count, value, cap, expected] of [
    [30, -20, undefined, 10],
    [5, -20, undefined, 0],
    [-2, -3, undefined, -2],
    [25, 20, 30, 30],
    [31, 20, 30, 31],
    [25, 20, undefined, 45],
    [null, 5, undefined, null],
  ]) {
    assert.equal(changedValue(count, { op: "add", value, cap, was: 999 }), expected);
  }
});

test("effects reach weapons, rows and groups, starting from defaults, and leave the original alone", () => {
  const before = soldier("ned", { pouches: [{ id: "a", rounds: 5 }, { id: "b", rounds: 5 }], conditions: ["shaken"] });
  const copy = structuredClone(before);
  const condition = (op, value) => ({ token: "ned", path: ["conditions"], op, value });
  const { after } = applyEffects(
    before,
    [
      add(["loaded"], -3, { weapon: "musket" }),
      add(["fouling"], 1, { weapon: "musket" }),
      { token: "ned", weapon: "musket", path: ["jammed"], op: "set", value: true },
      add(["pouches", "b", "rounds"], -2),
      add(["pouches", "b", "damp"], 1),
      add(["cover", "front"], -1),
      add(["nerve"], -1),
      ...[condition("mark", "down"), condition("mark", "down"), condition("unmark", "shaken")],
    ],
    MUSKETS,
  );
  assert.deepEqual(after.weapons, [{ id: "musket", name: "Musket", loaded: 7, fouling: 1, jammed: true }]);
  assert.deepEqual(after.fields, {
    pouches: [{ id: "a", rounds: 5 }, { id: "b", rounds: 3, damp: 1 }],
    cover: { front: 1 },
    nerve: 2,
    conditions: ["down"],
  });
  assert.deepEqual(before, copy);
  assert.deepEqual(MUSKETS.fields.sheet.at(-1).default, { front: 2 });
});

test("an effect on what is not there changes nothing, and is given back", () => {
  const sheet = soldier("ned", { nerve: null, pouches: [] });
  const effects = [
    ...[["hp"], ["nerve"], ["luck"], ["pouches", "lost", "rounds"], ["__proto__", "x"]].map((path) => add(path, 1)),
    add(["reserve"], 1, { weapon: "musket" }),
    add(["loaded"], 1, { weapon: "pike" }),
  ];
  assert.deepEqual(applyEffects(sheet, effects, MUSKETS), { after: sheet, lost: effects });
});

test("a stamp covers its own event and earlier ones, in its own journal", () => {
  const onDocuments = [{ journal: "a", seq: 5 }, { journal: "a", seq: 6 }, { journal: "a", seq: 4 }, { journal: "b", seq: 9 }, null];
  assert.deepEqual(onDocuments.map((stamp) => isStamped(stamp, { journal: "a", seq: 5 })), [true, true, false, false, false]);
});

test("a profile survives storage, and remembers its unharmed values through a fight", () => {
  const profile = profileOf(soldier("ned", { hp: 9 }, { links: { sergeant: "sarge" } }), { worn: ["hp"] });
  const { after: hurt } = applyEffects(sheetOf(profile, { id: "ned", name: "Ned" }), [add(["hp"], -4)], MUSKETS);
  assert.deepEqual(readProfile(JSON.parse(JSON.stringify(profileOf(hurt, { worn: ["hp"] })))), { ...profile, fields: { hp: 5 }, full: { hp: 9 } });
  assert.deepEqual(readProfile(newProfile("muskets")), newProfile("muskets"));
});

test("a newer or broken profile is refused by name", () => {
  const twin = { id: "a", name: "A" };
  assert.throws(() => readProfile({ version: 2 }), /newer Enfilade \(format 2/);
  assert.throws(() => readProfile("{}"), /“profile”/);
  for (const [part, value] of [
    ["version", "1"],
    ["ruleset", ""],
    ["fields", []],
    ["weapons", [{ id: 1 }]],
    ["weapons", [twin, twin]],
    ["links", { sergeant: 3 }],
    ["full", 3],
  ]) {
    assert.throws(() => readProfile({ ...newProfile("muskets"), [part]: value }), new RegExp(`“${part}”`));
  }
});
