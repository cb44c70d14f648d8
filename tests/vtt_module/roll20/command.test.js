import assert from "node:assert/strict";
import { test } from "node:test";

import { Refused } from "../../../vtt_module/core/refused.js";
import { exampleFor as exampleAmong, isCommand, parseCommand as parseAmong } from "../../../vtt_module/roll20/chat/command.js";
import { shotFrom } from "../../../vtt_module/roll20/chat/options.js";
import { RULESET, seeded } from "./fixtures.js";

const WEAPONS = [
  { id: "w1", name: "AC/5" },
  { id: "w2", name: "AC/5" },
  { id: "w3", name: "Père's “Tommy” [[1d6]]" },
];

const ACTIONS = [...RULESET.actions, { name: "reload", aimed: false }, { name: "lob", label: "Lob", aimed: true }];
const parseCommand = (text) => parseAmong(text, ACTIONS);
const exampleFor = (text) => exampleAmong(text, ACTIONS);

function shotsOf(text, weapons = WEAPONS) {
  const command = parseCommand(text);
  const scene = { ruleset: RULESET, shooter: { name: "Ada", weapons }, targets: command.targets };
  return (command.shots ?? []).map((typed) => shotFrom(typed, scene));
}

/** As Roll20 sends a macro when every prompt is left as it comes, but for the distance. */
const filledIn = (macro) =>
  macro
    .replace("/w gm ", "")
    .replace("@{selected|token_id}", "-ada")
    .replace(/@\{target\|(?:Target (\d)\|)?token_id\}/g, (_, number = "") => `-foe${number}`)
    .replace(/\?\{([^}]*)\}/g, (_, query) => (query.split("|")[1] ?? "6").split(",").at(-1));

test("an attack names its shooter, targets, weapon and options", () => {
  assert.deepEqual(
    shotsOf("enfilade attack -ada at -a -b weapon=ac-5-2 mode=full_auto distance=6 cover=yes nominate=2,2,1 tricks=feint"),
    [
      {
        weapon: "w2",
        targets: ["-a", "-b"],
        options: { mode: "full_auto", distance: 6, cover: true, nominate: ["-b", "-b", "-a"], tricks: ["feint"] },
      },
    ],
  );
});

test("a command as people type it reads like a clean one", () => {
  const clean = shotsOf("enfilade attack -ada at -a weapon=ac-5 mode=full_auto distance=-6 cover=yes");
  for (const typed of [
    "  Enfilade  ATTACK\u00a0-ada AT -a -a Weapon=AC/5 mode=Full Auto distance=−6 cover=True ",
    "enfilade attack -ada weapon = ac 5 mode= full-auto distance=- 6 modifier= cover=1 at -a",
  ]) {
    assert.deepEqual(shotsOf(typed), clean);
  }
});

test("the only weapon need not be named, and dice keep their spaces", () => {
  assert.deepEqual(shotsOf("enfilade attack -ada modifier=+1D + 2", [WEAPONS[0]]), [
    { weapon: "w1", targets: [], options: { modifier: "+1D + 2" } },
  ]);
});

test("a declaration shares the options that come before its first weapon", () => {
  const shots = shotsOf("enfilade declare -ada at -a distance=6 cover=yes weapon=ac-5 weapon=ac-5-2 mode=single cover=no");
  assert.deepEqual(
    shots.map(({ weapon, options }) => [weapon, options]),
    [
      ["w1", { distance: 6, cover: true }],
      ["w2", { distance: 6, mode: "single" }],
    ],
  );
});

test("a released macro's empty answers arrive as their labels", () => {
  const shots = shotsOf("enfilade declare -ada distance=6 Hold fire weapon=ac-5 nominate=None mode=single Hold fire");
  assert.deepEqual(shots, [{ weapon: "w1", targets: [], options: { distance: 6, mode: "single" } }]);
});

test("a button names its card, target and journal", () => {
  assert.deepEqual(parseCommand("enfilade apply 12 -a journal=J1"), {
    verb: "apply",
    card: 12,
    targets: ["-a"],
    journal: "J1",
  });
});

