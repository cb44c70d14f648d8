// The browser tests' stand-in for Foundry's documents, under Node, with a server in memory and one GM.

import "../../core/support/words.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { addWords } from "../../../../vtt_module/core/words.js";
import { Hooks, merged, utils } from "../../../browser/foundry/fake/client/utils.js";

addWords(JSON.parse(readFileSync(new URL("../../../../vtt_module/lang/foundry.en.json", import.meta.url))));

/** After this many more changes the server is lost, as it is to a host whose tab dies. */
export const server = { changesLeft: Infinity };

/** A data model drops an unknown field in silence. Here that is a failure. */
function checkSchema(system, changes) {
  for (const [key, value] of Object.entries(changes)) {
    assert.ok(key in system, `${key} is not in this document's data model`);
    if (value?.constructor === Object) checkSchema(system[key], value);
  }
}

globalThis.location = { host: "", search: "?user=gm" };
globalThis.WebSocket = class {
  constructor() {
    queueMicrotask(() => this.#tell({ type: "world", records: {}, active: ["gm"] }));
  }

  async send(text) {
    const { id, action, uuid, data } = JSON.parse(text);
    await null;
    if (server.changesLeft-- <= 0) return this.#tell({ type: "done", id, error: "The server is lost" });
    const before = fromUuidSync(uuid)?.toObject() ?? {};
    if (data?.system) checkSchema(before.system, data.system);
    this.#tell({ type: "changed", action, uuid, data, record: action === "delete" ? null : merged(before, data) });
    this.#tell({ type: "done", id });
  }

  #tell(frame) {
    this.onmessage({ data: JSON.stringify(frame) });
  }
};

const { world } = await import("../../../browser/foundry/fake/client/server.js");
const { classes, collection, forgetDocuments, fromUuidSync } = await import("../../../browser/foundry/fake/client/documents.js");
const { install } = await import("../../../browser/foundry/fake/client/systems.js");
const { foundryTabletop } = await import("../../../../vtt_module/foundry/tabletop.js");
const { registerStatuses } = await import("../../../../vtt_module/foundry/icons.js");
const plainClasses = { ...classes };

const conditions = (...names) => names.map((name) => ({ name, wears_off: name !== "down" }));
const RULESETS = [
  { name: "coc", conditions: [{ name: "major_wound" }, { name: "down" }], fields: { sheet: [], weapon: [] } },
  { name: "d6", conditions: conditions("suppressed", "pinned", "routed", "down"), fields: { sheet: [], weapon: [] } },
];

export const token = (name, scene = "map") => `Scene.${scene}.Token.${name}`;

/** A world in which each of these actors has a linked token of its own name. An actor's `items` are keyed by id. */
export function openWorld(system, version, actors) {
  const grid = { size: 50, distance: 5, units: "ft", type: 1 };
  world.records = { "Scene.map": { name: "Map", grid }, "Scene.cellar": { name: "Cellar", grid } };
  const place = (uuid, actorId, more) => (world.records[uuid] = { name: actors[actorId].name, actorId, actorLink: true, x: 0, y: 0, ...more });
  for (const [id, { items = {}, ...actor }] of Object.entries(actors)) {
    world.records[`Actor.${id}`] = { type: "character", system: {}, ...actor };
    for (const [key, item] of Object.entries(items)) world.records[`Actor.${id}.Item.${key}`] = item;
    place(token(id), id);
  }

  const settings = {};
  Object.assign(globalThis, { Hooks, fromUuidSync, foundry: { utils }, CONFIG: { statusEffects: [], Dice: { terms: {} } } });
  globalThis.game = {
    system: { id: system },
    release: { generation: 13 },
    i18n: { localize: String },
    settings: { register: (_scope, key, config) => (settings[key] = config.default), get: (_scope, key) => settings[key] },
    get actors() { return collection("Actor"); },
    get scenes() { return collection("Scene"); },
  };
  server.changesLeft = Infinity;
  forgetDocuments();
  Object.assign(classes, plainClasses);
  install({ id: system, version });
  registerStatuses();

  const tabletop = foundryTabletop(() => RULESETS);
  let seq = 0;
  return {
    place,
    settings,
    tabletop,
    weapon: async (name, weapon, options = {}) => (await tabletop.read(token(name), { role: "shooter", shot: { weapon, options } })).weapons[0],
    target: (name, more) => tabletop.read(token(name), { role: "target", ...more }),
    /** Writes a new event's effects, or with `again` the last event's. Gives what could not be written. */
    write: (uuid, effects, { again = false } = {}) =>
      tabletop.write(uuid, effects.map((effect) => ({ token: uuid, ...effect })), { journal: "j", seq: again ? seq : ++seq }),
  };
}

export const stored = (value) => JSON.stringify({ version: 1, ...value });
export const rounds = (weapon, value) => ({ weapon, path: ["loaded"], op: "add", value });
export const hitPoints = (value, more) => ({ path: ["hp"], op: "add", value, ...more });
export const mark = (value, was = 0) => ({ path: ["conditions"], op: "mark", value, was });
export const unmark = (value) => ({ path: ["conditions"], op: "unmark", value });
