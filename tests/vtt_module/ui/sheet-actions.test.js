import assert from "node:assert/strict";
import { test } from "node:test";
import { reviewBar } from "../../../vtt_module/ui/review.js";
import { dueBar, sheetActionForm } from "../../../vtt_module/ui/sheet-actions.js";
import { all, buttons, click, one, TRAP } from "../support/page.js";
import { field, host, mount, refusalOf } from "./support.js";

const DIE = { name: "check", label: "Check", help: "", public: true };
const DAMAGE = { name: "damage", label: "Damage or heal", many: true, fields: [field("amount", "dice")], queues: [] };
const CHECK = { name: "check", label: "Check the seams", many: false, fields: [], queues: [DIE] };
const ruleset = { name: "boilers", sheet_actions: [DAMAGE, CHECK], phase_rolls: null, actions: [], queues: [], fields: { options: [] } };
const tokens = [{ id: "ann", name: TRAP }, { id: "bob", name: "Bob" }];
const CARD = { journal: "j", card: 7, status: "resolved", shooter: tokens[1], weapon: { name: "" }, dice: [], options: {} };
const due = [{ token: "ann", name: TRAP, action: "check", label: CHECK.label }];

test("the form starts with the picked tokens, and needs at least one", () => {
  const form = mount(sheetActionForm({ ruleset, action: DAMAGE, tokens, picked: ["bob"], gm: true }));
  one("[data-field=amount] input").value = "2d6";
  assert.deepEqual(form.read(), { do: "perform", ruleset: "boilers", action: "damage", targets: ["bob"], options: { amount: "2d6" } });
  all("[data-field=targets] input")[1].checked = false;
  assert.equal(refusalOf(form), "Tick at least one token.");
});

test("a due roll is one click, which names its card, and a refusal is shown", async () => {
  mount(dueBar({ card: { ...CARD, due }, ruleset, ask: host.ask, gm: false }));
  click(CHECK.label);
  const { id, ...sent } = await host.refuse("conflict", "Too late.");
  assert.deepEqual(sent, { do: "perform", ruleset: "boilers", action: "check", targets: ["ann"], options: {}, journal: "j", card: 7 });
  assert.deepEqual([typeof id, one("[role=alert]").textContent], ["string", "Too late."]);
});

test("a player who may enter dice is asked for them first", () => {
  const asked = [];
  mount(dueBar({ card: { ...CARD, due }, ruleset, ask: host.ask, gm: false, dice: true, prompt: async ({ form }) => asked.push(mount(form)) }));
  click(`${CHECK.label}…`);
  one("[data-field=check] input").value = "6";
  assert.deepEqual([asked[0].read().dice, host.asked], [{ check: [6] }, []]);
});

test("its card is amended by the action's own fields", () => {
  const targets = tokens.map((token) => ({ ...token, harmed: true, applied: true }));
  const card = { ...CARD, sheet_action: true, action: "damage", options: { amount: "5" }, targets };
  const asked = [];
  const bar = mount(reviewBar({ card, ruleset, ask: host.ask, prompt: async ({ form }) => asked.push(mount(form)) }));
  assert.deepEqual(buttons(bar), ["Amend", "Undo"]);
  click("Amend");
  one("[data-field=amount] input").value = "7";
  assert.deepEqual(asked[0].read(), { options: { amount: "7" } });
});
