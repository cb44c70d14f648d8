// `game.settings`.

import { ApplicationV2 } from "./applications.js";
import { change, world } from "./server.js";
import { strict } from "./utils.js";

export const registered = new Map();
export const menus = [];
function setting(scope, key) {
  const id = `${scope}.${key}`;
  if (!registered.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return { ...registered.get(id), id, uuid: `Setting.${scope}-${key}` };
}
export const settings = strict("game.settings", {
  settings: registered,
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
});
