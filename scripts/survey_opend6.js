// How much of OpenD6's packs plays: `node scripts/survey_opend6.js FOLDER…`, each with `.yaml` or `.db` packs under it.
//
// Each weapon is given to an invented character, and each actor keeps its own. They go through the adapter, in the tests'
// stand-in for Foundry, and through the resolver: every gun in each mode that its capacity allows, and every actor as a target.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { merged } from "../tests/browser/foundry/fake/client/utils.js";
import { openWorld, token } from "../tests/vtt_module/foundry/support/foundry.js";
import { gun, mountedGun, person, skill, vehicle } from "../tests/vtt_module/foundry/support/od6s.js";
import { describeRulesets, PYTHON } from "../tests/vtt_module/support/python.js";
import { Snapshots } from "../vtt_module/core/snapshots.js";
import { sheetSummary } from "../vtt_module/foundry/sheets/index.js";
import { od6s } from "../vtt_module/foundry/sheets/od6s.js";

const ASKED = 10;
/** The least capacity for each mode. */
const MODES = { single: 1, burst: 3, autofire: 9 };
const ACTORS = { character: person, npc: person, creature: person, vehicle, starship: vehicle };
/** A pack leaves out what the system's data model fills in. */
const BLANK_GUN = gun("", { stats: { skill: "" }, damage: { type: "", score: 0 }, ammo: 0 }).system;
const BLANKS = { "weapon": BLANK_GUN, "vehicle-weapon": mountedGun("").system, "starship-weapon": mountedGun("").system };

const { d6 } = describeRulesets();

function documentsIn(path) {
  if (path.endsWith(".yaml")) return loadAll(readFileSync(path, "utf8")).flat().filter(Boolean);
  return path.endsWith(".db") ? readFileSync(path, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line)) : [];
}

/** Older packs have `data` for `system`. */
const systemOf = ({ system, data }) => system ?? data ?? {};
const whole = (item) => ({ name: item.name, type: item.type, system: merged(BLANKS[item.type] ?? {}, systemOf(item)) });
const holding = (weapon) => person("Holder", {}, { skill: skill(systemOf(weapon).stats.skill, "agi", 6), weapon: whole(weapon) });
const asItIs = (actor) => ACTORS[actor.type](actor.name, systemOf(actor), { ...(actor.items ?? []).map(whole) }, actor.type);

const found = {};
const note = (heading, line) => (found[heading] ??= []).push(line);
const requests = [];

async function fire(snapshots, item, { capacity: own, stun_damage: stun, stun_only: onlyStuns, long_range: distance }) {
  // As its owner might answer at the first click.
  const capacity = own ?? ASKED;
  await item.update(od6s.gaps.answered(item, { automatic: true, capacity, loaded: capacity, reserve: null }));
  const modes = Object.keys(MODES).filter((mode) => (onlyStuns ? mode === "single" : capacity >= MODES[mode]));
  for (const options of [...modes.map((mode) => ({ mode, distance })), ...(stun ? [{ stun: true }] : [])]) {
    requests.push(await snapshots.request(token("own"), { weapon: item.id, targets: [token("foe")], options }));
  }
  const { weapon } = requests.at(-1);
  const read = `${weapon.skill} for ${weapon.damage} ${onlyStuns ? "stun" : weapon.damage_type}, ${weapon.scale} scale`;
  note("Guns that fire", `${item.name}: ${read}, to ${distance ?? "a chosen range"}, holds ${own ?? "what its owner answers"}`);
}

async function survey(actor, { isTarget }) {
  const { tabletop } = openWorld("nonex-ist-od6s", "3.0.0", { own: actor, foe: person("Foe", {}, { gun: gun("Gun") }) }, { rulesets: [d6] });
  const snapshots = new Snapshots(tabletop, { rulesets: [d6] });
  const refused = ({ message }) => note("Refused", message);
  const guns = sheetSummary(fromUuidSync(token("own"))).weapons;

  for (const item of fromUuidSync("Actor.own").items.filter(({ type }) => type in BLANKS)) {
    const summary = guns.find(({ id }) => id === item.id);
    if (summary) await fire(snapshots, item, summary).catch(refused);
    else note(`Left to the system, ${item.system.subtype ?? "fired by a crew"}`, item.name);
  }
  if (!isTarget) return;
  await snapshots.request(token("foe"), { weapon: "gun", targets: [token("own")] }).then((request) => {
    const { strength, armour, dodge, scale } = request.targets[0];
    requests.push(request);
    note(`Shot at, ${actor.type}`, `${actor.name}: dodges with ${dodge}, resists with ${strength} and ${armour.energy}, ${scale} scale`);
  }, refused);
}

const paths = process.argv.slice(2).flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
for (const document of paths.flatMap(documentsIn)) {
  if (document.type === "weapon") await survey(holding(document), { isTarget: false });
  else if (document.type in ACTORS) await survey(asItIs(document), { isTarget: true });
}
for (const [heading, lines] of Object.entries({ Refused: [], ...found })) console.log([`${heading}: ${lines.length}`, ...lines].join("\n  "));

const input = requests.map((request) => JSON.stringify(request)).join("\n");
const { status, stdout, stderr } = spawnSync(PYTHON, ["-m", "enfilade_bridge", "resolve"], { input, encoding: "utf8", maxBuffer: Infinity });
if (status !== 0) throw new Error(`${stderr}${stdout.split("\n").filter((line) => line.includes('"error"')).join("\n")}`);
console.log(`Requests resolved: ${requests.length}`);
