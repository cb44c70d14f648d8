import assert from "node:assert/strict";
import { test } from "node:test";

import { barsLeftAlone } from "../../../vtt_module/roll20/tokens/bars.js";
import { markerTable } from "../../../vtt_module/roll20/tokens/display.js";
import { lookForHealing } from "../../../vtt_module/roll20/tokens/healing.js";
import { readNote, withNote } from "../../../vtt_module/roll20/tokens/notes.js";
import { updateForCopy } from "../../../vtt_module/roll20/tokens/set-up.js";
import { sheetFrom, sheetIds, updateForEffects, updateForProfile } from "../../../vtt_module/roll20/tokens/sheets.js";
import { RULESET, token } from "./fixtures.js";

const HULL = { ...RULESET.gauges, health: RULESET.gauges.health.slice(1) };
const GAME = {
  rulesets: [RULESET, { ...RULESET, name: "walkers", fields: { sheet: [], weapon: [] }, gauges: HULL }],
  bars: { hp: 1, ammo: 2 },
};
const STAMP = { journal: "j", seq: 7 };
const SOLDIER = {
  version: 1,
  ruleset: "skirmish",
  fields: { hp: 12 },
  weapons: [
    { id: "smg", name: "Пистолет-пулемёт", loaded: 30, capacity: 30 },
    { id: "colt", name: "Colt", loaded: 7, capacity: 7 },
  ],
};
const WALKER = {
  version: 1,
  ruleset: "walkers",
  fields: { structure: { LT: 0, RT: 9 }, bins: [bin("lost", "LT"), bin("one", "RT"), bin("two", "RT")] },
  weapons: [
    { id: "laser", name: "Other", gun: "ac2" },
    { id: "gun", name: "AC/5", gun: "ac5" },
  ],
};

function bin(id, location) {
  return { id, gun: "ac5", rounds: 20, location };
}

function after(before, { gmnotes, markers = before.markers, bars }) {
  const moved = Object.entries(before.bars).map(([bar, was]) => [
    bar,
    { ...was, ...Object.fromEntries(Object.entries(bars[bar] ?? {}).map(([part, count]) => [part, String(count)])) },
  ]);
  return { ...before, gmnotes, markers, bars: Object.fromEntries(moved) };
}

const updateFor = (...change) => updateForEffects(...change).update;
const lostEffects = (...change) => updateForEffects(...change).lost;
const setUp = (profile, blank = token()) => after(blank, updateForProfile(blank, GAME, profile, GAME.bars));
const edited = (before, bar, value) => ({ ...before, bars: { ...before.bars, [bar]: { ...before.bars[bar], value } } });
const spend = (weapon, rounds) => [{ token: "-ada", weapon, path: ["loaded"], op: "add", value: -rounds }];

test("a bar edited by hand outranks the profile, and a blank one does not", () => {
  assert.deepEqual(updateFor(edited(setUp(SOLDIER), 2, "12"), GAME, spend("smg", 5), STAMP).bars, {
    2: { value: 7, max: 30 },
  });
  assert.deepEqual(updateFor(edited(setUp(SOLDIER), 2, ""), GAME, spend("smg", 5), STAMP).bars, {
    2: { value: 25, max: 30 },
  });
});

test("a bar that holds no number is refused by name", () => {
  assert.throws(
    () => sheetFrom(edited(setUp(SOLDIER), 1, "9 or so"), GAME),
    /Bar 1 of Ada has “9 or so”. It is for hit points/,
  );
});

for (const [why, profile, bars, used] of [
  ["empty bars are the game's", SOLDIER, {}, { hp: 1, ammo: 2 }],
  ["a linked bar is passed over for the fourth", SOLDIER, { 2: { link: "-san", name: "san" } }, { hp: 1, ammo: 4 }],
  ["a filled bar is passed over, for none if the fourth is taken", SOLDIER, { 2: { value: "3" }, 4: { max: "9" } }, { hp: 1, ammo: null }],
  ["the old engine has no fourth bar", SOLDIER, { 2: { value: "3" }, 4: { absent: true } }, { hp: 1, ammo: null }],
  ["hit points stay where they are", SOLDIER, { 1: { value: "12" } }, { hp: 1, ammo: 2 }],
  ["hit points follow their attribute", SOLDIER, { 1: { link: "-san", name: "san" }, 2: { link: "-hp", name: "HP" } }, { hp: 2, ammo: 4 }],
  ["hit points never go onto Sanity", SOLDIER, { 1: { value: "55", link: "-san", name: "san" } }, { hp: 4, ammo: 2 }],
  ["a walker's hull does not replace a number", WALKER, { 1: { value: "12" } }, { hp: 4, ammo: 2 }],
]) {
  test(`on saving, ${why}`, () => {
    const update = updateForProfile(token({ bars }), GAME, profile);
    assert.deepEqual(readNote({ name: "Ada", ...update }).bars, used);
    assert.deepEqual(Object.keys(update.bars).map(Number), Object.values(used).filter(Boolean).sort());
  });
}

