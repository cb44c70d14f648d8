// `CONFIG`, and the other modules that a world may have.

import { classes } from "./documents.js";
import { world } from "./server.js";
import { strict } from "./utils.js";

export function newConfig() {
  // Version 13 lists the status effects. Version 14 keys them by id, and some systems make that a plain object.
  const dead = { id: "dead", name: "Dead", img: "" };
  const statusEffects = world.generation >= 14 ? { dead } : [dead];
  const configOf = (kind) => ({ get documentClass() { return classes[kind]; }, sheetClasses: {} });
  return strict("CONFIG", {
    get statusEffects() { return statusEffects; },
    Actor: configOf("Actor"),
    ActiveEffect: configOf("ActiveEffect"),
    Item: configOf("Item"),
    Token: configOf("Token"),
    Dice: { terms: {} },
    sounds: { dice: "sounds/dice.wav" },
    canvasTextStyle: { clone: () => ({}) },
  });
}

/** It takes one wrapper of a method from each module. Only a MIXED one may keep a call from the method. */
function newLibWrapper() {
  const wrapped = [];
  function register(module, target, wrapper, type) {
    const [, holderPath, name] = /^(.+)\.(\w+)$/.exec(target);
    const holder = new Function(`return ${holderPath}`)();
    const original = holder[name];
    if (!game.modules.has(module) || type !== "MIXED" || !original || wrapped.includes(target)) throw new Error(`libWrapper cannot wrap ${target}`);
    wrapped.push(target);
    holder[name] = function (...given) {
      return wrapper.call(this, original.bind(this), ...given);
    };
  }
  return { register, wrapped };
}

export function loadModules(manifest) {
  globalThis.libWrapper = world.modules.includes("lib-wrapper") ? newLibWrapper() : undefined;
  return new Map([manifest, ...world.modules.map((id) => ({ id }))].map((module) => [module.id, { ...module, active: true }]));
}
