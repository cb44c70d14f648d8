// Plays through a storm with real hosts on real sockets. storm.py runs this, kills the bridge when asked, and judges.

import "../vtt_module/core/support/words.js";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "../../vtt_module/core/connection.js";
import { Host } from "../../vtt_module/core/host.js";
import { GM } from "../vtt_module/core/support/muskets.js";
import { MemoryTabletop } from "../vtt_module/core/support/tabletop.js";
import { FlakySocket, flakyTabletop, FaultSource } from "./injection.js";

const TABS = 3;
/** More than one, so that clicks race for the same rounds. */
const HANDS_ON_EACH_GUN = 2;
const CURES = { out_of_ammo: "reload", jammed: "clear_jam" };

const lines = createInterface({ input: process.stdin });
const { joining, sheets, seed, attacks, kills } = JSON.parse((await once(lines, "line"))[0]);
const tell = (message) => new Promise((resolve) => process.stdout.write(`${JSON.stringify(message)}\n`, resolve));

/** Its chat looks for a card and then posts it, as a real one does, so two hosts at work together would post twice. */
class Tabletop extends MemoryTabletop {
  posted = [];

  async show(card) {
    const isNew = !this.cards.has(`${card.journal}/${card.card}`);
    await new Promise(setImmediate);
    if (isNew) this.posted.push(card.card);
    await super.show(card);
  }
}

const gunners = sheets.filter(({ weapons }) => weapons.length > 0);
const foes = sheets.filter(({ weapons }) => weapons.length === 0);
const tabletop = new Tabletop(sheets, Object.fromEntries(gunners.map(({ id }) => [id, id])));
const faults = new FaultSource(seed);
const tabs = [];
const clicks = [];
const recentCards = [];
const undone = [];
let landed = 0;
let hostChanges = -1;

function openTab(place) {
  const connection = new Connection({ ...joining, openSocket: (url) => new FlakySocket(url, faults) });
  const die = () => {
    connection.stop();
    host.stop();
    closed({ ok: false, error: { code: "late" } });
    openTab(place);
  };
  const host = new Host(connection, flakyTabletop(tabletop, faults, die));
  let closed;
  const silence = new Promise((resolve) => (closed = resolve));
  connection.on("status", ({ state }) => (hostChanges += state === "host" ? 1 : 0));
  connection.start();
  tabs[place] = { connection, ask: (intent, user) => Promise.race([host.handle(intent, user), silence]) };
}

/** Asks any tab. While the outcome is in doubt it asks again with the same id, as a player's browser would. */
async function click(user, fields) {
  const record = { id: `${user.id}:${clicks.length}`, what: fields.action ?? fields.do, doubted: false };
  const intent = { ...fields, id: String(clicks.push(record) - 1) };
  for (;;) {
    const { ok, result, error } = await faults.pick(tabs).ask(intent, user);
    Object.assign(record, { code: ok ? "ok" : error.code, card: result?.card });
    record.doubted ||= record.code === "late";
    const passing = ["late", "unavailable"].includes(record.code);
    if (passing) await sleep(50);
    if (!passing || !record.doubted) return record;
  }
}

async function review(verb) {
  const card = (verb === "restore" && undone.pop()) || faults.pick(recentCards);
  const change = verb === "amend" && { options: faults.pick([{ range: "long" }, { range: "point_blank" }, { mode: "burst" }, { mode: "full_auto" }]) };
  const { code } = await click(GM, { do: verb, journal: tabletop.cursor.journal, card, ...change });
  if (verb === "undo" && code === "ok") undone.push(card);
}

async function keepFiring({ id, name, weapons: [weapon] }) {
  const player = { id, name, gm: false };
  const act = (action, more) => click(player, { do: "act", action, shooter: id, weapon: weapon.id, ...more });
  while (landed < attacks || !killsDone) {
    const mode = faults.pick(["single", "burst", "burst", "full_auto"]);
    const { code, card } = await act("attack", { targets: [faults.pick(foes).id], options: { mode } });
    if (code === "ok") {
      landed += 1;
      recentCards.splice(0, recentCards.push(card) - 20);
    }
    if (code in CURES) await act(CURES[code]);
    else if (faults.next() < 0.05) await act("reload");
    if (recentCards.length > 0 && faults.next() < 0.4) await review(faults.pick(["undo", "apply", "restore", "amend"]));
  }
}

/** Spreads the kills over the run, each at some moment while clicks are in flight. */
async function keepKilling() {
  for (let kill = 0; kill < kills; kill += 1) {
    const due = Math.max(landed + 1, ((kill + faults.next()) * attacks) / kills);
    while (landed < due) await sleep(faults.next() * 10);
    const restarted = once(lines, "line");
    await tell({ kill });
    await restarted;
  }
}

let killsDone = false;
for (let place = 0; place < TABS; place += 1) openTab(place);
await Promise.all([
  keepKilling().then(() => (killsDone = true)),
  ...gunners.flatMap((gunner) => Array.from({ length: HANDS_ON_EACH_GUN }, () => keepFiring(gunner))),
]);

// A command is answered only once it, and so everything before it, is on the tabletop.
faults.calm = true;
while ((await click(GM, { do: "settings", settings: { table: { show_numbers: true } } })).code !== "ok");

await tell({
  clicks,
  sheets: [...tabletop.sheets.values()],
  posted: tabletop.posted,
  unwritten: tabletop.warnings.filter((warning) => warning.includes("by hand")),
  shown: [...tabletop.cards.values()].map(({ card, seq }) => [card, seq]),
  faults: {
    "sockets dropped": faults.dealt.drop,
    "frames repeated": faults.dealt.repeat,
    "hosts died writing": faults.dealt.death,
    "writes failed": faults.dealt.failure,
    "changes of host": hostChanges,
  },
});
process.exit();
