import assert from "node:assert/strict";
import { test } from "node:test";
import { all, assertSays, control, enter, fill, named, one, says, until } from "../support/page.js";
import { attack, cards, confirm, hasButton, macro, meter, push, range, scene, settings, side, take, token } from "./support.js";

const [CULVERIN, PORTCULLIS, PETARD] = ["Culverin CVN-4", "Portcullis PCL-7", "Petard PTD-9"];
const row = (gun) => named("dialog [role=group]", gun);
const ticked = () => all("dialog .enfilade-weapon-name input").map(({ checked }) => checked);
const closed = () => until(() => assert.equal(all("dialog").length, 0));

async function opening(button) {
  await push(button);
  await until(() => one("dialog"));
}

test("a volley is forecast as a whole, summed up on one card, and its heat settled when the turn ends", async () => {
  await scene("BattleTech");
  await push("Start combat");
  await push("All guns…");
  fill({ distance: "10" }, one("dialog"));
  await says(row("AC/20"), "reaches 9 hexes");
  assert.deepEqual(ticked(), [false, true, true]);

  fill({ distance: "6" }, one("dialog"));
  fill({ mode: "double_tap", attack: "6 6" }, row("AC/20"));
  fill({ mode: "double_tap", munition: "cluster" }, row("LB 10-X AC"));
  fill({ mode: "full_bore" }, row("Ultra AC/5"));
  await confirm("Fire");
  await says(".enfilade-volley", "3 weapons");
  assert.deepEqual([all("#log > article").length, cards().length], [1, 3]);
  await push(one(".latest").textContent);
  assert.deepEqual([document.activeElement === one(".enfilade-volley"), all(".enfilade-volley details[data-key][open]").length], [true, 0]);

  await push("All guns…");
  await says(row("AC/20"), "already fired");
  assert.deepEqual([ticked(), control("munition", row("LB 10-X AC")).value], [[false, false, false], "cluster"]);
  await push("Cancel");

  await push("End turn");
  await confirm("Apply and end");
  await until(() => assert.equal(meter(CULVERIN, "heat").getAttribute("aria-valuetext"), "1, and 0 made this round"));
  assertSays(one(".enfilade-volley"), "Applied");
  await side("Player");
  await says(".enfilade-volley > .enfilade-card", "Applied");
});

test("moves, distance and side are said once, and outlast a change of gun, target and shooter", async () => {
  await scene("BattleTech");
  for (const [name, move] of [[CULVERIN, "Ran 5"], [PORTCULLIS, "Walked 3"]]) {
    await opening(`Move: ${name}`);
    await push(move);
    await closed();
  }
  await push("Single Shot");
  await confirm("Fire", { distance: "5", side: "rear" });
  await take("LB 10-X");
  await push(`Target ${PETARD}`);
  assertSays(one(".chips"), "not yet given");
  await push(`Target ${PORTCULLIS}`);
  assertSays(await macro("Single Shot"), "3 gunnery + 2 ran + 1 target moved 3 = 6");
  assert.deepEqual(range.view.aim.options, { distance: 5, side: "rear" });

  await push(`Fire as ${PORTCULLIS}`);
  assert.deepEqual(range.view.aim.options, { distance: 5 });
  await side("Player");
  assertSays(token(PORTCULLIS), "Walked 3");
});

test("an open dialog or record sheet keeps up with what others do meanwhile", async () => {
  await scene("BattleTech");
  const { shooter, targets: [target] } = range.view.aim;
  const move = ({ id }, options) => range.send({ type: "perform", action: "move", targets: [id], options });
  await opening("All guns…");
  fill({ distance: "3" }, one("dialog"));
  await says(row("AC/20"), "Needs 3");
  await move(target, { mode: "ran", hexes: 5 });
  await says(row("AC/20"), "Needs 5");
  await push("Cancel");
  await closed();

  await opening(`Open ${CULVERIN}'s record sheet`);
  await move(shooter, { mode: "ran", hexes: 1 });
  await says("dialog", "+ 2 made");
  await push("Close");
});

test("damage to a token that has gone, or to nobody, does not keep the turn from ending", async () => {
  await scene("BattleTech");
  await push("Start combat");
  const { shooter, targets: [target] } = range.view.aim;
  for (const [place, id] of [target.id, "nobody"].entries()) {
    await range.send({ type: "act", shooter: shooter.id, weapon: shooter.weapons[place].id, targets: [id], options: { distance: 3 }, dice: { attack: [6, 6] } });
  }
  await range.send({ type: "remove_sheet", sheet: target.id });
  await push("End turn");
  await until(() => assert.equal(range.view.combat.number, 2));
});

test("a held volley keeps its phase open, and is approved in one click", async () => {
  await scene("BattleTech");
  await settings({ hold_for_approval: true });
  await push("Start combat");
  await side("Player");
  await push("All guns…");
  await confirm("Fire", { distance: "4" });
  await says(".enfilade-volley", "Waiting for the GM");
  assert.equal(hasButton("Approve the volley"), false);
  await side("GM");
  await push("End turn");
  await says("#notice", "3 attacks of this phase wait for you");
  await push("Approve the volley");
  await says(".enfilade-volley", " of 3 hit");
  assert.equal(range.view.combat.number, 1);
});

test("a distance that somebody else gives is not asked again", async () => {
  await scene("BattleTech");
  const { shooter, targets: [target] } = range.view.aim;
  for (const distance of [4, 2]) {
    await range.send({ type: "act", shooter: target.id, weapon: target.weapons[0].id, targets: [shooter.id], options: { distance } });
    await says(".chips", `Distance in hexes: ${distance}`);
  }
});

test("a rear gun is marked and starts unticked, and any gun can be turned on another foe", async () => {
  await scene("BattleTech");
  const [base] = range.view.tokens;
  await range.send({ type: "put_sheet", base, sheet: { ...base, weapons: base.weapons.map((weapon, place) => ({ ...weapon, rear: place === 0 })) } });
  await attack("Single Shot", { attack: "1 2" });
  await push("All guns…");
  await says(row("AC/20"), "Needs 5");
  assertSays(row("AC/20"), "Rear");
  assert.deepEqual(ticked(), [false, true, true]);

  enter(one("[type=checkbox]", row("AC/20")), true);
  fill({ target: "petard" }, row("AC/20"));
  fill({ distance: "2" }, row(PETARD));
  await confirm("Fire");
  const fired = range.view.cards.slice(0, 3).map(({ targets, options }) => [targets[0].id, options.distance]).reverse();
  assert.deepEqual(fired, [["petard", 2], ["portcullis", 6], ["portcullis", 6]]);
});

test("a kick is filled in from the kicker's tons, and shows on a record sheet that players cannot open", async () => {
  await scene("BattleTech");
  await opening("Damage or heal…");
  await push(`${CULVERIN} Kick for 19`);
  fill({ location: "1" }, one("dialog .enfilade-faces"));
  await confirm("Apply");
  await opening(`Record sheet of ${PORTCULLIS}`);
  assert.equal(one('dialog [data-location="RL"]').ariaLabel, "RL: armour 9 of 28, structure 18 of 18");
  await push("Close");

  await side("Player");
  assert.deepEqual([CULVERIN, PORTCULLIS].map((name) => hasButton(`Record sheet of ${name}`)), [true, false]);
  await side("GM");
  await settings({ show_numbers: true });
  await side("Player");
  await opening(`Record sheet of ${PORTCULLIS}`);
  assert.doesNotMatch(one("dialog").textContent, /Gunnery/);
});
