// The macros, the counts and the rounds of a fight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { macros } from "../../../vtt_module/range/view/shooter-panel.js";
import { all, assertSays, click, named, one, says, TRAP, until } from "../support/page.js";
import {
  aimAt, apply, attack, cards, conditions, count, CULTIST, edit, elsewhere, hasButton, macro, notice, played, push, range, reads, scene, take, token, TWO_HITS,
  typeCount, VERA,
} from "./support.js";

const JOREN = "Joren Tace";
/** 5D, and 1D for three shots: 24 against a Dodge of 8, then 6D of damage for 18 against Strength and armour of 15. */
const BURST = { attack: "4 4 4 4 4 4", defence: "2 2 2", damage: "3 3 3 3 3 3", armour: "5 5 3" };

const macroSays = (name, words) => until(() => assertSays(named("button", name), words));

test("damage waits for the GM, and a reload draws on the spare rounds", async () => {
  const card = await attack("Full auto", TWO_HITS);
  await reads(VERA, "ammunition", 30);
  await reads(CULTIST, "hit points", 11);
  await apply(card);
  await reads(CULTIST, "hit points", 2);
  assert.deepEqual(conditions(CULTIST), ["Major wound"]);

  await macro("Reload");
  await reads(VERA, "ammunition", 50);
  assert.equal(count("Spare").value, "130");
});

test("a token shows its points as they are spent", async () => {
  await reads(VERA, "Luck", 55);
  await push("Spend 10 Luck to hit", await attack("Single shot", { tens: "70", ones: "0" }));
  await reads(VERA, "Luck", 45);
  await scene("Star Wars D6");
  await reads(JOREN, "Character Points", 6);
  await reads(JOREN, "Force Points", 1);
});

test("an offer leaves its card when the points for it are spent on another", async () => {
  await attack("Single shot", { tens: "90", ones: "0" });
  await until(() => assert.ok(hasButton("Spend 30 Luck to hit")));
  await push("Spend 31 Luck to hit", await attack("Single shot", { tens: "90", ones: "1" }));
  await reads(VERA, "Luck", 24);
  await until(() => assert.ok(!hasButton("Spend 30 Luck to hit")));
});

test("targets are shot in the order picked", async () => {
  await aimAt("Lookout", CULTIST);
  const card = await attack("Full auto", TWO_HITS);
  await apply(card, "Apply to Lookout");
  await reads("Lookout", "hit points", 6);
  await reads(CULTIST, "hit points", 11);
  await apply(card);
  await reads(CULTIST, "hit points", 8);
  await reads("Lookout", "hit points", 6);
});

test("a double click on a target picks it, and does not let it go again", async () => {
  await push("Target Lookout");
  named("button", "Target Lookout").click();
  assert.deepEqual(range.view.aim.targets.map(({ name }) => name), ["Lookout"]);
});

test("a jam stops the gun until it is cleared", async () => {
  await attack("Full auto", { tens: "20 90 80", ones: "7" });
  assertSays(named("[role=group]", "Weapons"), "Jammed");
  await push("Burst");
  await notice("jammed");
  await macro("Clear jam");
  await macro("Single shot");
  await reads(VERA, "ammunition", 39);
});

test("the macros show their odds", async () => {
  await macroSays("Single shot", "60% to hit · 1 round");
  await take(".38 revolver");
  await macroSays("Single shot", "50% to hit");
  await macroSays("Full auto", "Not allowed");
});

test("macros carry on with the last dialog's options until they are cleared", async () => {
  await attack("Single shot", { tens: "70", ones: "0" }, { range: "long" });
  await macroSays("Single shot", "30% to hit");
  await push("Clear Range");
  await macroSays("Single shot", "60% to hit");
});

test("changing weapon keeps the options, but for those with which it could not fire", async () => {
  await scene("BattleTech");
  await take("LB 10-X");
  await attack("Single Shot", { attack: "1 2" }, { distance: "8", target_moved: "1", modifier: "6" });
  await take("AC/20");
  await notice("Other modifiers");
  assert.deepEqual(all(".chip").map(({ dataset }) => dataset.key), ["distance", "target_moved"]);
  await macro("Single Shot");
});

test("a dimmed mode is refused, and never fires with the barred option dropped", async () => {
  await scene("Star Wars D6");
  await attack("Single shot", null, { stun: true });
  await macroSays("Autofire", "Not allowed");
  await push("Autofire");
  await notice("tun");
  await reads(JOREN, "ammunition", 99);
});

test("each macro shows what pressing it would do", async () => {
  await scene("Star Wars D6");
  await attack("Burst", null, { shots: "9", suppress: true });
  await macroSays("Burst", "to suppress · 9 rounds");
  await macroSays("Single shot", "to hit · 1 round");
  await macro("Single shot");
  await macro("Burst");
  await reads(JOREN, "ammunition", 100 - 9 - 1 - 9);
});

test("a refusal goes when its cause does", async () => {
  await typeCount("Loaded", "0");
  await push("Burst");
  await notice("Thompson is empty");
  await elsewhere({ type: "put_sheet", sheet: { ...range.view.tokens[0], weapons: range.view.tokens[0].weapons.map((gun) => ({ ...gun, loaded: 9 })) } });
  await until(() => assert.equal(one("#notice").textContent, ""));
});

