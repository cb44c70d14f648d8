// foundry.utils, Hooks, and the strictness that the rest of the stand-in leans on.

/** Reading something that the stand-in does not model is an error, not `undefined`. */
export function strict(name, object) {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || key === "then") return Reflect.get(target, key, receiver);
      throw new Error(`${name}.${key} is not in the stand-in: check it against Foundry's API, then add it`);
    },
  });
}

const isPlain = (value) => value?.constructor === Object;

export function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

export function merged(base, changes) {
  const result = structuredClone(base);
  for (const [key, value] of Object.entries(changes)) {
    result[key] = isPlain(value) && isPlain(result[key]) ? merged(result[key], value) : structuredClone(value);
  }
  return result;
}

const getProperty = (object, path) => path.split(".").reduce((found, key) => found?.[key], object);

function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((found, key) => (found[key] ??= {}), object)[last] = value;
  return true;
}

/** Dotted keys become nested objects at every depth, inside flags too. */
export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [key, inner] of Object.entries(value)) setProperty(expanded, key, expandObject(inner));
  return expanded;
}

function flattenObject(object) {
  const flat = (key, value) =>
    isPlain(value) ? Object.entries(flattenObject(value)).map(([k, v]) => [`${key}.${k}`, v]) : [[key, value]];
  return Object.fromEntries(Object.entries(object).flatMap(([key, value]) => flat(key, value)));
}

export function randomID(length = 16) {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  return Array.from({ length }, () => letters[Math.floor(Math.random() * letters.length)]).join("");
}

const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

export const utils = strict("foundry.utils", { getProperty, setProperty, flattenObject, randomID, escapeHTML });

const DOCUMENTS = "Actor|Item|ActiveEffect|Token|ChatMessage|Macro|Combat|User|Setting";
const KNOWN_HOOKS = new RegExp(
  `^(init|i18nInit|setup|ready|userConnected|combatTurnChange|hotbarDrop|canvasReady|(draw|refresh|control)Token` +
    `|render(ChatMessageHTML|TokenHUD|Players|Hotbar|CombatTracker|ActorSheetV2)|(preUpdate|create|update|delete)(${DOCUMENTS}))$`,
);
const listeners = new Map();
export const forgetHooks = () => listeners.clear();
let lastListener = 0;

export const Hooks = strict("Hooks", {
  on(hook, listener) {
    if (!KNOWN_HOOKS.test(hook)) throw new Error(`The hook ${hook} is deprecated, or not in the stand-in`);
    listeners.set(++lastListener, { hook, listener });
    return lastListener;
  },
  once(hook, listener) {
    const id = Hooks.on(hook, (...args) => (Hooks.off(hook, id), listener(...args)));
    return id;
  },
  off: (_hook, id) => void listeners.delete(id),
  /** A listener that gives false vetoes what was about to happen. */
  call: (name, ...args) => [...listeners.values()].every(({ hook, listener }) => hook !== name || listener(...args) !== false),
  /** Foundry waits for no listener, and one that throws does not stop the rest. */
  callAll(name, ...args) {
    for (const { hook, listener } of [...listeners.values()]) {
      try {
        if (hook === name) listener(...args);
      } catch (error) {
        reportError(error);
      }
    }
  },
});

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