test("a linked bar is written only if it changes, and its blank maximum stays blank", () => {
  const ada = token({ bars: { 1: { value: "12", link: "-hp", name: "hp" } } });
  assert.deepEqual(Object.keys(updateForProfile(ada, GAME, SOLDIER).bars), ["2"]);
  assert.deepEqual(updateFor(setUp(SOLDIER, ada), GAME, [{ token: "-ada", path: ["hp"], op: "add", value: -2 }], STAMP).bars, { 1: { value: 10 } });
});

test("a token that was never set up is not wounded in its Sanity", () => {
  const [san, hurt] = [{ value: "55", link: "-san", name: "san" }, { token: "-ada", path: ["hp"], op: "add", value: -2 }];
  assert.deepEqual(updateFor(token({ bars: { 1: san, 3: { value: "9", link: "-hp", name: "hp" } } }), GAME, [hurt], STAMP).bars, { 3: { value: 7 } });
  assert.deepEqual(lostEffects(token({ bars: { 1: san } }), GAME, [hurt]), [hurt]);
});

const linkedTo = (name, value, max = "") => ({ value, max, link: `-${name}`, name });
const withBars = (before, bars) => ({ ...before, bars: { ...before.bars, ...bars } });

for (const name of ["san", "Luck", "magic_points"]) {
  test(`a saved bar that is linked to ${name} is left alone, unless the GM has picked it`, () => {
    const released = token({ gmnotes: withNote("", { profile: SOLDIER, bars: GAME.bars }), bars: { 1: linkedTo(name, "40"), 2: linkedTo(name, "55", "99") } });
    const update = updateFor(released, GAME, [...spend("smg", 5), { token: "-ada", path: ["hp"], op: "add", value: -2 }], STAMP);
    const { fields, weapons } = sheetFrom(after(released, update), GAME);
    assert.deepEqual([update.bars, fields.hp, weapons[0].loaded], [{}, 10, 25]);
    const relinked = withBars(setUp(SOLDIER), { 2: linkedTo(name, "55", "99") });
    assert.deepEqual(Object.keys(updateForProfile(relinked, GAME, SOLDIER).bars), ["1", "4"]);
    assert.equal(updateFor(setUp(SOLDIER, relinked), GAME, spend("smg", 5), STAMP).bars[2].value, 25);
  });
}

test("a shot does not come off a saved ammunition bar that is linked to hit points", () => {
  const ada = withBars(setUp(SOLDIER), { 2: linkedTo("hp", "12", "12") });
  assert.deepEqual(updateFor(ada, GAME, spend("smg", 5), STAMP).bars, {});
  assert.equal(updateFor(setUp(SOLDIER, ada), GAME, spend("smg", 5), STAMP).bars[2].value, 25);
});

test("a bar that is left alone has a warning, until the token is saved again", () => {
  const ada = withBars(setUp(SOLDIER), { 2: linkedTo("san", "55", "99") });
  assert.match(barsLeftAlone(ada).join(), /^Bar 2 of Ada is linked to san, .* ammunition in its GM notes.* “Save to the token”\.$/);
  const [moved, picked] = [after(ada, updateForProfile(ada, GAME, SOLDIER)), setUp(SOLDIER, ada)];
  assert.deepEqual([moved, picked, token({ bars: ada.bars })].flatMap(barsLeftAlone), []);
});

test("links that were given for one ruleset are not given for another", () => {
  const ada = setUp(SOLDIER, token({ bars: { 1: linkedTo("hp", "12"), 2: linkedTo("shells", "30") } }));
  assert.deepEqual(readNote({ name: "Ada", ...updateForProfile(ada, GAME, WALKER) }).bars, { hp: 4, ammo: null });
});

const WOUNDED = { ...SOLDIER, fields: { hp: 5, max_hp: 12 } };
const sourceWith = (bars, chosen) => after(token({ bars }), updateForProfile(token({ bars }), GAME, WOUNDED, chosen));

