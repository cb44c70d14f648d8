import assert from "node:assert/strict";
import { test } from "node:test";
import { attackForm } from "../../../vtt_module/ui/attack-form.js";
import { declareForm } from "../../../vtt_module/ui/declare-form.js";
import { optionsByMode } from "../../../vtt_module/ui/fields.js";
import { all, assertSays, control, enter, fill, labelled, named, one, says, TRAP } from "../support/page.js";
import { describeRulesets } from "../support/python.js";
import { host, mount, refusalOf } from "./support.js";

const { coc, d6, battletech } = describeRulesets();
const ATTACK = {
  ruleset: coc,
  shooter: { id: "ada", name: "Ada" },
  weapons: [{ id: "tommy", name: "Thompson", automatic: "full" }, { id: "colt", name: "Colt", automatic: "full" }],
  weapon: "tommy",
  targets: [{ id: "c1", name: TRAP }],
  options: { mode: "burst" },
  ask: host.ask,
};
const PLAIN = { hit: 0.5, jam: 0, rounds: 5, hits: 1, damage: 4, plot: [], conditions: {}, warnings: [] };
const WITHOUT_ODDS = { ruleset: { ...coc, odds: false } };
const WITH_D6 = { ruleset: d6, weapons: [{ id: "tommy", name: "Blaster rifle", automatic: true }] };

const open = (changes) => mount(attackForm({ ...ATTACK, ...changes }));
const odds = () => named("section", "Odds");
const forecast = (chosen, beforeArmour = false) => ({
  before_armour: beforeArmour,
  modes: [
    { mode: "single", chosen: false, odds: { ...PLAIN, hit: 0.25 } },
    { mode: "burst", chosen: true, odds: { ...PLAIN, ...chosen } },
    { mode: "full_auto", chosen: false, error: { code: "not_allowed", message: "Bursts only." } },
  ],
});

test("the odds, the modes and the warnings are shown", async () => {
  open();
  const plot = [[0, 0.25], [3, 0.5], [5, 0.25]];
  await host.answer(forecast({ hit: 0.9996, jam: 0.001, plot, warnings: ["Only 4 rounds."], conditions: { down: 0.125 } }, true));
  for (const words of [">99%", "<1%", "Only 4 rounds.", "before armour", "Down13%"]) assertSays(odds(), words);
  named("[role=img]", "Damage runs from 3 to 5, with a 25% chance of none.");
  const described = all("[type=radio]").map((mode) => document.getElementById(mode.getAttribute("aria-describedby")).textContent.trim());
  assert.deepEqual([described[0], described[2]], ["25% to hit 4 damage 5 rounds", "Bursts only."]);
  assertSays(one("form"), TRAP);
});

test("each tile asks for the odds of just what choosing it sends", async () => {
  const form = open({ ...WITH_D6, options: { mode: "single", shots: 9, suppress: true, stun: true, difficulty: 12 } });
  const { options_by_mode: asked } = await host.next();
  assert.deepEqual([asked.burst.shots, asked.burst.suppress, asked.single.difficulty, asked.autofire.stun], [9, true, 12, true]);
  for (const mode of ["Burst", "Autofire", "Single shot"]) {
    enter(labelled(mode), true);
    const { options } = form.read();
    assert.deepEqual(options, asked[options.mode]);
  }
});

test("a button's options lose what its mode has no use for, but never one that the mode bars", () => {
  const { single, autofire } = optionsByMode(d6, { shots: 9, suppress: true, stun: true, called_shot: true, difficulty: 12 });
  assert.deepEqual(single, { mode: "single", stun: true, called_shot: true, difficulty: 12 });
  assert.deepEqual(autofire, { mode: "autofire", suppress: true, stun: true, called_shot: true });
});

