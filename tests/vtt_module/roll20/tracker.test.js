import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, roundOf } from "../../../vtt_module/roll20/tracker.js";

/** Each letter is a token, earlier ones with the higher initiative, and # is a custom item. */
const order = (letters) => [...letters].map((key) => ({ key, token: key !== "#", value: -key.charCodeAt(0) }));

function play(...trackers) {
  let combat = null;
  const endings = trackers.flatMap((letters) => {
    const progress = follow(combat, order(letters), () => "fight");
    combat = progress.combat;
    return progress.endings;
  });
  assert.equal(new Set(endings.map(({ id }) => id)).size, endings.length);
  return { combat, ended: endings.map(({ ends, round }) => `${ends} ${round.number}${round.acting}`) };
}

for (const [why, trackers, ended] of [
  [
    "a round ends when the turn comes round again",
    ["abc", "bca", "cab", "abc", "bca"],
    ["turn 1a", "turn 1b", "round 1c", "turn 2a"],
  ],
  ["two can take turns", ["ab", "ba", "ab"], ["turn 1a", "round 1b"]],
  ["filling and sorting the tracker ends nothing", ["c", "ca", "cab", "abc"], []],
  ["sorting two ends nothing", ["ba", "ab", "ba"], ["turn 1a"]],
  ["the first to act may be removed", ["abc", "bca", "bc", "cb", "bc"], ["turn 1a", "turn 1b", "round 1c"]],
  ["removing whoever is acting passes the turn", ["abc", "bca", "cab", "ab"], ["turn 1a", "turn 1b", "round 1c"]],
  ["a turn ends in the same save that drops a dead token", ["abcd", "bda"], ["turn 1a"]],
  ["a round ends in the same save that drops a dead token", ["abc", "bca", "cab", "ac"], ["turn 1a", "turn 1b", "round 1c"]],
  ["the turn passes over the dead token that was next", ["abc", "ca"], ["turn 1a"]],
  ["a latecomer gets a turn before the round ends", ["ab", "ba", "bca", "cab", "abc"], ["turn 1a", "turn 1b", "round 1c"]],
  [
    "a token listed twice has two turns",
    ["abac", "baca", "acab", "caba", "abac"],
    ["turn 1a", "turn 1b", "turn 1a", "round 1c"],
  ],
  ["a custom item takes a turn like any other", ["#a", "a#", "#a"], ["turn 1", "round 1a"]],
  ["stepping back and on again ends nothing twice", ["abc", "bca", "abc", "bca", "cab"], ["turn 1a", "turn 1b"]],
  ["turns that passed unseen are caught up", ["abcd", "cdab"], ["turn 1a", "turn 1b"]],
  ["closing the tracker ends the combat", ["ab", "ba", "", ""], ["turn 1a", "combat 1b"]],
]) {
  test(why, () => assert.deepEqual(play(...trackers).ended, ended));
}

test("only a token in the tracker is in a round", () => {
  const { combat } = play("ab", "ba", "ab");
  assert.deepEqual(roundOf(combat, "b"), { combat: "fight", number: 2, acting: ["a"] });
  assert.equal(roundOf(combat, "z"), null);
});
