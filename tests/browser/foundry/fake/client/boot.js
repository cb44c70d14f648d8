// Builds Foundry's globals, loads the module as its manifest says, and calls the hooks in Foundry's order.

import { ApplicationV2, DialogV2, drawInterface, interfaces } from "./applications.js";
import { PreciseText, board, drawCanvas } from "./canvas.js";
import { classes, collection, fromUuidSync } from "./documents.js";
import { change, onFrame, send, userId, world } from "./server.js";
import { install } from "./systems.js";
import { Hooks, element, strict, utils } from "./utils.js";

const MODULE = "/modules/enfilade";
const fetchJson = async (path) => (await fetch(`${MODULE}/${path}`)).json();
const manifest = await fetchJson("module.json");

const words = {};
const i18n = {
  localize(key) {
    if (key.startsWith("ENFILADE.") && !(key in words)) reportError(new Error(`No text for ${key}`));
    return words[key] ?? key;
  },
  format: (key, data = {}) =>
    i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => {
      if (!(name in data)) reportError(new Error(`No value for {${name}} in ${key}`));
      return data[name];
    }),
};

const registered = new Map();
const menus = [];
function setting(scope, key) {
  const id = `${scope}.${key}`;
  if (!registered.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return { ...registered.get(id), id, uuid: `Setting.${scope}-${key}` };
}
const settings = {
  register: (scope, key, config) => void registered.set(`${scope}.${key}`, config),
  registerMenu(_scope, _key, menu) {
    if (!(menu.type.prototype instanceof ApplicationV2)) throw new Error("A menu's type must be an ApplicationV2");
    menus.push(menu);
  },
  /** A client setting belongs to the browser and the server's address, not to the world or the user. */
  get(scope, key) {
    const config = setting(scope, key);
    const stored = config.scope === "client" ? localStorage.getItem(config.id) : world.records[config.uuid]?.value;
    return stored == null ? config.default : JSON.parse(stored);
  },
  async set(scope, key, value) {
    const config = setting(scope, key);
    if (config.scope === "client") localStorage.setItem(config.id, JSON.stringify(value));
    else if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    else await change(world.records[config.uuid] ? "update" : "create", config.uuid, { value: JSON.stringify(value) });
    return value;
  },
};

const keybindings = {
  register(_scope, _action, { name, editable = [], onDown }) {
    if (phase !== "init") throw new Error("You cannot register a Keybinding after the init hook");
    addEventListener("keydown", (event) => {
      if (event.target.matches("input, select, textarea")) return;
      const pressed = ({ key, modifiers = [] }) => key === event.code && modifiers.includes("Shift") === event.shiftKey;
      if (i18n.localize(name) && editable.some(pressed)) onDown({});
    });
  },
};

let channels = [];
const socket = {
  on: (channel, listener) => void channels.push({ channel, listener }),
  off: (_channel, listener) => void (channels = channels.filter((each) => each.listener !== listener)),
  emit: (channel, data, { recipients } = {}) => send({ type: "emit", channel, data, recipients }),
};
onFrame("emit", (frame) => channels.filter(({ channel }) => channel === frame.channel).forEach(({ listener }) => listener(frame.data, frame.sender)));
onFrame("active", ({ active }) => {
  const before = world.active;
  world.active = active;
  const changed = game.users.filter(({ id }) => before.includes(id) !== active.includes(id));
  for (const user of changed) Hooks.callAll("userConnected", user, user.active);
});

class Roll {
  static fromData(data) {
    const known = ["Die", ...Object.values(CONFIG.Dice.terms).map((term) => term.name)];
    for (const { class: name, faces, number, results, evaluated } of data.terms) {
      const fits = results.length === number && results.every(({ result }) => result >= 1 && result <= faces);
      if (!known.includes(name) || !fits || !evaluated) throw new Error(`Not an evaluated die: ${JSON.stringify(data)}`);
    }
    if (!data.evaluated) throw new Error("Roll objects added to ChatMessage documents must be evaluated");
    return Object.assign(new Roll(), data);
  }
}

// Version 13 lists the status effects. Version 14 keys them by id, and some systems make that a plain object.
const dead = { id: "dead", name: "Dead", img: "" };
const statusEffects = world.generation >= 14 ? { dead } : [dead];
const modules = new Map([[manifest.id, { ...manifest, active: true }]]);
if (world.diceSoNice) modules.set("dice-so-nice", { active: true });
let phase = "loading";

Object.assign(globalThis, {
  Hooks,
  Roll,
  ChatMessage: classes.ChatMessage,
  Macro: classes.Macro,
  Combat: classes.Combat,
  fromUuidSync,
  ui: interfaces,
  canvas: board,
  CONST: strict("CONST", { DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } }),
  CONFIG: strict("CONFIG", {
    get statusEffects() { return statusEffects; },
    Dice: { terms: {} },
    sounds: { dice: "sounds/dice.wav" },
    canvasTextStyle: { clone: () => ({}) },
  }),
  foundry: strict("foundry", {
    utils,
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS: { SHIFT: "Shift" } } } },
    applications: strict("foundry.applications", { api: strict("foundry.applications.api", { ApplicationV2, DialogV2 }) }),
    canvas: strict("foundry.canvas", { containers: { PreciseText } }),
  }),
  game: strict("game", {
    modules,
    system: world.system,
    world: { id: world.id },
    release: { generation: world.generation },
    i18n: strict("game.i18n", i18n),
    settings: strict("game.settings", settings),
    keybindings: strict("game.keybindings", keybindings),
    socket: strict("game.socket", socket),
    get ready() { return phase === "ready"; },
    get user() { return ["loading", "init"].includes(phase) ? null : fromUuidSync(`User.${userId}`); },
    get users() { return collection("User"); },
    get actors() { return collection("Actor"); },
    get scenes() { return collection("Scene"); },
    get messages() { return collection("ChatMessage"); },
    get macros() { return collection("Macro"); },
    get combats() { return collection("Combat"); },
  }),
});

// Players often reach Foundry over plain http, where a page has neither of these.
delete Crypto.prototype.randomUUID;
delete Crypto.prototype.subtle;

install(world.system);
document.head.append(element("style", {}, manifest.styles.map((path) => `@import "${MODULE}/${path}" layer(modules);`).join("")));
for (const path of manifest.esmodules) await import(`${MODULE}/${path}`);
const enter = (next) => Hooks.callAll((phase = next));
enter("init");
for (const { path } of manifest.languages) Object.assign(words, utils.flattenObject(await fetchJson(path)));
enter("i18nInit");
enter("setup");
drawInterface(menus);
drawCanvas(game.scenes.contents[0]);
enter("ready");
document.body.classList.add("ready");