test("a tile shows the chance to suppress, a refusal in a screen's words, or the bad field that it would need", async () => {
  open({ ...WITH_D6, options: { mode: "single", shots: 1 } });
  const error = { code: "not_allowed", message: "options.stun", shown: "Not on stun." };
  const suppressing = { ...PLAIN, goal: { label: "to suppress", chance: 0.83 } };
  await host.answer({ modes: [{ mode: "single", chosen: true, odds: suppressing }, { mode: "burst", odds: PLAIN }, { mode: "autofire", error }] });
  const [single, burst, autofire] = all(".enfilade-mode-odds");
  for (const [part, words] of [[single, "83% to suppress"], [burst, "Shots is 1;"], [autofire, "Not on stun."], [odds(), "To suppress83%Stray hit50%"]]) assertSays(part, words);
});

test("a long tail is gathered into the last bar", async () => {
  open();
  await host.answer(forecast({ plot: [[1, 0.5], [2, 0.499], [900, 0.001]] }));
  assert.deepEqual(all(".enfilade-plot-bars span").map(({ title }) => title), ["1 damage: 50%", "2+ damage: 50%"]);
});

test("an answer that a change has overtaken is never shown", async () => {
  open();
  await host.next();
  fill({ range: "long" });
  await host.answer(forecast({ hit: 0.11 }));
  assert.equal((await host.next()).options.range, "long");
  assert.equal(odds().textContent, "");
  await host.answer(forecast({ hit: 0.22 }));
  assertSays(odds(), "22%");
});

test("a refusal takes the place of the odds, and the form still reads", async () => {
  const form = open();
  await host.refuse("unavailable", "No GM is here.");
  assert.deepEqual([odds().textContent, form.read().do], ["No GM is here.", "act"]);
});

test("a bad field takes the place of the odds, and leaves the cursor where it is", async () => {
  open();
  control("range").focus();
  fill({ bonus: "1.5" });
  await says(odds(), "Bonus dice is 1.5");
  assert.equal(document.activeElement, control("range"));
});

test("a ruleset without odds asks for none, and nor does an action of a plug-in's own", async () => {
  for (const changes of [WITHOUT_ODDS, { action: "bayonet" }]) {
    const form = open(changes);
    enter(labelled("Full auto"), true);
    assert.deepEqual([form.read().action, form.read().options.mode, all("section")], [changes.action ?? "attack", "full_auto", []]);
  }
  await new Promise((resolve) => setTimeout(resolve).ref());
  assert.deepEqual(host.asked, []);
});

test("a player is offered neither dice nor secrecy", () => {
  const form = open(WITHOUT_ODDS);
  assert.doesNotMatch(one("form").textContent, /Hand-rolled|Secret/);
  assert.deepEqual(Object.keys(form.read()), ["do", "action", "shooter", "weapon", "targets", "options"]);
});

test("where the table lets them, a player types in the dice that the shooter rolls", () => {
  const form = open({ ...WITHOUT_ODDS, dice: true });
  fill({ tens: "20 00", ones: "4", damage: "7" });
  assert.deepEqual([form.read().dice, all('[data-field="armour"], [data-field="secret"]')], [{ tens: [20, 0], ones: [4], damage: [7] }, []]);

  const declared = mount(declareForm({ ...ATTACK, ruleset: { ...battletech, odds: false }, options: { distance: 3 }, dice: true }));
  fill({ attack: "3 4" }, named("[role=group]", "Colt"));
  assert.deepEqual(declared.read().shots.map(({ dice }) => dice), [undefined, { attack: [3, 4] }]);
});

test("the GM types faces in any ordinary way, and one that is no number is named", () => {
  const form = open({ ...WITHOUT_ODDS, gm: true });
  for (const tens of ["20 00 80", " 20,0, 80 ", "[20, 00, 80]", "\uff12\uff10\u00a00\t80"]) {
    fill({ tens, secret: true });
    assert.deepEqual([form.read().dice, form.read().secret], [{ tens: [20, 0, 80] }, true]);
  }
  fill({ tens: "20 5o" });
  assert.match(refusalOf(form), /“5o”/);
});

