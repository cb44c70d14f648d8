import assert from "node:assert/strict";
import { test } from "node:test";
import { linesFor } from "../../../vtt_module/roll20/chat/cards.js";

test("an offer is whispered to its owners alone, and to none on a secret card", () => {
  const reactions = [{ token: "-ada", name: "Ada", choices: [{ id: "0:Spend 27 Luck (all)", label: "Spend 27 Luck" }] }];
  const card = { shooter: { name: "Ada" }, weapon: { name: "Colt" }, journal: "j", card: 1, status: "resolved", targets: [], players: {}, gm: {}, reactions };
  const readers = (shown) => linesFor(shown, { kind: "resolved" }, { ownersOf: () => ["Blue", "[[1d6]]"] })
    .filter((line) => line.includes("27 Luck"))
    .map((line) => line.split(" ", 2).join(" "));
  assert.deepEqual(readers(card), ["/w gm", '/w "Blue"']);
  assert.deepEqual(readers({ ...card, secret: true }), ["/w gm"]);
});

test("an amendment's notes do not run together", () => {
  const names = { shooter: { name: "Vex" }, weapon: { name: "Rifle" } };
  const card = { ...names, journal: "j", card: 1, status: "resolved", targets: [], players: {}, gm: {} };
  const [, review] = linesFor(card, { kind: "amended", notes: ["Range: Base → Long", "Damage: 4 → 2"] });
  assert.match(review, /{{Changes=Range: Base → Long · Damage: 4 → 2}}/);
});
