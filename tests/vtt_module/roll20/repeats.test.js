import assert from "node:assert/strict";
import { test } from "node:test";

import { Repeats } from "../../../vtt_module/roll20/chat/repeats.js";

const DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
const START = Date.UTC(2025, 0, 1);

function message(ms, name = "Blue", text = "enfilade attack -ada") {
  const time = Array.from({ length: 8 }, (_, place) => DIGITS[Math.floor((START + ms) / 64 ** (7 - place)) % 64]);
  return { id: `${time.join("")}abcdefghijkl`, text, byline: { name } };
}

for (const [what, sent, counted] of [
  ["a quick double click", [0, 120], [0]],
  ["a slow double click", [0, 350], [0]],
  ["a triple click", [0, 150, 300], [0]],
  ["a second shot, half a second later", [0, 500], [0, 500]],
  ["steady clicking, which is not shut out for ever", [0, 300, 600, 900], [0, 600]],
  ["a macro that repeats its line", [0, 30, 60, 90, 120, 150], [0, 30, 60, 90, 120, 150]],
  ["a double click on a macro of two lines", [0, 5, 200, 205], [0, 5]],
]) {
  test(what, () => {
    const repeats = new Repeats();
    assert.deepEqual(sent.filter((ms) => !repeats.isRepeat(message(ms))), counted);
  });
}

test("another speaker or another command is never a repeat", () => {
  const repeats = new Repeats();
  const messages = [message(0), message(150, "Green"), message(200, "Blue", "enfilade reload -ada"), message(250)];
  assert.deepEqual(messages.map((each) => repeats.isRepeat(each)), [false, false, false, true]);
});
