// How much of Call of Cthulhu's packs plays: `node scripts/survey_coc7.js FOLDER`, the game system's `compendiums`.
//
// Each weapon is given to an invented investigator, and each actor keeps its own. They go through the adapter, in the tests'
// stand-in for Foundry, and through the resolver: every gun in each of its modes, at each of its ranges.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { merged } from "../tests/browser/foundry/fake/client/utils.js";
import { cocGun, cocSkill, investigator } from "../tests/vtt_module/foundry/support/actors.js";
import { openWorld, token } from "../tests/vtt_module/foundry/support/foundry.js";
import { describeRulesets, PYTHON } from "../tests/vtt_module/support/python.js";
import { Snapshots } from "../vtt_module/core/snapshots.js";
import { fromMap } from "../vtt_module/foundry/map.js";
import { sheetSummary } from "../vtt_module/foundry/sheets/index.js";

const MODES = { none: ["single"], burst: ["single", "burst"], full: ["single", "burst", "full_auto"] };
const FURTHEST_YARDS = 1000;
const PIXELS_PER_YARD = 30;
const ASKED = 10;

const { coc } = describeRulesets();
const [folder] = process.argv.slice(2);
const documents = readdirSync(folder).filter((name) => name.endsWith(".yaml")).flatMap((name) => loadAll(readFileSync(join(folder, name), "utf8")));

/** A pack leaves out what the system's data model fills in. */
const BLANK = merged(cocGun("").system, { ammo: 0, bullets: null, malfunction: null, skill: { main: { id: "", name: "" } }, range: { normal: { value: "", damage: "" } }, properties: { rngd: false, auto: false } });
const whole = (item) => ({ ...item, system: merged(item.type === "weapon" ? BLANK : { adjustments: {} }, item.system ?? {}) });

/** The system gives an actor the skill that a weapon names. For one that names none, its owner picks one. */
function holding(weapon) {
  const name = weapon.system.skill?.main?.name || "Firearms";
  const items = { skill: cocSkill(name, 55), [weapon._id ?? "weapon"]: whole(merged(weapon, { system: { skill: { main: { id: "skill" } } } })) };
  return { ...investigator("Holder"), items };
}

function asItIs({ name, type, system, items }) {
  const characteristics = Object.fromEntries(["str", "con", "siz", "dex"].map((key) => [key, { value: null }]));
  const blank = merged(investigator(name).system, { characteristics, attribs: { hp: { value: null, max: null }, lck: { value: null } } });
  return { name, type, system: merged(blank, system), items: Object.fromEntries(items.map((item) => [item._id, whole(item)])) };
}

const found = {};
const note = (heading, line) => (found[heading] ??= []).push(line);

function resolve(label, requests) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const { status, stdout, stderr } = spawnSync(PYTHON, ["-m", "enfilade_bridge", "resolve"], { input, encoding: "utf8" });
  if (status !== 0) throw new Error(`${stderr}${stdout}`.slice(-300));
  for (const request of requests) note("Requests resolved", `${label}, ${JSON.stringify(request.options)}`);
}

/** The bands that the map gives it with no warning, each with the furthest yard in it. */
function bandsOf(weapon, place) {
  const bands = {};
  for (let yards = 1; yards <= FURTHEST_YARDS; yards += 1) {
    place(token("foe"), "foe", { x: yards * PIXELS_PER_YARD });
    const { options, warning } = fromMap(coc, fromUuidSync(token("own")), weapon, [fromUuidSync(token("foe"))], {});
    if (warning) break;
    bands[options.range] = yards;
  }
  return bands;
}

async function survey(actor, { isTarget }) {
  const { tabletop, place } = openWorld("CoC7", "8.15", { own: actor, foe: investigator("Foe") }, { rulesets: [coc] });
  const snapshots = new Snapshots(tabletop, { rulesets: [coc] });
  const attempt = (label, work) => work().catch(({ message }) => note("Refused", `${label}: ${message}`));
  const guns = sheetSummary(fromUuidSync(token("own"))).weapons;

  for (const item of fromUuidSync("Actor.own").items.filter(({ type }) => type === "weapon")) {
    const gun = guns.find(({ id }) => id === item.id);
    if (!gun) note(item.system.properties.rngd ? "Ranged, and left to the system" : "Melee, and left to the system", item.name);
    else await attempt(item.name, async () => {
      // As its owner would answer at the first click.
      await item.update({ "system.bullets": gun.capacity ?? ASKED, "system.ammo": gun.capacity ?? ASKED });
      const [bands, requests] = [bandsOf(gun, place), []];
      for (const mode of MODES[gun.automatic]) {
        for (const range of Object.keys(bands)) {
          const options = { mode, range, ...(mode === "single" && { shots: gun.shots_per_round }) };
          requests.push(await snapshots.request(token("own"), { weapon: gun.id, targets: [token("foe")], options }));
        }
      }
      resolve(item.name, requests);
      const { damage, automatic, shots_per_round: shots, malfunction } = requests[0].weapon;
      const read = `${damage}, ${Object.values(bands).join("/")} yards, ${shots} a round, automatic ${automatic}, jams on ${malfunction}`;
      note("Guns that fire", `${item.name}: ${read}, holds ${gun.capacity ?? "what its owner answers"}`);
    });
  }
  if (isTarget) await attempt(actor.name, async () => {
    const request = await snapshots.request(token("foe"), { weapon: "tommy", targets: [token("own")], options: { mode: "burst" } });
    resolve(actor.name, [request]);
    note("Actors shot at", JSON.stringify(request.targets[0]));
  });
}

for (const document of documents) {
  if (document?.type === "weapon") await survey(holding(document), { isTarget: false });
  else if (["character", "npc", "creature"].includes(document?.type)) await survey(asItIs(document), { isTarget: true });
  else if (document?.type === "vehicle") note("Vehicles, which take a profile", document.name);
}
for (const [heading, lines] of Object.entries({ Refused: [], ...found })) {
  console.log(`${heading}: ${lines.length}`);
  if (heading !== "Requests resolved") for (const line of lines) console.log(`  ${line}`);
}