for (const [why, source, bars, written] of [
  ["finds its own hit points, and not its armour", sourceWith({ 3: linkedTo("hp", "5") }), { 1: { value: "9", max: "9" }, 3: { value: "2" } }, { 1: [9, 9], 2: [30, 30] }],
  ["keeps its hit points though the source has no bar for them", sourceWith({}, { hp: null }), { 1: { value: "9", max: "9" } }, { 1: [9, 9], 2: [30, 30] }],
  ["follows the bar that was picked for the source", sourceWith({}, { hp: 3 }), { 1: { value: "2" }, 3: { value: "9" } }, { 2: [30, 30], 3: [9, 12] }],
  ["does not take the source's wounds", sourceWith({}), {}, { 1: [12, 12], 2: [30, 30] }],
  ["is not given a maximum below its hit points", sourceWith({}), { 1: { value: "20" } }, { 1: [20, 20], 2: [30, 30] }],
  ["has nothing written to its character sheet", sourceWith({}), { 1: linkedTo("hp", ""), 2: linkedTo("san", "55") }, { 4: [30, 30] }],
]) {
  test(`a token that is copied to ${why}`, () => {
    const update = updateForCopy(token({ bars }), source, GAME);
    assert.deepEqual(Object.fromEntries(Object.entries(update.bars).map(([bar, { value, max }]) => [bar, [value, max]])), written);
  });
}

const copyOf = (source) => sheetFrom(after(token(), updateForCopy(token(), source, GAME)), GAME);

test("a copy's guns are full and not jammed", () => {
  const [smg, colt] = SOLDIER.weapons;
  const source = edited(setUp({ ...SOLDIER, weapons: [{ ...smg, reserve: 60 }, { ...colt, loaded: 0, jammed: true }] }), 2, "11");
  assert.deepEqual(copyOf(source).weapons, [{ ...smg, reserve: 60 }, { ...colt, jammed: false }]);
});

test("words in the ammunition bar stop a shot, but not a wound", () => {
  const ada = edited(setUp(SOLDIER), 2, "lots");
  assert.throws(() => sheetFrom(ada, GAME, { role: "shooter" }), /It is for ammunition/);
  assert.deepEqual(updateFor(ada, GAME, [{ token: "-ada", path: ["hp"], op: "add", value: -2 }], STAMP).bars, { 1: { value: 10, max: 12 } });
});

test("an event that is already on the token changes nothing", () => {
  const ada = setUp(SOLDIER);
  const fired = after(ada, updateFor(ada, GAME, spend("smg", 5), STAMP));
  assert.equal(updateFor(fired, GAME, spend("smg", 5), STAMP), null);
});

test("the bar follows the weapon last fired, and the other keeps its hand edit", () => {
  const ada = edited(setUp(SOLDIER), 2, "12");
  const fired = after(ada, updateFor(ada, GAME, spend("colt", 1), STAMP));
  assert.deepEqual([fired.bars[2].value, fired.bars[2].max], ["6", "7"]);
  assert.deepEqual(
    sheetFrom(fired, GAME).weapons.map(({ loaded }) => loaded),
    [12, 6],
  );
});

test("a linked bar stays with its own weapon", () => {
  const ada = setUp(SOLDIER, token({ bars: { 2: { link: "-ammo" } } }));
  assert.deepEqual(updateFor(ada, GAME, spend("colt", 1), STAMP).bars, {});
});

test("a token keeps the bars that it was saved with", () => {
  const swapped = { ...GAME, bars: { hp: 2, ammo: 1 } };
  assert.deepEqual(updateFor(setUp(SOLDIER), swapped, spend("smg", 5), STAMP).bars, { 2: { value: 25, max: 30 } });
});

test("one bar stands for all of a gun's intact bins", () => {
  const walker = setUp(WALKER);
  const fired = after(
    walker,
    updateFor(walker, GAME, [{ token: "-ada", path: ["bins", "two", "rounds"], op: "add", value: -2 }], STAMP),
  );
  const rounds = (value) => sheetFrom(edited(fired, 2, value), GAME).fields.bins.map((each) => each.rounds);
  assert.equal(fired.bars[2].value, "38");
  assert.deepEqual(
    [rounds("10"), rounds("40")],
    [
      [20, 0, 10],
      [20, 22, 18],
    ],
  );
});

test("conditions are markers, and the GM's own markers stay", () => {
  const foe = token({ markers: ["spanner", "fishing-net@2"], bars: { 1: { value: "9" } } });
  const change = (op, value) => ({ token: "-ada", path: ["conditions"], op, value });
  assert.deepEqual(sheetFrom(foe, GAME, { role: "target", ruleset: "skirmish" }).fields, { hp: 9, conditions: ["pinned"] });
  assert.equal(sheetFrom(foe, GAME, { role: "combatant" }).ruleset, "skirmish");
  assert.deepEqual(updateFor(foe, GAME, [change("unmark", "pinned"), change("mark", "dazzled")], STAMP).markers, [
    "spanner",
    "red",
  ]);
});

