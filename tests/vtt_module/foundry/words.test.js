import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const FOLDER = new URL("../../../vtt_module/foundry/", import.meta.url);
const words = JSON.parse(readFileSync(new URL("../lang/foundry.en.json", FOLDER), "utf8")).ENFILADE.Foundry;
const source = readdirSync(FOLDER, { recursive: true })
  .filter((path) => path.endsWith(".js"))
  .map((path) => readFileSync(new URL(path, FOLDER), "utf8"))
  .join("\n");

test("every sentence that the code names is in the language file", () => {
  const groups = Object.keys(words).join("|");
  const keys = [...source.matchAll(new RegExp(`"((?:${groups})(?:\\.\\w+)+)"|text\\("(\\w+)"`, "g"))].map((match) => match[1] ?? match[2]);
  const missing = keys.filter((key) => typeof key.split(".").reduce((found, part) => found?.[part], words) !== "string");
  assert.ok(keys.includes("Ask.NoGM"));
  assert.deepEqual(missing, []);
});