test("another weapon brings its own options, but keeps those chosen by hand", () => {
  const form = open({ ...WITHOUT_ODDS, optionsFor: (weapon) => ({ range: weapon === "colt" ? "long" : "base" }) });
  fill({ bonus: "1", weapon: "colt" });
  const { weapon, options } = form.read();
  assert.deepEqual([weapon, options.range, options.bonus], ["colt", "long", 1]);
});

test("changing weapon keeps even what is half typed", () => {
  open(WITHOUT_ODDS);
  fill({ bonus: "12", weapon: "colt" });
  assert.equal(control("bonus").value, "12");
});

test("a declared weapon has its own mode and munition, and its target's distance", () => {
  const byName = (...names) => names.map((name) => ({ id: name.toLowerCase(), name }));
  const weapons = byName("Left", "Right", "Spare").map((weapon) => ({ ...weapon, gun: "lbx10" }));
  const mech = { ruleset: { ...battletech, odds: false }, weapons, targets: byName("Near", "Far"), options: {} };
  const form = mount(declareForm({ ...ATTACK, ...mech }));
  assert.equal(refusalOf(form), "Distance in hexes is needed.");

  fill({ target: "far", mode: "double_tap", munition: "cluster" }, named("[role=group]", "Right"));
  fill({ distance: "4" }, named("[role=group]", "Near"));
  fill({ distance: "9" }, named("[role=group]", "Far"));
  enter(one('[data-weapon="spare"] input'), false);
  assert.deepEqual(
    form.read().shots.map(({ weapon, targets, options }) => [weapon, ...targets, options.mode, options.munition, options.distance]),
    [["left", "near", "single", "slug", 4], ["right", "far", "double_tap", "cluster", 9]],
  );

  for (const name of ["Left", "Right"]) enter(one(`[data-weapon="${name.toLowerCase()}"] input`), false);
  assert.equal(refusalOf(form), "Tick at least one weapon to fire.");
});

test("an option that does not apply to the weapon or its shooter is neither shown nor sent", () => {
  const options = [
    coc.fields.options[0],
    { name: "choke", label: "Choke", kind: "number", default: 0, when: { "weapon.automatic": ["none"] } },
    { name: "spare", label: "Spare", kind: "numbers", min: 0, max: 9, default: [], when: { "weapon.reserve": ["*"] } },
  ];
  const ruleset = { ...coc, odds: false, fields: { ...coc.fields, options } };
  const weapons = [{ id: "tommy", name: "Thompson", automatic: "full", reserve: 50 }, { id: "colt", name: "Colt" }];
  const form = open({ ruleset, weapons, options: { choke: 2 } });
  enter(labelled("Spare"), "3, 0 4");
  assert.deepEqual(form.read().options, { mode: "single", spare: [3, 0, 4] });
  enter(labelled("Spare"), "3, 10");
  assert.throws(form.read, /Spare.*10/);
  enter(labelled("Weapon"), "colt");
  assert.deepEqual(form.read().options, { mode: "single", choke: 2 });
  assert.deepEqual(optionsByMode(ruleset, { choke: 2 }, { weapon: weapons[0] }).burst, { mode: "burst" });
});

test("a 'Mech's weapon is offered only the fire modes that it has", () => {
  const weapons = ["medium_laser", "ac20", "uac5"].map((gun) => ({ id: gun, name: gun, gun }));
  open({ ruleset: { ...battletech, odds: false }, weapons, weapon: "uac5", options: { mode: "full_bore" } });
  const offered = weapons.map(({ id }) => {
    fill({ weapon: id });
    return all(".enfilade-mode").map(({ dataset }) => dataset.mode);
  });
  assert.deepEqual(offered, [["single"], ["single", "double_tap"], ["single", "double_tap", "full_bore"]]);
});
