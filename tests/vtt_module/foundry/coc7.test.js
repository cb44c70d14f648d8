// Call of Cthulhu's sheets, as people really keep them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fromMap } from "../../../vtt_module/foundry/map.js";
import { cocGun, cocSkill, investigator } from "./support/actors.js";
import { hitPoints, mark, openWorld, server, token, unmark } from "./support/foundry.js";

const TOMMY = "Actor.nell.Item.tommy";
const open = (items, version = "8.15") => openWorld("CoC7", version, { nell: investigator("Nell", items) });
const bullet = (dealt) => hitPoints(-dealt, { dealt });

/** Nell's hit points, then the system's conditions on her. */
function state() {
  const { attribs, conditions } = fromUuidSync("Actor.nell").system;
  return [attribs.hp.value, ...Object.keys(conditions).filter((name) => conditions[name].value)].join(" ");
}

for (const version of ["7.21", "8.15"]) {
  test(`odd values are read rightly (version ${version})`, async () => {
    const odd = { ammo: "25", bullets: "20/30/50", malfunction: "00", range: { normal: { damage: "1W10 + 2" } }, skill: { alternativ: { id: "smg" } } };
    const shotgun = { ammo: "", bullets: "2", malfunction: "", range: { normal: { damage: "4D6/2D6/1D6" } }, properties: { shotgun: true }, skill: { main: { id: "" } } };
    const { weapon } = open({ smg: cocSkill("Submachine gun", 25), tommy: cocGun("Thompson", odd), scatter: cocGun("Shotgun", shotgun) }, version);
    const { loaded, capacity, malfunction, damage, skill, impales } = await weapon("nell", "tommy");
    assert.deepEqual([loaded, capacity, malfunction, damage, skill, impales], [25, 30, 100, "1d10+2", 60, true]);
    assert.equal((await weapon("nell", "tommy", { mode: "burst" })).skill, 25);
    const scatter = await Promise.all(["point_blank", "base", "long", "very_long"].map((range) => weapon("nell", "scatter", { range })));
    assert.deepEqual(scatter.map((gun) => gun.damage), ["4d6", "4d6", "2d6", "1d6"]);
    assert.deepEqual([scatter[0].loaded, scatter[0].skill, scatter[0].impales], [0, 60, false]);
  });

  // Each step is one event's effects, and the sheet after it. Applied damage comes as bullets, and a review as a net change.
  const WOUNDED = [[bullet(8), mark("major_wound")], "4 criticalWounds prone"];
  const KILLED = [[bullet(14), mark("down"), mark("major_wound", 1)], "0 dead prone"];
  const DYING = "0 criticalWounds unconscious dying prone";
  for (const [story, steps] of Object.entries({
    "a major wound is undone, and restored": [
      WOUNDED,
      [[hitPoints(8), unmark("major_wound")], "12"],
      [[hitPoints(-8), mark("major_wound")], "4 criticalWounds prone"],
    ],
    "undoing the killing shot leaves the earlier wound": [WOUNDED, KILLED, [[hitPoints(4), unmark("down")], "4 criticalWounds prone"]],
    "undoing the killing shot leaves her down from lesser wounds": [
      [[bullet(5), bullet(5), bullet(2), mark("down")], "0 unconscious"],
      [[bullet(14), mark("down", 1), mark("major_wound")], "0 dead"],
      [[unmark("major_wound")], "0 unconscious"],
    ],
    "an amendment puts a wounded character down, and another gets her up": [
      WOUNDED,
      [[hitPoints(-4), mark("down")], DYING],
      [[hitPoints(3), unmark("down")], "3 criticalWounds prone"],
    ],
    "an amendment makes a major wound of what had only put her down": [
      [[hitPoints(-12), mark("down")], "0 unconscious"],
      [[mark("major_wound")], DYING],
      [[unmark("major_wound")], "0 unconscious"],
    ],
    "a net loss is never judged as one bullet": [[[hitPoints(-12), mark("down"), mark("major_wound")], DYING]],
  })) {
    test(`${story} (version ${version})`, async () => {
      const { write } = open({}, version);
      for (const [effects, expected] of steps) {
        assert.deepEqual(await write(token("nell"), effects), { effects: [] });
        assert.equal(state(), expected);
      }
    });

    test(`${story}, with the host lost at every point (version ${version})`, async () => {
      for (let changes = 0; changes < 12; changes += 1) {
        const { write } = open({}, version);
        for (const [effects, expected] of steps) {
          // The system judges a bullet in updates of its own, so only a net change can be cut short anywhere.
          server.changesLeft = effects.some(({ dealt }) => dealt) ? Infinity : changes;
          await write(token("nell"), effects).catch(() => {});
          server.changesLeft = Infinity;
          await write(token("nell"), effects, { again: true });
          assert.equal(state(), expected, `after ${changes} changes`);
        }
      }
    });
  }
}

