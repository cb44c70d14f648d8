import assert from "node:assert/strict";
import { test } from "node:test";

import { accountsOf } from "../../../vtt_module/desk/views/ledger.js";

const move = (value, more = {}) => ({
  shooter: "Ada",
  account: "a",
  store: "Thompson",
  effect: { token: "ada", weapon: "tommy", path: ["loaded"], op: "add", value, ...more },
});
const lines = (...moves) => accountsOf(moves)[0].lines.map(({ before, after, expected }) => [before, after, expected]);

test("shots that follow on from each other show no change by hand", () => {
  assert.deepEqual(lines(move(-10, { was: 30 }), move(-5, { was: 20 })), [[30, 20, null], [20, 15, null]]);
});

test("a count that is not what the last shot left was changed by hand, even from empty", () => {
  assert.deepEqual(lines(move(-5, { was: 5 }), move(-1, { was: 12 })), [[5, 0, null], [12, 11, 0]]);
});

test("an undo that read no sheet carries on from the line before and stops at its cap", () => {
  const undo = move(10, { cap: 25 });
  assert.deepEqual(lines(move(-10, { was: 30 }), undo, move(-1, { was: 25 })), [[30, 20, null], [20, 25, null], [25, 24, null]]);
});

test("a ledger that starts on an undo guesses no count", () => {
  assert.deepEqual(lines(move(10), move(-1, { was: 7 })), [[null, null, null], [7, 6, null]]);
});

test("moves are gathered by their account, whichever token made them, and listed by name", () => {
  const moves = [
    { ...move(-1, { was: 50 }), account: "b", store: "Thompson, spare" },
    move(-1, { was: 9 }),
    move(-1, { was: 8, token: "another token of Ada" }),
    { ...move(-1, { was: 4 }), account: "namesake" },
  ];
  assert.deepEqual(accountsOf(moves).map(({ store, lines }) => [store, lines.length]), [["Thompson", 2], ["Thompson", 1], ["Thompson, spare", 1]]);
});