test("a plug-in's markers do not move when one of our games gains a condition of the same name", () => {
  const having = (...names) => names.map((name) => ({ name }));
  const table = markerTable([{ built_in: true, conditions: having("stunned", "prone") }, { conditions: having("down", "stunned", "dazzled") }]);
  assert.deepEqual(["down", "stunned", "dazzled", "prone"].map((name) => table.get(name)), ["dead", "red", "blue", "tread"]);
});

test("the GM's notes are kept, before and after ours, through Roll20's editor", () => {
  const own = escape("<p>Secretly a cultist: 100% sûr</p>");
  const saved = setUp(SOLDIER, token({ gmnotes: own }));
  assert.ok(saved.gmnotes.startsWith(own));
  const rewritten = escape(`${unescape(saved.gmnotes).replaceAll("<p>", '<p style="">')}<p>More</p>`);
  assert.deepEqual(readNote({ name: "Ada", gmnotes: rewritten }).profile.weapons, SOLDIER.weapons);
  const [before, afterwards] = rewritten.split(/enfilade\.v1\.[\w-]+\.end/);
  assert.equal(withNote(rewritten, {}), `${before}enfilade.v1.e30.end${afterwards}`);
});

test("a set-up that is newer or damaged is refused by name", () => {
  const { gmnotes } = setUp(SOLDIER);
  const save = (notes) => () => updateForProfile(token({ gmnotes: notes }), GAME, SOLDIER);
  assert.throws(
    save(gmnotes.replace(".v1.", ".v2.")),
    /set-up of Ada. It is of version 2, and this extension reads up to 1/,
  );
  assert.throws(save(gmnotes.replace(/.{9}\.end/, "")), /damaged/);
  assert.throws(save(gmnotes.replace(".v1.", ".v1.xx")), /damaged/);
});

test("each linked bar names a sheet, but for a walker, whose bars are only totals", () => {
  const both = token({ bars: { 1: { link: "-hp" }, 2: { link: "-ammo" }, 3: { link: "-luck" } } });
  assert.deepEqual(sheetIds(setUp(SOLDIER, both), GAME), { hp: "-hp", ammo: "-ammo" });
  assert.deepEqual(sheetIds(token({ bars: { 1: { link: "-hp" } } }), GAME), { hp: "-hp", ammo: undefined });
  assert.deepEqual(sheetIds(setUp(WALKER, both), GAME), {});
});

test("another token of the sheet takes the effects and keeps its own stamp", () => {
  const ada = setUp(SOLDIER);
  const twin = { ...after(ada, updateFor(ada, GAME, [], STAMP)), id: "-twin" };
  const { profile, stamp } = readNote(after(twin, updateFor(twin, GAME, spend("colt", 2))));
  assert.deepEqual([profile.weapons[1].loaded, stamp], [5, STAMP]);
});

test("effects that a token has nowhere to keep are given back", () => {
  const effect = (name, op, value) => ({ token: "-ada", path: [name], op, value });
  const [hurt, pinned, prone] = [effect("hp", "add", -1), effect("conditions", "mark", "pinned"), effect("prone", "set", true)];
  const markerless = effect("conditions", "mark", "thirteenth");
  const [lostGun] = spend("musket", 1);
  assert.deepEqual(lostEffects(setUp(SOLDIER), GAME, [hurt, pinned, prone, markerless, lostGun]), [markerless, lostGun]);
  assert.deepEqual(lostEffects(token({ bars: { 1: { value: "9" } } }), GAME, [hurt, pinned, prone]), [prone]);
  assert.deepEqual(lostEffects(token(), GAME, [hurt]), [hurt]);
});

test("a token healed from 0 on its bar loses its Down marker, and one marked down by hand keeps it", () => {
  const at = (value) => [token({ markers: ["dead", "skull"], bars: { 1: { value, max: "12" } } })];
  const { emptied, healed } = lookForHealing(at("-2"), GAME, []);
  assert.deepEqual([emptied, healed], [["-ada"], []]);
  assert.deepEqual(lookForHealing(at("4"), GAME, emptied), { emptied: [], healed: [["-ada", { gmnotes: "", markers: ["skull"], bars: {} }]] });
  for (const [value, before] of [["4", []], ["four", emptied]]) assert.deepEqual(lookForHealing(at(value), GAME, before).healed, []);
});
