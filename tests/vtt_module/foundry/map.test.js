import assert from "node:assert/strict";
import { test } from "node:test";

import { sideStruck } from "../../../vtt_module/foundry/map.js";

const TARGET = { x: 0, y: 0 };
const FACING_UP = 180;

/** A point this many degrees clockwise from straight up the screen. */
const at = (degrees) => ({ x: 100 * Math.sin((degrees * Math.PI) / 180), y: -100 * Math.cos((degrees * Math.PI) / 180) });

test("three hexsides are the front, and the other three one side each", () => {
  const sides = [0, 60, 120, 180, 240, 300].map((degrees) => sideStruck(at(degrees), TARGET, FACING_UP));
  assert.deepEqual(sides, ["front", "front", "right", "rear", "left", "front"]);
});

test("a shot along a boundary takes the side nearer the front", () => {
  const sides = [90, 150, 210, 270].map((degrees) => sideStruck(at(degrees), TARGET, FACING_UP));
  assert.deepEqual(sides, ["front", "right", "left", "front"]);
});

test("an unturned token faces down the screen, and turns clockwise", () => {
  assert.equal(sideStruck(at(0), TARGET, 0), "rear");
  assert.equal(sideStruck(at(90), TARGET, 90), "rear");
  assert.equal(sideStruck(at(270), TARGET, 90), "front");
});
