import assert from "node:assert/strict";
import { test } from "node:test";
import { linesFor } from "../../../vtt_module/roll20/chat/cards.js";

test("an amendment's notes do not run together", () => {
  const names = { shooter: { name: "Vex" }, weapon: { name: "Rifle" } };
  const card = { ...names, journal: "j", card: 1, status: "resolved", targets: [], players: {}, gm: {} };
  const [, review] = linesFor(card, { kind: "amended", notes: ["Range: Base → Long", "Damage: 4 → 2"] });
  assert.match(review, /{{Changes=Range: Base → Long · Damage: 4 → 2}}/);
});
