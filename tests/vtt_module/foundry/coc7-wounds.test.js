// The rules' wounds on a Call of Cthulhu sheet.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { investigator } from "./support/actors.js";
import { hitPoints, mark, openWorld, server, stored, token, unmark } from "./support/foundry.js";

const open = (generation = 13) => openWorld("CoC7", "8.15", { nell: investigator("Nell") }, { generation });
const nell = () => fromUuidSync("Actor.nell");
const marks = (...names) => names.map((name) => mark(name));
const unmarks = (...names) => names.map(unmark);

/** Nell's hit points, then the system's conditions on her, once the system has done all that it will. Her icons must agree. */
async function state({ icons = true } = {}) {
  await settled();
  const { attribs, conditions } = nell().system;
  const held = Object.keys(conditions).filter((name) => conditions[name].value);
  assert.deepEqual(nell().effects.map(({ statuses }) => [...statuses].join()).sort(), icons ? held.toSorted() : []);
  return [attribs.hp.value, ...held].join(" ");
}

// Each step is one event's effects, and the sheet after it.
const WOUNDED = [[hitPoints(-8, { dealt: 8 }), ...marks("major_wound", "con_roll_due")], "4 criticalWounds prone"];
const FAINTED = [[unmark("con_roll_due"), mark("unconscious")], "4 criticalWounds unconscious prone"];
const KILLED = [[hitPoints(-12), ...marks("down", "major_wound", "dead")], "0 dead prone"];
const DYING = "0 criticalWounds unconscious dying prone";

for (const [story, steps] of Object.entries({
  "a wound is undone after a failed CON roll, and restored": [
    WOUNDED,
    FAINTED,
    [[hitPoints(8), ...unmarks("major_wound", "unconscious")], "12"],
    [[hitPoints(-8), ...marks("major_wound", "unconscious")], FAINTED[1]],
  ],
  "a death is undone, restored and amended": [
    KILLED,
    [[hitPoints(12), ...unmarks("down", "major_wound", "dead")], "12"],
    KILLED,
    [[hitPoints(3), ...unmarks("down", "dead"), mark("con_roll_due")], "3 criticalWounds prone"],
  ],
  "undoing the killing shot leaves what came before it": [
    WOUNDED,
    FAINTED,
    [[hitPoints(-4), mark("major_wound", 1), ...marks("down", "dead")], "0 dead prone"],
    [[hitPoints(4), ...unmarks("down", "dead")], FAINTED[1]],
  ],
  "the dying die, and that roll is undone": [
    [[hitPoints(-12), ...marks("down", "major_wound", "dying")], DYING],
    [[unmark("dying"), mark("dead")], "0 dead prone"],
    [[unmark("dead"), mark("dying")], DYING],
    [[hitPoints(1), ...unmarks("down", "dying")], "1 criticalWounds prone"],
  ],
})) {
  for (const generation of [13, 14]) {
    test(`${story}: the system posts no CON card, and the rules read back what they wrote (${generation})`, async () => {
      const { write, target } = open(generation);
      const held = new Set();
      for (const [effects, expected] of steps) {
        assert.deepEqual(await write(token("nell"), effects), { effects: [] });
        for (const { op, value } of effects) if (op !== "add") held[op === "mark" ? "add" : "delete"](value);
        assert.deepEqual([await state(), new Set((await target("nell")).fields.conditions), game.messages.size], [expected, held, 0]);
      }
    });
  }

  test(`${story}, with the host lost at every point`, async () => {
    for (let changes = 0; changes < 10; changes += 1) {
      const { write } = open();
      for (const [effects, expected] of steps) {
        server.changesLeft = changes;
        await write(token("nell"), effects).catch(() => {});
        await settled();
        server.changesLeft = Infinity;
        await write(token("nell"), effects, { again: true });
        assert.deepEqual([await state(), game.messages.size], [expected, 0], `after ${changes} changes`);
      }
    }
  });
}

test("an undo does not stand up somebody who was prone before the shot", async () => {
  const { write } = open();
  await nell().conditionsSet(["prone"]);
  await settled();
  await write(token("nell"), WOUNDED[0]);
  await write(token("nell"), [hitPoints(8), ...unmarks("major_wound", "con_roll_due")]);
  assert.equal(await state(), "12 prone");
});

test("what the system or the Keeper sets is read, and can be lifted by either", async () => {
  const { write, target } = open();
  const read = async () => settled().then(async () => (await target("nell")).fields.conditions);
  await nell().conditionsSet(["criticalWounds"]);
  assert.deepEqual([await read(), game.messages.size], [["major_wound"], 1]);
  await write(token("nell"), marks("con_roll_due", "dived"));
  await nell().conditionsSet(["unconscious"]);
  assert.deepEqual(await read(), ["major_wound", "unconscious", "dived"]);
  await write(token("nell"), unmarks("unconscious", "dived"));
  await nell().conditionsUnset(["criticalWounds"]);
  assert.deepEqual([await read(), await state()], [[], "12 prone"]);
});

test("a world with the system's icons turned off gets none", async () => {
  const { write } = open();
  await game.settings.set("CoC7", "enableStatusIcons", false);
  await write(token("nell"), WOUNDED[0]);
  assert.equal(await state({ icons: false }), WOUNDED[1]);
});

test("Luck is paid from the system's own, once", async () => {
  const { write } = open();
  for (const again of [false, true]) await write(token("nell"), [{ path: ["luck"], op: "add", value: -27 }], { again });
  assert.equal(nell().system.attribs.lck.value, 28);
});

test("a card from the first release, whose wounds the system judged, can still be undone", async () => {
  for (const set of [["criticalWounds", "unconscious", "dying"], ["prone", "dead"]]) {
    const { write } = open();
    await nell().update({ "system.attribs.hp.value": 0, "flags.enfilade.notes": stored({ major_wound: [], down: [] }) });
    await nell().conditionsSet(set);
    await settled();
    await write(token("nell"), [hitPoints(12), ...unmarks("down", "major_wound")]);
    assert.equal(await state(), "12");
  }
});
