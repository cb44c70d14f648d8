import assert from "node:assert/strict";
import { test } from "node:test";
import { countAt, readFields, summariseFields, writeFields } from "../../../vtt_module/foundry/sheets/bindings.js";
import { Stamper } from "../../../vtt_module/foundry/stored.js";
import { openWorld } from "./support/foundry.js";

const FIELDS = { shells: countAt("belt.shells", "Ammo"), height: { read: () => 6 } };
const RULESET = { fields: { sheet: [{ name: "debts", default: 0 }] } };
const add = (name, value) => ({ path: [name], op: "add", value });

function ivy(shells) {
  openWorld("homebrew", "1.0", { ivy: { name: "Ivy", system: { belt: { shells } } } });
  return fromUuidSync("Actor.ivy");
}

test("a field goes where the system holds it and any other to our notes, once, and a fixed one is given back", async () => {
  const actor = ivy(9);
  const effects = [add("shells", -2), add("debts", 1), add("height", 1)];
  for (let tries = 0; tries < 2; tries++) {
    const stamper = new Stamper("ivy", { journal: "j", seq: 1 });
    await writeFields(actor, FIELDS, effects, stamper, RULESET);
    assert.deepEqual([actor.system.belt.shells, readFields(actor, FIELDS), stamper.rejected], [7, { shells: 7, debts: 1, height: 6 }, [effects[2]]]);
  }
});

test("a blank count is left out, and one that cannot be read is named", () => {
  assert.deepEqual(readFields(ivy(""), FIELDS), { height: 6 });
  assert.throws(() => readFields(ivy("lots"), FIELDS), /The ammunition of Ivy is “lots”/);
  assert.equal(summariseFields(ivy("lots"), FIELDS).shells, null);
});
