import assert from "node:assert/strict";
import { test } from "node:test";

import { keepingPlay } from "../../../vtt_module/core/profile.js";

const gun = (id, values) => ({ id, loaded: 30, ...values });

test("what play changed is kept beside what was edited", () => {
  const opened = { hp: 10, weapons: [gun("a"), gun("b")] };
  const edited = { hp: 12, weapons: [gun("a", { jammed: false }), gun("c")] };
  const current = { hp: 10, weapons: [gun("a", { loaded: 10, jammed: true }), gun("b", { loaded: 0 })] };
  assert.deepEqual(keepingPlay(opened, edited, current), { hp: 12, weapons: [gun("a", { loaded: 10, jammed: true }), gun("c")] });
});

test("where both changed a value, the edit wins", () => {
  assert.deepEqual(keepingPlay({ hp: 10 }, { hp: 12 }, { hp: 3 }), { hp: 12 });
});

test("a first profile is taken as it was typed", () => {
  assert.deepEqual(keepingPlay(null, { hp: 12 }, null), { hp: 12 });
});

test("a field that was empty and was left empty keeps what play put in it", () => {
  assert.deepEqual(keepingPlay({ name: "Ned", hp: null }, { name: "Ed" }, { name: "Ned", hp: 5 }), { name: "Ed", hp: 5 });
});
