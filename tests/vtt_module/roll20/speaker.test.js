import assert from "node:assert/strict";
import { test } from "node:test";

import { speakersOf } from "../../../vtt_module/roll20/chat/speaker.js";
import { toPlayer } from "../../../vtt_module/roll20/chat/text.js";

const PEOPLE = {
  me: "gm",
  players: [
    { id: "gm", name: "Keeper", account: "1" },
    { id: "p2", name: "Blue", account: "2" },
    { id: "p3", name: "Ada", account: "3" },
  ],
  characters: [
    { name: "Ada", controlledby: ["p2"] },
    { name: "Bram", controlledby: ["p2"] },
    { name: "", controlledby: ["p2"] },
    { name: "The dog", controlledby: ["all"] },
  ],
};

for (const [why, byline, gm, players] of [
  ["the page's own whisper is the GM's", { own: true, name: "" }, true, ["gm"]],
  ["a player's id settles it", { name: "Blue", player: "p3" }, false, ["p3"]],
  ["an avatar outweighs a name", { name: "Blue", account: "3" }, false, ["p3"]],
  ["an avatar outweighs a byline that looks like the GM's", { own: true, name: "", account: "3" }, false, ["p3"]],
  ["a character speaks for its only controller", { name: "Bram" }, false, ["p2"]],
  ["a name that a player and a character share could be either", { name: "Ada" }, false, ["p2", "p3"]],
  ["everyone's character could be anyone", { name: "The dog" }, false, ["p2", "p3"]],
  ["a message with no byline could be anyone's", { name: "" }, false, []],
  ["the GM's name proves nothing", { name: "Keeper" }, false, []],
]) {
  test(why, () => {
    const found = speakersOf({ own: false, ...byline }, PEOPLE);
    assert.deepEqual([found.gm, found.players.map(({ id }) => id)], [gm, players]);
  });
}

test("a name that Roll20 would act on is never used as an address", () => {
  assert.equal(toPlayer("Zoë O'Neill", "hello"), '/w "Zoë O\'Neill" hello');
  for (const name of ["[[1d6]]", 'a" b', "a\n/roll 1d6", "#boom", ""]) assert.equal(toPlayer(name, "hello"), "hello");
});
