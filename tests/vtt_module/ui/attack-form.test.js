import assert from "node:assert/strict";
import { test } from "node:test";
import { attackForm } from "../../../vtt_module/ui/attack-form.js";
import { declareForm } from "../../../vtt_module/ui/declare-form.js";
import { all, assertSays, control, enter, fill, labelled, named, one, says, TRAP } from "../support/page.js";
import { describeRulesets } from "../support/python.js";
import { host, mount, refusalOf } from "./support.js";

const { coc, battletech } = describeRulesets();
const ATTACK = {
  ruleset: coc,
  shooter: { id: "ada", name: "Ada" },
  weapons: [{ id: "tommy", name: "Thompson" }, { id: "colt", name: "Colt" }],
  weapon: "tommy",
  targets: [{ id: "c1", name: TRAP }],
  options: { mode: "burst" },
  ask: host.ask,
};
const PLAIN = { hit: 0.5, jam: 0, rounds: 5, hits: 1, damage: 4, plot: [], conditions: {}, warnings: [] };
const WITHOUT_ODDS = { ruleset: { ...coc, odds: false } };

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

test("a declared weapon follows the shared options, but for its own", () => {
  const byName = (...names) => names.map((name) => ({ id: name.toLowerCase(), name }));
  const mech = { ruleset: { ...battletech, odds: false }, weapons: byName("Left", "Right", "Spare"), targets: byName("Near", "Far"), options: {} };
  const form = mount(declareForm({ ...ATTACK, ...mech }));
  assert.equal(refusalOf(form), "Distance in hexes is needed.");

  fill({ target: "far", mode: "double_tap", munition: "cluster" }, named("[role=group]", "Right"));
  fill({ distance: "5" });
  fill({ distance: "4" });
  enter(labelled("Spare"), false);
  assert.deepEqual(
    form.read().shots.map(({ weapon, targets, options }) => [weapon, ...targets, options.mode, options.munition, options.distance]),
    [["left", "near", "single", "slug", 4], ["right", "far", "double_tap", "cluster", 4]],
  );

  for (const name of ["Left", "Right"]) enter(labelled(name), false);
  assert.equal(refusalOf(form), "Tick at least one weapon to fire.");
});
