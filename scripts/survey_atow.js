// How many of atow-battletech's 'Mechs play: `node --experimental-websocket scripts/survey_atow.js FOLDER`, where the folder
// has a pack as `fvtt package unpack` writes it, one JSON file for each actor.
//
// Each 'Mech goes through the adapter, in the tests' stand-in for Foundry, on a real bridge. Every weapon that we know goes
// through the resolver at the 'Mech's own twin. Then it is dealt heavy damage, which is undone.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { battletech, recordSheet, sitDown } from "../tests/vtt_module/foundry/support/atow.js";
import { PYTHON } from "../tests/vtt_module/support/python.js";
import { Snapshots } from "../vtt_module/core/snapshots.js";
import { atow } from "../vtt_module/foundry/sheets/atow.js";

const { token } = await import("../tests/vtt_module/foundry/support/foundry.js");
const [folder] = process.argv.slice(2);
const actors = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8"))).filter(({ system }) => system);

const found = {};
const note = (heading, line) => (found[heading] ??= []).push(line);
const shots = [];

async function survey({ name, type, system }) {
  if (type !== "mech") return note("Left to the system", type);
  const { tabletop, target, send, review } = await sitDown({ own: { name, type, system } });
  const { fields, weapons } = await target("own");
  const { targets: [twin], ...request } = weapons.length > 0
    ? await new Snapshots(tabletop, { rulesets: [battletech] }).request(token("own"), { weapon: weapons[0].id, targets: [token("own")] })
    : { targets: [] };
  for (const weapon of weapons) {
    const { munition } = fields.bins.find(({ gun }) => gun === weapon.gun) ?? {};
    shots.push({ ...request, weapon, targets: [{ ...twin, id: "twin" }], options: { distance: 2, munition: munition?.includes("artemis") ? undefined : munition } });
  }
  for (const remark of atow.remarks(game.actors.get("own"))) note("Remarks", remark);
  const { dissipation } = system.heat;
  if (dissipation && dissipation !== fields.heat_shed) note("Heat shed is not as the sheet last showed", `${name}: ${fields.heat_shed}, not ${dissipation}`);

  const before = await target("own");
  const sheet = recordSheet("own");
  await review("undo", await send({ do: "perform", ruleset: "battletech", action: "damage", targets: [token("own")], options: { amount: String(3 * fields.tons), location: "groups" } }));
  assert.deepEqual((await target("own")).fields.criticals, before.fields.criticals);
  const { armor, structure, crit } = recordSheet("own").system;
  assert.deepEqual({ armor, structure, crit }, { armor: sheet.system.armor, structure: sheet.system.structure, crit: sheet.system.crit });
  note("'Mechs read, damaged and made whole again", "");
}

function resolve() {
  const input = shots.map((shot) => JSON.stringify(shot)).join("\n");
  const { stdout } = spawnSync(PYTHON, ["-m", "enfilade_bridge", "resolve"], { input, encoding: "utf8", maxBuffer: Infinity });
  const outcomes = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(outcomes.length, shots.length);
  for (const { error } of outcomes) note(error ? "Weapons refused" : "Weapons fired", error?.message ?? "");
}

// The bridge lasts as long as a test does.
test("survey", async () => {
  for (const actor of actors) await survey(actor).catch(({ message }) => note("'Mechs refused", `${actor.name}: ${message}`));
  resolve();
  for (const [heading, lines] of Object.entries(found)) {
    console.log(`${heading}: ${lines.length}`);
    for (const line of new Set(lines.filter(Boolean))) console.log(`  ${lines.filter((other) => other === line).length} × ${line}`);
  }
});
