import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setImmediate as answered } from "node:timers/promises";
import { oddsCache } from "../../../vtt_module/range/aim.js";

const ODDS = { modes: [], before_armour: false };
const VIEW = {
  aim: { shooter: { id: "vera" }, weapon: { id: "colt" }, targets: [], options: {} },
  ruleset: { odds: true, fields: { options: [] } },
  user: { id: "gm" },
  description: { settings: {} },
  seq: 1,
};

test("odds that were asked for while the bridge was down come once it is back", async () => {
  let answer = { ok: false, error: { code: "unavailable" } };
  const ask = mock.fn(async () => answer);
  const oddsFor = oddsCache(ask, () => {});
  oddsFor(VIEW);
  await answered();
  assert.equal(oddsFor(VIEW), null);

  answer = { ok: true, result: ODDS };
  const describedAgain = { ...VIEW, description: { settings: {} } };
  oddsFor(describedAgain);
  await answered();
  assert.equal(oddsFor(describedAgain), ODDS);
  assert.equal(ask.mock.callCount(), 2);
});

test("another weapon drops the old odds at once, but keeps their note", async () => {
  const oddsFor = oddsCache(async () => ({ ok: true, result: { ...ODDS, modes: [{ mode: "single" }], note: "Hidden." } }), () => {});
  oddsFor(VIEW);
  await answered();
  assert.deepEqual(oddsFor({ ...VIEW, aim: { ...VIEW.aim, weapon: { id: "luger" } } }), { ...ODDS, note: "Hidden." });
});
