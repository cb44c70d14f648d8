import assert from "node:assert/strict";
import { test } from "node:test";
import { copyButtons, drawCard, reviewBar } from "../../../vtt_module/ui/review.js";
import { prompt } from "../../../vtt_module/ui/modal.js";
import { all, assertSays, buttons, click, control, fill, labelled, named, one, says, TRAP, until } from "../support/page.js";
import { describeRulesets } from "../support/python.js";
import { host, mount } from "./support.js";

const { d6 } = describeRulesets();
const CARD = {
  journal: "j",
  card: 7,
  seq: 7,
  status: "resolved",
  ruleset: "d6",
  action: "attack",
  shooter: { id: "rebel", name: "Rebel" },
  weapon: { id: "rifle", name: "Rifle" },
  options: { mode: "burst", shots: 6 },
  targets: [
    { id: "a", name: TRAP, harmed: true, applied: false },
    { id: "b", name: "Bex", harmed: true, applied: false },
    { id: "c", name: "Done", harmed: true, applied: true },
    { id: "d", name: "Missed", harmed: false, applied: false },
  ],
  dice: [{ queue: "attack", faces: [2, 3, 4] }, { queue: "defence", faces: [5, 1] }],
};

const open = (changes) => mount(reviewBar({ card: { ...CARD, ...changes }, ruleset: d6, ask: host.ask, prompt }));

function command({ id, journal, card, ...rest }) {
  assert.deepEqual([typeof id, journal, card], ["string", "j", 7]);
  return rest;
}

test("a card offers what can be done to it", () => {
  for (const [card, offered] of [
    [{}, ["Apply damage", "Amend", "Undo", `Apply to ${TRAP}`, "Apply to Bex"]],
    [{ targets: [CARD.targets[1], CARD.targets[3]] }, ["Apply damage", "Amend", "Undo"]],
    [{ action: "reload", targets: [] }, ["Undo"]],
    [{ status: "waiting" }, ["Approve", "Change", "Decline"]],
    [{ status: "undone" }, ["Restore"]],
    [{ status: "declined" }, []],
  ]) {
    assert.deepEqual(buttons(open(card)), offered);
  }
});

test("a button whose work is done leaves a word in its place", () => {
  open({ targets: CARD.targets.map((target) => ({ ...target, applied: target.harmed })) });
  assert.deepEqual(all("[data-review]").map(({ textContent }) => textContent), ["Applied", "Amend", "Undo", `Applied to ${TRAP}`, "Applied to Bex", "Applied to Done"]);
});

test("a bar asks one thing at a time, and a refusal shows in place", async () => {
  open();
  click("Apply to Bex");
  click("Undo");
  assert.deepEqual(command(await host.refuse("conflict", "Bex is gone.")), { do: "apply", targets: ["b"] });
  assert.deepEqual([one("[role=alert]").textContent, host.asked.length], ["Bex is gone.", 1]);
});

test("a click that may yet land is repeated under the same id", async () => {
  open();
  const ids = [];
  for (const code of ["late", "conflict", "conflict"]) {
    click("Undo");
    ids.push((await host.refuse(code, code)).id);
  }
  assert.ok(ids[0] === ids[1] && ids[1] !== ids[2]);
});

test("an amendment comes filled in, and sends only what changed", async () => {
  open();
  click("Amend");
  const dialog = one("dialog");
  assert.deepEqual([control("shots").value, control("attack").value], ["6", "2 3 4"]);
  click("Amend", dialog);
  await says(dialog, "Change an option or a face first.");
  await until(() => assert.ok(!named("button", "Cancel").disabled));

  fill({ mode: "single", attack: "2 3 5" });
  click("Amend", dialog);
  assert.deepEqual(command(await host.answer({})), { do: "amend", options: { mode: "single", shots: null }, dice: { attack: [2, 3, 5] } });
  await until(() => assert.ok(!dialog.isConnected));
});

test("a dialog waits for its answer, and stays open when refused", async () => {
  open({ status: "waiting" });
  click("Decline");
  const dialog = one("dialog");
  assert.equal(document.activeElement, control("reason"));
  fill({ reason: "You are prone" });
  click("Decline", dialog);
  click("Decline", dialog);
  const escapes = () => dialog.dispatchEvent(new window.Event("cancel", { cancelable: true }));
  assert.equal(escapes(), false);
  assert.deepEqual(command(await host.refuse("unavailable", "No host.")), { do: "decline", reason: "You are prone" });
  assertSays(one("[role=alert]", dialog), "No host.");
  assert.deepEqual([dialog.open, escapes(), host.asked.length], [true, true, 1]);
});

test("a redrawn card keeps its open working and the focus, and another card starts folded", () => {
  const post = mount(document.createElement("article"));
  const draw = (changes) => drawCard(post, { ...CARD, gm: { html: "<details></details>" }, ...changes }, { gm: true, rulesets: [d6] });
  draw();
  one("details").open = true;
  named("button", "Undo").focus();
  draw();
  assert.equal(document.activeElement, named("button", "Undo"));
  draw({ seq: 8 });
  assert.deepEqual([one("details").open, document.activeElement === post], [true, true]);
  draw({ card: 9, seq: 9 });
  assert.equal(one("details").open, false);
});

test("a card that another card's undo has changed by one digit is redrawn", () => {
  const post = mount(document.createElement("article"));
  for (const [html, label] of [["12 → 6", "Spend 4 Luck"], ["12 → 7", "Spend 4 Luck"], ["12 → 7", "Spend 9 Luck"]]) {
    const reactions = [{ token: "rebel", name: "Rebel", choices: [{ id: "luck", label }] }];
    drawCard(post, { ...CARD, gm: { html }, reactions }, { gm: true, rulesets: [d6] });
    for (const words of [html, label]) assertSays(post, words);
  }
});

const copying = (secret) => mount(copyButtons(async ([format]) => ({ secret, gm: { [format]: "the GM's" }, players: { [format]: `in ${format}` } })));

test("the players' card is copied to the clipboard, or the GM's if it is secret", async () => {
  const copied = [];
  navigator.clipboard = { writeText: async (text) => copied.push(text) };
  for (const secret of [false, true]) {
    click("Copy as BBCode", copying(secret));
    await says("[role=status]", "Copied as BBCode.");
  }
  assert.deepEqual(copied, ["in bbcode", "the GM's"]);
});

test("a page with no clipboard offers the text to copy by hand", async () => {
  click("Copy as BBCode", copying(false));
  const area = await until(() => labelled("BBCode"));
  assert.deepEqual([area.value, document.activeElement === area], ["in bbcode", true]);
});
