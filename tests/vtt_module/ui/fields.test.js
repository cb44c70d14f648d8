import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fieldsForm } from "../../../vtt_module/ui/fields.js";
import { changesSettings, settingsForm } from "../../../vtt_module/ui/settings-form.js";
import { allLabelled, assertSays, click, control, enter, fill, isShown, labelled, TRAP } from "../support/page.js";
import { choices, field, mount, refusalOf } from "./support.js";

const EVERY_KIND = [
  field("skill", "number", { min: 0, max: 999 }),
  field("reserve", "number", { min: 0, max: 999, default: null }),
  field("jammed", "flag", { default: false }),
  field("damage", "dice", { example: "1d10+2", default: "0" }),
  field("side", "choice", { choices: choices("front", "rear"), default: "front" }),
  field("states", "choices", { choices: choices("pinned", "routed"), default: [] }),
  field("plates", "points", { choices: choices("head", "leg"), min: 0, max: 99, default: null }),
  field("vest", "group", { fields: [field("energy", "dice", { default: "0D" })], default: { energy: "0D" } }),
  field("bins", "rows", { fields: [field("rounds", "number", { min: 0, max: 45 })], default: [] }),
  field("used", "number", { default: 0, derived: true }),
];
const FILLED = {
  skill: 60,
  reserve: 0,
  jammed: true,
  damage: 4,
  side: "rear",
  states: ["routed"],
  plates: { head: 9, leg: 0 },
  vest: { energy: "2D" },
  bins: [{ id: "RT-1", rounds: 5 }],
};

const filled = () => mount(fieldsForm(EVERY_KIND, { ...FILLED, used: 2 }));

test("an untouched form gives back its values, but none that the bridge counts", () => {
  assert.deepEqual(filled().read(), FILLED);
});

test("what is left empty takes its default", () => {
  const form = mount(fieldsForm(EVERY_KIND, { skill: 1 }));
  enter(labelled("Damage"), "  ");
  const defaults = EVERY_KIND.filter(({ derived }) => !derived).map((each) => [each.name, each.default]);
  assert.deepEqual(form.read(), { ...Object.fromEntries(defaults), skill: 1 });
});

for (const [label, typed, message] of [
  ["Skill", "", "Skill is needed."],
  ["Skill", "1000", "Skill is 1000; it must be a whole number from 0 to 999."],
  ["Skill", "2.5", "Skill is 2.5; it must be a whole number from 0 to 999."],
  ["Leg", "", "Plates: Leg is needed."],
  ["Rounds", "-1", "Bins, number 1: Rounds is -1; it must be a whole number from 0 to 45."],
]) {
  test(`a bad field is named and takes the cursor: ${message}`, () => {
    const form = filled();
    enter(labelled(label), typed);
    assert.notEqual(document.activeElement, labelled(label));
    assert.equal(refusalOf(form), message);
    assert.equal(document.activeElement, labelled(label));
    assert.equal(labelled(label).getAttribute("aria-invalid"), "true");
  });
}

test("rows are added and removed without submitting the form around them", () => {
  const form = filled();
  click("Add to Bins");
  enter(allLabelled("Rounds")[1], "7");
  enter(allLabelled("Name")[1], "RT-1");
  assert.equal(refusalOf(form), "Bins has two called RT-1. Give each its own name.");
  click("Remove from Bins");
  assert.deepEqual(form.read().bins, [{ id: "RT-1", rounds: 7 }]);
});

test("an optional group is absent until it is ticked", () => {
  const form = mount(fieldsForm([field("shield", "group", { fields: [field("points", "number", { default: 2 })], default: null })]));
  assert.deepEqual(form.read(), { shield: null });
  enter(labelled("Shield"), true);
  assert.deepEqual(form.read(), { shield: { points: 2 } });
});

test("a field is shown and read only while it matters", () => {
  const mode = field("mode", "choice", { choices: choices("single", "burst"), default: "single" });
  const form = mount(fieldsForm([mode, field("shots", "number", { default: 3, when: { mode: ["burst"] } })]));
  assert.deepEqual([isShown(control("shots")), form.read()], [false, { mode: "single" }]);
  fill({ mode: "burst" });
  assert.deepEqual([isShown(control("shots")), form.read()], [true, { mode: "burst", shots: 3 }]);
});

test("an advanced field is folded away unless it is in force", () => {
  for (const scope of [false, true]) {
    mount(fieldsForm([field("scope", "flag", { default: false, advanced: true })], { scope }));
    assert.equal(isShown(control("scope")), scope);
  }
});

test("a target can be nominated twice, and those of another attack are forgotten", () => {
  const targets = [{ id: "a", name: TRAP }, { id: "b", name: "Brute" }];
  const form = mount(fieldsForm([field("nominate", "targets", { default: null })], { nominate: ["a", "gone"] }, { targets }));
  assert.deepEqual(form.read(), { nominate: null });
  for (let times = 0; times < 3; times++) click("Add to Nominate");
  enter(allLabelled("Target")[1], "b");
  assert.deepEqual(form.read(), { nominate: ["a", "b", "a"] });
  assertSays(labelled("Target"), TRAP);
});

test("the settings form gives only what its user changed", () => {
  const rulings = (name) => ({ name, label: name, fields: { settings: [field(`${name}_cap`, "number", { default: null })] } });
  const form = mount(settingsForm({
    table: [field("hold", "flag", { default: false }), field("show", "flag", { default: false })],
    rulesets: [rulings("one"), rulings("two")],
    settings: { table: { hold: false, show: true }, rulesets: { one: { one_cap: 6 }, two: { two_cap: 3 } } },
    faults: [],
  }));
  assert.equal(changesSettings(form.read()), false);
  fill({ hold: true, show: false, one_cap: "" });
  fill({ show: true });
  assert.deepEqual(form.read(), { table: { hold: true }, rulesets: { one: { one_cap: null } } });
  assert.equal(changesSettings(form.read()), true);
});

test("the catalogue has every sentence that the interface asks for, and no other", () => {
  const folder = new URL("../../../vtt_module/ui/", import.meta.url);
  const catalogue = JSON.parse(readFileSync(new URL("../lang/core.en.json", folder), "utf8")).ENFILADE.ui;
  const known = Object.entries(catalogue).flatMap(([group, words]) => (typeof words === "string" ? group : Object.keys(words).map((key) => `${group}.${key}`)));
  const source = readdirSync(folder).filter((name) => name.endsWith(".js")).map((name) => readFileSync(new URL(name, folder), "utf8")).join("");
  assert.deepEqual(new Set([...source.matchAll(/"ENFILADE\.ui\.([\w.]+)"/g)].map(([, key]) => key)), new Set(known));
});
