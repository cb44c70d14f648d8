import assert from "node:assert/strict";
import { test } from "node:test";
import { el } from "../../../vtt_module/ui/dom.js";
import { reactionBar } from "../../../vtt_module/ui/reactions.js";
import { drawCard, reviewBar } from "../../../vtt_module/ui/review.js";
import { all, buttons, click, one, TRAP } from "../support/page.js";
import { host, mount } from "./support.js";

const choices = (...labels) => labels.map((label) => ({ id: `0:${label}`, label }));
const DIVE = { token: "vera", name: TRAP, question: "Dive for cover?", choices: choices("Dive", "Stand") };
const POINT = { token: "ghoul", name: "Ghoul", foe: true, choices: choices("Spend a point") };
const CARD = { journal: "j", card: 7, seq: 7, status: "waiting", shooter: { name: "Cultist" }, weapon: { name: "Gun" }, targets: [], players: { html: "" } };

test("a question has a button for each answer, and a second click waits for the first", async () => {
  const bar = mount(reactionBar({ card: { ...CARD, reactions: [DIVE] }, ask: host.ask, gm: false }));
  assert.equal(one("p").textContent, `${TRAP} Dive for cover?`);
  for (const button of all("button")) button.click();
  const { id, ...sent } = await host.answer({});
  assert.deepEqual(sent, { do: "react", journal: "j", card: 7, token: "vera", choice: "0:Dive" });
  assert.deepEqual([typeof id, host.asked.length, buttons(bar)], ["string", 1, ["Dive", "Stand"]]);
});

test("the GM can fire without waiting, and a foe's offers are folded away", () => {
  assert.equal(buttons(mount(reviewBar({ card: { ...CARD, reactions: [DIVE] }, ask: host.ask })))[0], "Fire without waiting");
  mount(reactionBar({ card: { ...CARD, reactions: [POINT] }, ask: host.ask, gm: true }));
  assert.deepEqual([one("details").open, one("details button").textContent], [false, "Spend a point"]);
});

test("a refusal is shown though the card has lost its offers meanwhile", async () => {
  const viewer = { gm: false, rulesets: [], ask: host.ask };
  const post = mount(drawCard(el("article"), { ...CARD, reactions: [DIVE] }, viewer));
  click("Dive");
  drawCard(post, CARD, viewer);
  await host.refuse("conflict", "Too late.");
  assert.deepEqual([one("[role=alert]").textContent, all(".enfilade-reaction").length], ["Too late.", 0]);
});