for (const [text, cause] of [
  ["enfilade", /command is missing.*menu, attack, declare/],
  ["enfliade attack -ada", /starts with enfilade, not “enfliade”/],
  ["enfilade atack -ada", /“atack” is not a command/],
  ["enfilade vent -ada", /“vent” is not a command.*clear_jam, reload, lob/],
  ["enfilade attack at -a", /shooter is missing/],
  ["enfilade attack Ada", /“Ada” is not a token's id/],
  ["enfilade attack -ada -a", /“-a” is out of place/],
  ["enfilade attack -ada at mode=single", /No target follows/],
  ["enfilade attack -ada mode=single mode=burst", /“mode” is given twice/],
  ["enfilade attack -ada mood=single", /“mood” is not an option in Skirmish.*weapon, mode, distance/],
  ["enfilade attack -ada used=0", /“used” is not an option/],
  ["enfilade attack -ada mode=ful_auto", /mode is “ful_auto”, but must be one of: single, burst, full_auto/],
  ["enfilade attack -ada distance=6.5", /distance is “6.5”, but must be a whole number/],
  ["enfilade attack -ada cover=maybe", /yes or no/],
  ["enfilade attack -ada at -a nominate=1,2", /targets' places/],
  ["enfilade attack -ada", /several weapons.*ac-5, ac-5-2, père-s-tommy-1d6/],
  ["enfilade attack -ada weapon=laser", /no weapon called “laser”/],
  ["enfilade declare -ada at -a", /No weapon is declared/],
  ["enfilade react -ada 3 dive", /“dive” is not a choice on a card/],
  ["enfilade undo last", /card's number, not “last”/],
  ["enfilade undo 3 -a", /only a card's number/],
  [`enfilade attack ${"-".repeat(2000)}`, /2016 characters, and the most is 2000/],
]) {
  test(`${text.slice(0, 50)} is refused with its cause`, () => assert.throws(() => shotsOf(text), cause));
}

test("talk is not taken for a command", () => {
  assert.equal(isCommand("Enfilade is neat", false), false);
  assert.equal(isCommand("enforce the rules", true), false);
  assert.equal(isCommand("!enfilade attack -ada", false), true);
  assert.equal(isCommand("enfilade", true), true);
  assert.equal(isCommand("enfliade reload -ada", false), true);
  assert.equal(isCommand("enforcer gets -2", false), false);
});

test("each example is itself a command", () => {
  for (const verb of [
    "attack",
    "declare",
    "reload",
    "clear_jam",
    "apply",
    "undo",
    "restore",
    "lob",
    "approve",
    "decline",
    "allow",
    "end_round",
    "end_phase",
    "apply_all",
    "menu",
    "react",
  ]) {
    assert.equal(parseCommand(filledIn(exampleFor(`enfilade ${verb}`))).verb, verb);
  }
});

test("any text gets a refusal or a result, never a crash", () => {
  const { below, pick } = seeded(20);
  const sound = [
    "enfilade attack -ada at -a -b weapon=ac-5 mode=single distance=6 nominate=1,2 tricks=feint,ricochet secret",
    "enfilade declare -ada at -a distance=6 weapon=ac-5 weapon=ac-5-2 cover=yes",
    "enfilade apply 12 -a journal=J1",
    "enfilade react -ada 12 IjA6RGl2ZSI journal=J1",
    "enfilade allow -OkAL3vTq8xZp1WcYd2e",
  ];
  const scraps = [
    ..." =,-\n\0\ud800💥[{@#İ",
    "at",
    "secret",
    "weapon=",
    "__proto__=",
    "constructor",
    "length",
    "1e999",
    "9".repeat(400),
    "nominate=length",
  ];
  const outcomes = { results: 0, refusals: 0 };
  for (let round = 0; round < 20_000; round++) {
    let text = pick(sound);
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const place = below(text.length + 1);
      text =
        text.slice(0, place) +
        pick([pick(scraps), ` ${pick(scraps)} `, String.fromCharCode(below(0x3000)), ""]) +
        text.slice(place + pick([0, 0, 1, 12]));
    }
    try {
      isCommand(text, true);
      exampleFor(text);
      const shots = shotsOf(text);
      assert.deepEqual(JSON.parse(JSON.stringify(shots)), shots);
      outcomes.results++;
    } catch (error) {
      assert.ok(error instanceof Refused && error.message.length < 300, `${JSON.stringify(text)}: ${error.stack}`);
      outcomes.refusals++;
    }
  }
  assert.ok(outcomes.results > 500 && outcomes.refusals > 500, JSON.stringify(outcomes));
});
