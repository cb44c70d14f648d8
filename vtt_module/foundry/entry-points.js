// A gun on the character's own sheet fires the house rule. No system has a hook before its roll, so its method is wrapped.

import { attempt } from "../core/values.js";
import { adapterFor, systemAdapter } from "./sheets/index.js";
import { MODULE, readSetting, writeSetting } from "./stored.js";
import { notify, text, warnOnFailure } from "./text.js";

/** @import {EntryPoint, Gun} from "./sheets/index.js" */
/** @import {Ask} from "../core/types.js" */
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
 * @returns {boolean} False if there is no such method, or it cannot be wrapped.
 */
function wrap(method, wrapper) {
  const keys = [...method.matchAll(/\["(.+?)"]|[^.[]+/g)].map(([plain, quoted]) => quoted ?? plain);
  const [name] = keys.splice(-1);
  const holder = keys.reduce((found, key) => found?.[key], /** @type {any} */ (globalThis));
  const original = holder?.[name];
  if (typeof original !== "function") return false;
  try {
    if (game.modules.get("lib-wrapper")?.active) {
      Object(globalThis).libWrapper.register(MODULE, method, wrapper, "MIXED");
    } else {
      holder[name] = function (/** @type {unknown[]} */ ...given) {
        return wrapper.call(this, original.bind(this), ...given);
      };
    }
    return true;
  } catch (error) {
    console.warn(error);
    return false;
  }
}

/** Tells the GM that a method could not be wrapped, once for each version of the system. */
async function warnOfMovedMethod() {
  const { id, version, title } = game.system;
  const told = `${id} ${version}`;
  if (!game.user.isGM || !game.settings.get(MODULE, "sheetGuns") || readSetting("moved")?.told === told) return;
  notify("warn", text("SheetGuns.Moved", { system: title, version }), { lasting: true });
  await writeSetting("moved", { told });
}

/**
 * Call it when the game is ready: only then are the systems' sheets registered.
 * @param {(gun: Gun) => Promise<unknown>} fire
 * @param {Ask} ask
 */
export async function wrapEntryPoints(fire, ask) {
  /** @type {(entry: EntryPoint) => Wrapper} */
  const wrapperFor = (entry) => function (original, ...given) {
    if (!game.settings.get(MODULE, "sheetGuns")) return original(...given);
    const carryOn = (/** @type {unknown[]} */ kept) => {
      const gun = attempt(() => entry.gun(this, ...kept));
      if (!gun || !isOurs(gun)) return original(...kept);
      // A sheet is a form, which a button in it would submit.
      Object(kept[0]).preventDefault?.();
      return fire(gun);
    };
    const waiting = attempt(() => entry.wait?.(this, ask, ...given));
    return waiting ? warnOnFailure(() => waiting.then(carryOn)) : carryOn(given);
  };
  const adapter = systemAdapter();
  // So that a gun can be dragged from an open sheet. If the bridge is away, a click on one says so.
  if (adapter?.prepare) Hooks.on("renderActorSheetV2", ({ actor }) => void (adapter.reads(actor) && adapter.prepare?.(actor, ask).catch(() => {})));
  const found = [...(adapter?.entryPoints?.() ?? []).map((entry) => wrap(entry.method, wrapperFor(entry))), ...(adapter?.takeOver?.(wrap) ?? [])];
  if (found.includes(false)) await warnOfMovedMethod();
}
