// A GM's tab that remote.py drives: one call on each line in, and its result on each line out.

import "./words.js";
import { createInterface } from "node:readline";
import { askHost, Connection } from "../../../../vtt_module/core/connection.js";
import { Host } from "../../../../vtt_module/core/host.js";
import { diagnose, pair } from "../../../../vtt_module/core/pairing.js";
import { MemoryTabletop } from "./tabletop.js";

const tabletop = new MemoryTabletop([]);
let connection;
let host;

const calls = {
  diagnose,
  pair: (pairing) => pair(pairing).catch((error) => ({ error })),

  /** Opens the page, or reloads it. The tabletop stays as it was. */
  async open(joining) {
    calls.close();
    connection = new Connection(joining);
    host = new Host(connection, tabletop);
    host.on("description", ({ rulesets }) => (tabletop.rulesets = rulesets));
    connection.start();
    await calls.joined();
    return connection.status;
  },

  close() {
    host?.stop();
  },

  async joined() {
    while (!connection.joined && connection.running) await connection.changed(1000);
  },

  place(sheet, owner) {
    tabletop.sheets.set(sheet.id, sheet);
    tabletop.owners[sheet.id] = owner;
  },

  remove: (token) => tabletop.sheets.delete(token),
  fight: (round) => (tabletop.combat = round),
  handle: (intents, user) => Promise.all(intents.map((intent) => host.handle(intent, user))),

  async askAsWatcher(joining, intent, user) {
    const watcher = new Connection({ ...joining, watch: true });
    watcher.start();
    return askHost(watcher, user)(intent).finally(() => watcher.stop());
  },

  look: () => ({
    sheets: Object.fromEntries(tabletop.sheets),
    cards: [...tabletop.cards.values()],
    cursor: tabletop.cursor,
    warnings: tabletop.warnings,
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...args] = JSON.parse(line);
  console.log(JSON.stringify((await calls[name](...args)) ?? null));
}
process.exit();
