// The fields here have names of their own, so that nothing passes by knowing those of the built-in rulesets.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ammunition, health } from "../../../vtt_module/core/gauges.js";
import { profileOf } from "../../../vtt_module/core/profile.js";

const SHIPS = {
  health: [{ label: "Crew", fields: ["crew"], full: "berths" }, { label: "Hull", fields: ["planks", "ribs"] }],
  magazine: { left: "balls", full: "rack" },
  feed: { rows: "lockers", key: "bore", count: "shot", location: "deck" },
  stoppage: { field: "fouled" },
  vital: "ribs",
  worn: ["crew", "lockers"],
};
const ship = (fields, full) => profileOf({ ruleset: "ships", fields, weapons: [], full }, SHIPS);

test("ammunition is the weapon's own, or that of its rows in locations that are still there", () => {
  assert.deepEqual(ammunition(ship({}), { balls: 0, rack: 30, fouled: true }, SHIPS), { left: 0, full: 30, stopped: true });
  const frigate = ship({ lockers: [{ bore: 9, shot: 20, deck: "aft" }, { bore: 9, shot: 20 }, { bore: 6, shot: 45 }], ribs: { aft: 8 } });
  frigate.fields.lockers[1].shot = 7;
  assert.equal(ammunition(frigate, { bore: 9 }, SHIPS).left, 27);
  frigate.fields.ribs.aft = 0;
  assert.deepEqual(ammunition(frigate, { bore: 9 }, SHIPS), { left: 7, full: 40, stopped: false });
  assert.equal(ammunition(frigate, { id: "cutlass" }, SHIPS), null);
});

test("health is the first bar that the sheet has numbers for", () => {
  const level = (sheet) => [health(sheet, SHIPS)?.label, health(sheet, SHIPS)?.left, health(sheet, SHIPS)?.full];
  assert.deepEqual(level(ship({ crew: 0, berths: 12 }, { crew: 9 })), ["Crew", 0, 12]);
  assert.deepEqual(level(ship({ crew: 4 }, { crew: 9 })), ["Crew", 4, 9]);
  assert.deepEqual(level(ship({ planks: { aft: 2 }, ribs: { aft: 3 } })), ["Hull", 5, null]);
  assert.equal(health(ship({ crew: null, planks: { aft: "1D" } }), SHIPS), null);
});

test("a sheet whose ruleset has gone shows nothing, and keeps its unharmed values", () => {
  const sheet = ship({ crew: 4 }, { crew: 9 });
  assert.deepEqual([health(sheet), ammunition(sheet, { balls: 3 }), profileOf(sheet).full], [null, null, { crew: 9 }]);
});
