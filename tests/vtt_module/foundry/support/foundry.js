// The browser tests' stand-in for Foundry's documents, under Node, with a server in memory and one GM.

import "../../core/support/words.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { addWords } from "../../../../vtt_module/core/words.js";
import { Hooks, forgetHooks, merged, utils } from "../../../browser/foundry/fake/client/utils.js";

const en = JSON.parse(readFileSync(new URL("../../../../vtt_module/lang/foundry.en.json", import.meta.url)));
addWords(en);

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
    if (data?.system && before.system && world.system.models) checkSchema(before.system, data.system);
    this.#tell({ type: "changed", user: "gm", action, uuid, data, record: action === "delete" ? null : merged(before, data) });
    this.#tell({ type: "done", id });
  }

  #tell(frame) {
    this.onmessage({ data: JSON.stringify(frame) });
  }
};

const { world } = await import("../../../browser/foundry/fake/client/server.js");
const { classes, collection, forgetDocuments, fromUuidSync } = await import("../../../browser/foundry/fake/client/documents.js");
const { loadModules, newConfig } = await import("../../../browser/foundry/fake/client/config.js");
const { i18n, translate } = await import("../../../browser/foundry/fake/client/i18n.js");
const { registered, settings } = await import("../../../browser/foundry/fake/client/settings.js");
const { install } = await import("../../../browser/foundry/fake/client/systems/index.js");
const { registerSheetGuns, wrapEntryPoints } = await import("../../../../vtt_module/foundry/entry-points.js");
const { registerSettings } = await import("../../../../vtt_module/foundry/stored.js");
const { foundryTabletop } = await import("../../../../vtt_module/foundry/tabletop.js");
const { registerStatuses } = await import("../../../../vtt_module/foundry/icons.js");
const plainClasses = { ...classes };
translate({ en });

const conditions = (...names) => names.map((name) => ({ name, wears_off: name !== "down" }));
const RULESETS = [
  { name: "coc", conditions: [{ name: "major_wound" }, { name: "down" }], fields: { sheet: [], weapon: [] } },
  { name: "d6", conditions: conditions("suppressed", "pinned", "routed", "down"), fields: { sheet: [], weapon: [] } },
];

export const token = (name, scene = "map") => `Scene.${scene}.Token.${name}`;

/**
 * A world in which each of these actors has a linked token of its own name. An actor's `items` and `effects` are keyed by id.
 * `rulesets` may be the real ones, from `describeRulesets`. A system without data `models` stores whatever it is sent.
 */
export function openWorld(system, version, actors, { rulesets = RULESETS, generation = 13, lang = "en", modules = [], models = true, ask } = {}) {
  Object.assign(world, { generation, lang, modules, system: { id: system, title: system, version, models } });
  const grid = { size: 50, distance: 5, units: "ft", type: 1 };
  world.records = { "Scene.map": { name: "Map", grid }, "Scene.cellar": { name: "Cellar", grid }, "User.gm": { name: "Morgan", role: 4 } };
  const place = (uuid, actorId, more) => (world.records[uuid] = { name: actors[actorId].name, actorId, actorLink: true, x: 0, y: 0, ...more });
  for (const [id, { items = {}, effects = {}, ...actor }] of Object.entries(actors)) {
    world.records[`Actor.${id}`] = { type: "character", system: {}, ...actor };
    for (const [key, item] of Object.entries(items)) world.records[`Actor.${id}.Item.${key}`] = item;
    for (const [key, effect] of Object.entries(effects)) world.records[`Actor.${id}.ActiveEffect.${key}`] = effect;
    place(token(id), id);
  }

  const notices = [];
  const notifications = Object.fromEntries(["info", "warn", "error"].map((level) => [level, (message) => notices.push(message)]));
  Object.assign(globalThis, { Hooks, fromUuidSync, ChatMessage: classes.ChatMessage, foundry: { utils }, CONFIG: newConfig(), ui: { notifications } });
  globalThis.game = {
    system: world.system,
    world: { id: "my-world" },
    release: { generation },
    modules: loadModules({ id: "enfilade" }),
    ready: true,
    i18n,
    settings,
    get user() { return fromUuidSync("User.gm"); },
    get users() { return collection("User"); },
    get actors() { return collection("Actor"); },
    get scenes() { return collection("Scene"); },
    get messages() { return collection("ChatMessage"); },
    get combats() { return collection("Combat"); },
  };
  const storage = new Map();
  globalThis.localStorage = { getItem: (key) => storage.get(key), setItem: (key, value) => storage.set(key, value) };
  server.changesLeft = Infinity;
  forgetDocuments();
  forgetHooks();
  registered.clear();
  // Each world has classes of its own, so that a wrapped method does not outlast it.
  Object.assign(classes, plainClasses, { Actor: class extends plainClasses.Actor {}, Item: class extends plainClasses.Item {} });
  install(world.system);
  registerSettings();
  registerSheetGuns();
  registerStatuses();

  const tabletop = foundryTabletop(() => rulesets, ask);
  let seq = 0;
  return {
    place,
    notices,
    tabletop,
    /** Wraps the system's entry points. Gives a list that each gun fired through one is added to, as "actor weapon". */
    async wrap() {
      const fired = [];
      await wrapEntryPoints(async ({ actor, weapon }) => fired.push(`${actor.id} ${weapon}`), ask);
      return fired;
    },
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
