// A gun on the character's own sheet fires the house rule. No system has a hook before its roll, so its method is wrapped.

import { attempt } from "../core/values.js";
import { adapterFor, systemAdapter } from "./sheets/index.js";
import { MODULE, readSetting, writeSetting } from "./stored.js";
import { notify, text } from "./text.js";

/** @import {EntryPoint, Gun} from "./sheets/index.js" */
/** @typedef {(this: unknown, original: Function, ...given: unknown[]) => unknown} Wrapper */

export function registerSheetGuns() {
  const word = (/** @type {string} */ part) => `ENFILADE.Foundry.SheetGuns.${part}`;
  game.settings.register(MODULE, "sheetGuns", { name: word("Name"), hint: word("Hint"), scope: "world", config: true, type: Boolean, default: true });
}

/** Whether the house rule fires this weapon. A sheet that cannot be read keeps the system's own roll. @param {Gun} gun */
export const isOurs = ({ actor, weapon }) => Boolean(actor && attempt(() => adapterFor(actor)?.summary(actor).weapons.some(({ id }) => id === weapon)));

/**
 * @param {string} method
 * @param {Wrapper} wrapper
 * @returns {boolean} False if there is no such method.
 */
function wrap(method, wrapper) {
  const keys = [...method.matchAll(/\["(.+?)"]|[^.[]+/g)].map(([plain, quoted]) => quoted ?? plain);
  const [name] = keys.splice(-1);
  const holder = keys.reduce((found, key) => found?.[key], /** @type {any} */ (globalThis));
  const original = holder?.[name];
  if (typeof original !== "function") return false;
  if (game.modules.get("lib-wrapper")?.active) {
    Object(globalThis).libWrapper.register(MODULE, method, wrapper, "MIXED");
  } else {
    holder[name] = function (/** @type {unknown[]} */ ...given) {
      return wrapper.call(this, original.bind(this), ...given);
    };
  }
  return true;
}

/** Once for each version of the system. */
async function tellOfMove() {
  const { id, version, title } = game.system;
  const told = `${id} ${version}`;
  if (!game.user.isGM || !game.settings.get(MODULE, "sheetGuns") || readSetting("moved")?.told === told) return;
  notify("warn", text("SheetGuns.Moved", { system: title, version }), { lasting: true });
  await writeSetting("moved", { told });
}

/**
 * Call it when the game is ready: only then are the systems' sheets registered.
 * @param {(gun: Gun) => Promise<unknown>} fire
 */
export async function wrapEntryPoints(fire) {
  /** @type {(entry: EntryPoint) => Wrapper} */
  const wrapperFor = (entry) => function (original, ...given) {
    const gun = game.settings.get(MODULE, "sheetGuns") ? attempt(() => entry.gun(this, ...given)) : null;
    if (!gun || !isOurs(gun)) return original(...given);
    // A sheet is a form, which a button in it would submit.
    Object(given[0]).preventDefault?.();
    return fire(gun);
  };
  const found = (systemAdapter()?.entryPoints?.() ?? []).map((entry) => wrap(entry.method, wrapperFor(entry)));
  if (found.includes(false)) await tellOfMove();
}
