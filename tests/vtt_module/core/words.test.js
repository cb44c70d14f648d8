import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { addWords, say, useWords } from "../../../vtt_module/core/words.js";
import { catalogue } from "./support/words.js";

const keysOf = (node, path) =>
  typeof node === "string" ? [path] : Object.entries(node).flatMap(([key, child]) => keysOf(child, `${path}.${key}`));

test("the host's catalogue holds exactly the sentences that it uses", () => {
  const core = new URL("../../../vtt_module/core/", import.meta.url);
  const source = readdirSync(core).filter((name) => name.endsWith(".js")).map((name) => readFileSync(new URL(name, core))).join();
  // The last part of some keys is filled in as the code runs.
  const keys = keysOf(catalogue.ENFILADE, "ENFILADE").map((key) => key.replace(/(?<=\.(Op|Allowed)\.)\w+$/, ""));
  assert.deepEqual(new Set(source.match(/ENFILADE\.Host[\w.]+/g)), new Set(keys));
});

test("a name that looks like a blank stays as it is", () => {
  addWords({ "TEST.Shot": "{name} fires {rounds} at {constructor}" });
  assert.equal(say("TEST.Shot", { name: "{rounds} $&", rounds: 0 }), "{rounds} $& fires 0 at {constructor}");
});

test("a tabletop can take over translation", () => {
  useWords((key, { name }) => `${key} for ${name}`);
  assert.equal(say("TEST.Shot", { name: "Ned" }), "TEST.Shot for Ned");
});
