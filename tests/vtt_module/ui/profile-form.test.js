import assert from "node:assert/strict";
import { test } from "node:test";
import { locationDiagram } from "../../../vtt_module/ui/record-sheet.js";
import { pointAt } from "../../../vtt_module/ui/controls.js";
import { profileForm } from "../../../vtt_module/ui/profile-form.js";
import { all, assertSays, chooseFile, control, fill, one, says, TRAP } from "../support/page.js";
import { describeRulesets } from "../support/python.js";
import { host, mount, refusalOf } from "./support.js";

const { coc, d6, battletech } = describeRulesets();
const GUN = { id: "smg", name: "Thompson", skill: 55, damage: "1d10+2", loaded: 30, capacity: 30 };
const HURT = { version: 1, ruleset: "coc", fields: { hp: 5 }, weapons: [GUN], full: { hp: 12 } };

const open = (more) => mount(profileForm({ description: { rulesets: [coc, d6, battletech] }, profile: HURT, ask: host.ask, ...more }));
const choose = (bytes) => chooseFile(control("file"), "mech.mtf", bytes);

test("an edit keeps the weapon's id, and the unharmed values until told otherwise", () => {
  const form = open();
  fill({ loaded: "12" });
  const { weapons: [gun], full } = form.read().profile;
  assert.deepEqual([gun, full.hp], [{ ...gun, ...GUN, loaded: 12 }, 12]);
  fill({ unharmed: true });
  assert.equal(form.read().profile.full.hp, 5);
});

test("a refusal from the bridge points at the input that its path leads to", () => {
  const [mech] = battletech.cast;
  const { element } = open({ profile: { version: 1, ...mech, weapons: [mech.weapons[0], { ...mech.weapons[0], id: "second" }] }, name: "Rook" });
  const paths = {
    "sheet.name": () => control("name"),
    "sheet.fields.structure.CT": () => control("CT", one('[data-field="structure"]')),
    "sheet.fields.bins[0].location": () => control("location", one('[data-field="bins"] li')),
    "sheet.weapons[1].gun": () => control("gun", all('[data-field="weapons"] li')[1]),
  };
  for (const [field, input] of Object.entries(paths)) {
    pointAt(element, { field });
    assert.ok(document.activeElement === input() && input().getAttribute("aria-invalid"), field);
  }
});

test("trying another ruleset loses nothing", () => {
  const form = open({ tokens: [{ id: "sarge", name: TRAP }] });
  const before = form.read();
  fill({ ruleset: "d6", leader: "sarge" });
  assertSays(control("leader"), TRAP);
  assert.deepEqual(form.read().profile.links, { leader: "sarge" });
  fill({ ruleset: "coc" });
  assert.deepEqual(form.read(), before);
});

test("a profile whose plug-in is gone is not turned into another", () => {
  assert.match(refusalOf(open({ profile: { ...HURT, ruleset: "muskets" } })), /no ruleset called “muskets”/);
});

test("a file is sent byte for byte, and fills the form", async () => {
  const form = open({ name: "" });
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const { ruleset, name, fields, weapons } = battletech.cast[0];
  choose(everyByte);
  const sent = await host.answer({ sheet: { ruleset, name, fields, weapons }, notes: ["Left out a laser."] });
  assert.deepEqual(Buffer.from(sent.data, "base64"), everyByte);
  assertSays(one("[role=status]"), "Left out a laser.");
  const found = form.read();
  assert.deepEqual([found.name, found.profile.fields.armour, found.profile.full.armour], [name, fields.armour, fields.armour]);
});

test("a file that is refused or too big changes nothing", async () => {
  const form = open();
  const before = form.read();
  choose("a shopping list");
  await host.refuse("invalid_request", "That is no 'Mech.");
  await says("[role=alert]", "That is no 'Mech.");
  choose(new Uint8Array(300 * 1024));
  await says("[role=alert]", "mech.mtf is 300 KB, and the limit is 256 KB.");
  assert.deepEqual([form.read(), host.asked.length], [before, 1]);
});

test("the diagram says in words what is damaged and destroyed", () => {
  const fields = { armour: { RA: 0, RT: 4 }, structure: { RA: 0, RT: 12 } };
  mount(locationDiagram({ fields, full: { armour: { RA: 16, RT: 20 } } }, battletech.gauges));
  assert.deepEqual(all("li").map(({ ariaLabel }) => ariaLabel), ["RA: destroyed", "RT: armour 4 of 20, structure 12 of 12"]);
});
