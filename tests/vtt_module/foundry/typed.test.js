import assert from "node:assert/strict";
import { test } from "node:test";

import * as typed from "../../../vtt_module/foundry/sheets/typed.js";

const strength = (name) => (name === "str" ? 60 : null);

const READINGS = {
  count: [[30, 30], ["30", 30], [" 30\u00a0", 30], ["３０", 30], [-2, 0], ["", null], [null, null], ["3.5", null], ["1,000", null], ["lots", null]],
  capacities: [
    ["20/30/50", [20, 30, 50]], ["50 / 20", [20, 50]], ["20 or 30", [20, 30]], ["20, 30", [20, 30]], [6, [6]], ["30 rounds", [30]],
    ["1,000", null], ["1,250", null], ["", null], [0, null], ["belt", null], ["20/", null],
  ],
  malfunction: [["00", 100], [0, 100], [100, 100], ["", 100], [null, 100], ["-", 100], ["96", 96], ["96+", 96], ["96–00", 96], ["96-100", 96], [101, null], ["often", null]],
  signed: [[-2, -2], ["+1", 1], ["−1", -1], ["", null], ["1.5", null]],
  usesPerRound: [[3, 3], ["1 (3)", 3], ["1 or 2", 2], ["⅓", 1], ["1/4", 1], [0.5, 1], ["many", null]],
};

for (const [name, readings] of Object.entries(READINGS)) {
  test(`${name} reads what people type`, () => {
    assert.deepEqual(readings.map(([value]) => [value, typed[name](value)]), readings);
  });
}

test("a range is in yards unless it says otherwise", () => {
  const readings = [[20, 20], ["20 yds.", 20], ["15ft", 5], ["15'", 5], ["7,5 m", 7.5], ["@STR/5", 12], ["STR/5 yards", 12], ["STR ft", 20]];
  const unreadable = ["", "touch", "10/20", "@POW/5", "@STR/0", "3 parsecs", "1,000"].map((value) => [value, null]);
  assert.deepEqual([...readings, ...unreadable].map(([value]) => [value, typed.yards(value, strength)]), [...readings, ...unreadable]);
});

test("a map in unknown units gives no range", () => {
  assert.deepEqual([typed.inYards(30, "Ft."), typed.inYards(30, "m"), typed.inYards(30, "km"), typed.inYards(30, "")], [10, 30, null, null]);
});