test("each of a ruleset's actions has a button, and a key if its initial is free", () => {
  const actions = [["attack", "Attack"], ["reload", "Reload"], ["clear_jam", "Clear jam"], ["ram", "Ram"], ["bayonet", "Fix bayonet", true]];
  const ruleset = { fields: { options: [] }, actions: actions.map(([name, label, aimed]) => ({ name, label, aimed })) };
  assert.deepEqual(
    all(".action", macros({ ruleset, user: {} }, null)).map(({ ariaLabel, ariaKeyShortcuts, dataset }) => [ariaLabel, ariaKeyShortcuts, dataset.do]),
    [["Attack…", "A", "openAttack"], ["Reload", "R", "act"], ["Clear jam", "J", "act"], ["Ram", null, "act"], ["Fix bayonet…", "B", "openAttack"]],
  );
});

test("two clicks together spend the last ten rounds once", async () => {
  await typeCount("Loaded", "10");
  click("Full auto");
  click("Full auto");
  await notice("Thompson");
  await reads(VERA, "ammunition", 0);
  assert.deepEqual((await played()).map(({ outcome }) => outcome.ammo.spent), [10]);
});

test("an empty gun is refused, and posts nothing", async () => {
  await typeCount("Loaded", "0");
  await push("Burst");
  await notice("Thompson is empty");
  assert.deepEqual(await played(), []);
});

test("a bad count is refused, and the old one kept", async () => {
  for (const [typed, shown] of [["lots", '"lots"'], ["-3", "-3"], ["2.5", '"2.5"'], ["", "empty"]]) {
    await typeCount("Loaded", typed);
    await notice(`Loaded is ${shown}, but it must be a whole number from 0`);
    assert.equal(count("Loaded").value, "50");
  }
});

test("names stay text", async () => {
  await edit(CULTIST, { name: TRAP });
  await edit(VERA, { name: "[[1d6]]" });
  const card = await attack("Full auto", TWO_HITS);
  for (const name of [TRAP, "[[1d6]]"]) for (const place of [token(name), card]) assertSays(place, name);
  assert.deepEqual(all("main img"), []);
});

async function endRound(next) {
  await push("End turn");
  await push("End round");
  await says(".round", `Round ${next}`);
}

test("a firefight: bursts, a refused third autofire, suppression and a reload", async () => {
  await scene("Star Wars D6");
  await push("Start combat");
  await apply(await attack("Burst", BURST));
  await until(() => assert.deepEqual(conditions("Trooper 1"), ["Stunned"]));
  await macro("Burst");
  await push("Burst");
  await notice("action");
  await reads(JOREN, "ammunition", 94);
  assert.equal(cards().length, 2);

  await endRound(2);
  await aimAt("Trooper 2", "Trooper 3");
  assert.match((await macro("Autofire")).textContent, /Autofire.*61/s);
  await reads(JOREN, "ammunition", 61);

  // 16 beats the leader's 13, so he rallies nobody, and Trooper 4's 8 by enough to pin him.
  await endRound(3);
  await aimAt("Sergeant Orlo", "Trooper 4");
  await apply(await attack("Autofire", { attack: "2 2 2 2 2 2 2 2", defence: "4 4 4 4 4" }, { suppress: true }));
  assert.deepEqual([conditions("Sergeant Orlo"), conditions("Trooper 4")], [["Suppressed"], ["Pinned"]]);

  await push("End turn");
  await says(".round", "Foes' turn");
  await push("Fire as Trooper 4");
  await push("Single shot");
  await notice("pinned");
  await push("End round");
  await until(() => assert.equal(all(".condition").length, 0));

  await push(`Fire as ${JOREN}`);
  await macro("Reload");
  await reads(JOREN, "ammunition", 100);
  assert.equal(count("Spare").value, "128");
});

test("a leader rallies a trooper who would be pinned", async () => {
  await scene("Star Wars D6");
  assertSays(token("Sergeant Orlo"), "Leader");
  const card = await attack("Burst", { attack: "3 3 3 3 3 3", defence: "4 4 4", command: "5 5 5" }, { suppress: true });
  assertSays(card, "Sergeant Orlo");
  assert.ok(!hasButton("Apply damage", card));
});

test("actions are counted only during a combat", async () => {
  await scene("Star Wars D6");
  await push("Start combat");
  for (let times = 0; times < 2; times++) await macro("Burst");
  await push("End combat");
  await until(() => named("button", "Start combat"));
  for (let times = 0; times < 3; times++) await macro("Burst");
  await reads(JOREN, "ammunition", 85);
});

test("two clicks together end one turn", async () => {
  await push("Start combat");
  await says(".round", "Round 1");
  click("End turn");
  click("End turn");
  await says(one(".round"), "Round 1Foes' turn");
  await macro("Single shot");
  assert.deepEqual((await played()).map(({ kind }) => kind), ["turn_ended", "resolved"]);
});

test("dice are read as people type them", async () => {
  await scene("Star Wars D6");
  await edit(JOREN, { skill: "5d + 0", damage: "5D6" });
  await apply(await attack("Burst", BURST));
  await until(() => assert.deepEqual(conditions("Trooper 1"), ["Stunned"]));
});

for (const name of [CULTIST, "Lookout"]) {
  test(`a newcomer who clicks ${name} and then a fire mode shoots at that token alone`, async () => {
    await push(`Target ${name}`);
    assert.deepEqual(range.view.aim.targets.map((target) => target.name), [name]);
    assertSays(await macro("Single shot"), name);
  });
}

test("a shot with no target is at nobody, and the latest line names nobody", async () => {
  await aimAt();
  await attack("Full auto", TWO_HITS);
  assert.match(one(".latest").textContent, /Vera Holloway: 2 hits$/);
});
