// Importing a compendium creates thousands of items, so each must cost next to nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cocGun, investigator } from "./support/actors.js";
import { openWorld, token } from "./support/foundry.js";
import { pause } from "../../../vtt_module/core/timing.js";
import { provideMacros } from "../../../vtt_module/foundry/macros.js";
import { session } from "../../../vtt_module/foundry/session.js";
import { coc7 } from "../../../vtt_module/foundry/sheets/coc7.js";
import { showBadges } from "../../../vtt_module/foundry/ui/badge.js";

const { classes, collection } = await import("../../browser/foundry/fake/client/documents.js");

/** A host's tab, in a world where nobody has a gun. Gives the names on the sheets that have been read. */
function unarmedWorld(t) {
  const unarmed = (name) => ({ ...investigator(name), items: {} });
  openWorld("CoC7", "8.15", { nell: unarmed("Nell"), foe: unarmed("Foe") });
  Object.defineProperty(game, "macros", { get: () => collection("Macro") });
  const placeables = ["nell", "foe"].map((name) => ({ document: fromUuidSync(token(name)) }));
  Object.assign(globalThis, { canvas: { tokens: { placeables, controlled: [] } }, Macro: classes.Macro, CONST: { DOCUMENT_OWNERSHIP_LEVELS: { OBSERVER: 2 } } });
  session.connection = { status: { state: "host" } };
  session.host = { description: { rulesets: [{ name: "coc", actions: [], fields: { options: [] } }] } };
  const { mock } = t.mock.method(coc7, "summary");
  return () => mock.calls.map(({ arguments: [actor] }) => actor.name);
}

test("an item that belongs to no actor has no sheet read", async (t) => {
  const read = unarmedWorld(t);
  provideMacros();
  showBadges();
  await classes.Item.create(cocGun("Thompson"));
  await pause(0);
  assert.deepEqual(read(), []);
});

test("a token's first gun brings its ruleset's macros, and no other sheet is read", async (t) => {
  const read = unarmedWorld(t);
  provideMacros();
  await fromUuidSync("Actor.nell").createEmbeddedDocuments("Item", [cocGun("Thompson")]);
  await pause(0);
  assert.deepEqual([read(), game.macros.map(({ name }) => name)], [["Nell"], ["Attack…"]]);
});
