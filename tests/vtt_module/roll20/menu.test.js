import assert from "node:assert/strict";
import { test } from "node:test";

import { parseCommand } from "../../../vtt_module/roll20/chat/command.js";
import { MENU_FIELDS, menuLine } from "../../../vtt_module/roll20/chat/menu.js";
import { optionsFrom, shotFrom } from "../../../vtt_module/roll20/chat/options.js";
import { describeRulesets } from "../support/python.js";

const RULESETS = describeRulesets();
const { coc, d6, battletech } = RULESETS;
const TOMMY = { id: "t", name: "Tommy", automatic: "full", loaded: 20, capacity: 30 };
const COLT = { id: "c", name: "Colt", loaded: 6, capacity: 6 };

const lineOf = (ruleset, weapons, more) => menuLine({ ruleset, sheet: { id: "-ada", name: "Ada", fields: {}, weapons }, kept: {}, gm: false, secret: false, ...more });

/** Each button's label, its prompts' titles, and what it sends if every prompt is left as it comes or else answered with 6. */
function buttonsOf(line) {
  return [...line.matchAll(/\[([^\]]+)\]\(!&#13;\/w gm ([^)]+)\)/g)].map(([, label, link]) => {
    const prompts = [];
    const sent = link
      .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
      .replace(/@\{target\|(?:Target (\d)\|)?token_id\}/g, (_, number = "") => `-foe${number}`)
      .replace(/\?\{([^}]*)\}/g, (_, query) => prompts.push(query.split("|")[0]) && (query.split("|")[1] ?? "6").split(",").at(-1));
    return { label, prompts, sent };
  });
}

const press = (line, label) => buttonsOf(line).find((button) => button.label === label);

test("a shot is a button and a target, and each weapon has only its own modes", () => {
  const shots = buttonsOf(lineOf(coc, [TOMMY, COLT])).filter(({ sent }) => sent.includes(" attack "));
  assert.deepEqual(shots.map(({ sent }) => sent.replace("enfilade attack -ada at -foe ", "")), [
    "weapon=tommy mode=single", "weapon=tommy mode=burst", "weapon=tommy mode=full_auto", "weapon=colt mode=single",
  ]);
  assert.deepEqual(shots.flatMap(({ prompts }) => prompts), []);
  assert.equal(press(lineOf(d6, [COLT]), "Burst"), undefined);
});

test("kept options are shown, and go with the modes that they apply to", () => {
  const line = lineOf(coc, [TOMMY], { kept: { range: "long", scope: true, situation: ["aimed", "cover"], targets_to_pick: "2" } });
  assert.equal(press(line, "Full auto").sent, "enfilade attack -ada at -foe1 -foe2 weapon=tommy mode=full_auto range=long situation=aimed+cover");
  assert.match(press(line, "Single shot").sent, /scope=yes/);
  assert.match(line, /Tommy, 20\/30.*\[Range: Long/);
});

test("a kept munition goes only with a gun that fires it", () => {
  const guns = [{ id: "a", name: "LB", gun: "lbx10" }, { id: "b", name: "LRM", gun: "lrm10" }];
  const { sent, prompts } = press(lineOf(battletech, guns, { kept: { munition: "cluster", distance: 9 } }), "Fire all");
  assert.equal(sent, "enfilade declare -ada at -foe distance=9 weapon=lb mode=single munition=cluster weapon=lrm mode=single");
  assert.equal(prompts.length, 1);
});

test("only the GM gets damage by hand, the phase and secret shots", () => {
  const verbs = (more) => new Set(buttonsOf(lineOf(battletech, [], more)).map(({ sent }) => sent.split(" ")[1]));
  assert.deepEqual([...verbs({ gm: true })].filter((verb) => !verbs().has(verb)), ["damage", "repair", "apply_all", "end_phase"]);
  assert.match(press(lineOf(d6, [COLT], { gm: true, secret: true }), "Single shot").sent, /^enfilade attack -ada secret at/);
});

test("no name or kept text is acted on, when the menu is posted or when a button is pressed", () => {
  const nasty = "[[1d6]] @{Vex|hp} ?{Why} #boom }} {{a=b [x](!y)\n/roll";
  const line = lineOf(d6, [{ ...COLT, name: nasty }, { ...COLT, name: nasty }], { kept: { modifier: nasty } });
  assert.doesNotMatch(line, /\[\[|[@?%]\{|\s#|\n/);
  for (const { sent } of buttonsOf(line)) assert.doesNotMatch(sent, /\[\[|[{}\n]|\s#/);
  const labels = [...line.matchAll(/\{\{([^=]*)=/g)].map(([, label]) => label);
  assert.equal(new Set(labels).size, 4);
});

for (const ruleset of Object.values(RULESETS)) {
  test(`every button of the ready scene of ${ruleset.label} is a command that can be read`, () => {
    const pressed = ruleset.cast.flatMap((token) => {
      const sheet = { ...token, id: "-ada" };
      return buttonsOf(menuLine({ ruleset, sheet, kept: { more_options: true }, gm: true, secret: false })).map(({ sent }) => {
        const { verb, shots = [], targets } = parseCommand(sent, [...ruleset.actions, ...ruleset.sheet_actions]);
        const fields = verb === "menu" ? [...ruleset.fields.options, ...MENU_FIELDS] : ruleset.sheet_actions.find(({ name }) => name === verb)?.fields;
        for (const typed of shots) assert.ok(fields ? optionsFrom(typed, fields, { of: verb }) : shotFrom(typed, { ruleset, shooter: sheet, targets }));
        return verb;
      });
    });
    for (const verb of ["attack", "menu", ...ruleset.sheet_actions.map(({ name }) => name)]) assert.ok(pressed.includes(verb), verb);
  });
}
