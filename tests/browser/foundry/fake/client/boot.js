// Builds Foundry's globals, loads the module as its manifest says, and calls the hooks in Foundry's order.

import { ApplicationV2, DialogV2, drawInterface, interfaces } from "./applications.js";
import { PreciseText, board, drawCanvas } from "./canvas.js";
import { loadModules, newConfig } from "./config.js";
import { classes, collection, fromUuidSync } from "./documents.js";
import { i18n, translate } from "./i18n.js";
import { onFrame, send, userId, world } from "./server.js";
import { menus, settings } from "./settings.js";
import { install } from "./systems/index.js";
import { Hooks, element, strict, utils } from "./utils.js";

const MODULE = "/modules/enfilade";
const fetchJson = async (path) => (await fetch(`${MODULE}/${path}`)).json();
const manifest = await fetchJson("module.json");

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
  CONFIG: newConfig(),
  foundry: strict("foundry", {
    utils,
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS: { SHIFT: "Shift" } } } },
    applications: strict("foundry.applications", { api: strict("foundry.applications.api", { ApplicationV2, DialogV2 }) }),
    canvas: strict("foundry.canvas", { containers: { PreciseText } }),
  }),
  game: strict("game", {
    modules: loadModules(manifest),
    system: { title: world.system.id, ...world.system },
    world: { id: world.id },
    release: { generation: world.generation },
    i18n,
    settings,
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
for (const { lang, path } of manifest.languages) translate({ [lang]: await fetchJson(path) });
enter("i18nInit");
enter("setup");
drawInterface(menus);
drawCanvas(game.scenes.contents[0]);
enter("ready");
document.body.classList.add("ready");