test("a host lost between a bullet and its conditions leaves both bullets and the major wound", async () => {
  const { write } = open();
  const effects = [bullet(7), bullet(4), mark("major_wound")];
  server.changesLeft = 2;
  await assert.rejects(write(token("nell"), effects));
  assert.equal(state(), "5");
  server.changesLeft = Infinity;
  await write(token("nell"), effects, { again: true });
  assert.equal(state(), "1 criticalWounds prone");
});

test("an undo leaves the conditions that came before the shot", async () => {
  const { write } = open();
  await fromUuidSync("Actor.nell").update({ "system.conditions.prone.value": true });
  await write(token("nell"), [bullet(8), bullet(5), mark("down"), mark("major_wound")]);
  await write(token("nell"), [hitPoints(12), unmark("down"), unmark("major_wound")]);
  assert.equal(state(), "12 prone");
});

test("at a Pulp table that has no major wounds, a restore brings none", async () => {
  const { write } = open();
  await game.settings.set("CoC7", "pulpRuleIgnoreMajorWounds", true);
  await write(token("nell"), [hitPoints(-8), mark("major_wound")]);
  assert.equal(state(), "4");
});

test("the dead are read as having a major wound, so that its undoing is not taken for a hand edit", async () => {
  const { write, target } = open();
  await write(token("nell"), [bullet(14), mark("down"), mark("major_wound")]);
  assert.deepEqual([state(), (await target("nell")).fields.conditions], ["0 dead", ["major_wound", "down"]]);
});

test("the range band is measured to the farthest target", () => {
  const { place } = open({ tommy: cocGun("Thompson", { range: { normal: { value: "15ft" } } }) });
  const measure = (...feet) => {
    for (const far of feet) place(token(`at${far}`), "nell", { x: far * 10, rotation: 0 });
    return fromMap({ fields: { options: [] } }, fromUuidSync(token("nell")), { id: "tommy" }, feet.map((far) => fromUuidSync(token(`at${far}`))), {});
  };
  assert.deepEqual([measure(10), measure(15), measure(25), measure(55, 25)].map(({ options }) => options.range), ["point_blank", "base", "long", "very_long"]);
  assert.match(measure(65).warning, /22 yards away, past the longest range/);
});

for (const [path, value, named] of [
  ["range.normal.damage", "", "The damage of Nell’s Thompson is “”"],
  ["range.normal.damage", "1D6+half DB", "The damage of Nell’s Thompson is “1D6+half DB”"],
  ["ammo", "lots", "The ammunition of Nell’s Thompson is “lots”"],
  ["bullets", "belt", "The magazine size of Nell’s Thompson is “belt”"],
  ["malfunction", "often", "The malfunction number of Nell’s Thompson is “often”"],
  ["skill.main", { id: "gone", name: "Gone" }, "The Thompson is not linked to any skill that Nell has"],
]) {
  test(`an unreadable field is named with its item: ${named}`, async () => {
    const { weapon, target } = open();
    await fromUuidSync(TOMMY).update({ [`system.${path}`]: value });
    await assert.rejects(weapon("nell", "tommy"), ({ message }) => message.includes(named));
    assert.equal((await target("nell")).fields.hp, 12);
  });
}

test("an unreadable range is named with its item", () => {
  const { place } = open({ tommy: cocGun("Thompson", { range: { normal: { value: "far" } } }) });
  place(token("thug"), "nell", { x: 500 });
  const [nell, thug] = ["nell", "thug"].map((name) => fromUuidSync(token(name)));
  assert.throws(() => fromMap({ fields: { options: [] } }, nell, { id: "tommy" }, [thug], {}), /The range of Nell’s Thompson is “far”/);
});
