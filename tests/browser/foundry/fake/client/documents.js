// The documents, each a view of its record. Their data is frozen: the only way to change it is through the server.

import { cleanHTML } from "./html.js";
import { change, onFrame, store, userId, world } from "./server.js";
import { Hooks, expandObject, frozen, merged, randomID, strict, utils } from "./utils.js";

const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
const inherited = (uuid) => uuid.match(/^Scene\.\w+\.Token\.\w+\.(Actor\..+)/)?.[1];
const parentOf = (uuid) => uuid.split(".").slice(0, -2).join(".");
const kindOf = (uuid) => uuid.split(".").at(-2);
const instances = new Map();
export const forgetDocuments = () => instances.clear();

function recordOf(uuid) {
  const [own, base] = [world.records[uuid], inherited(uuid)];
  if (!base) return own;
  if (!recordOf(parentOf(uuid))) return null;
  if (kindOf(uuid) === "Actor") return world.records[base] && merged(world.records[base], own ?? {});
  return own === undefined ? world.records[base] : own;
}

export function fromUuidSync(uuid) {
  if (typeof uuid !== "string") throw new TypeError("A UUID is a string");
  if (!recordOf(uuid)) return null;
  if (!instances.has(uuid)) instances.set(uuid, new classes[kindOf(uuid)](uuid));
  return instances.get(uuid);
}

/** As Foundry's Collection: it iterates over its values, and has only some of an array's methods. */
function collectionOf(contents) {
  const methods = ["find", "filter", "map", "some", "forEach"].map((name) => [name, contents[name].bind(contents)]);
  return strict("Collection", {
    ...Object.fromEntries(methods),
    contents,
    size: contents.length,
    get: (id) => contents.find((entry) => entry.id === id),
    has: (id) => contents.some((entry) => entry.id === id),
    getName: (name) => contents.find((entry) => entry.name === name),
    [Symbol.iterator]: () => contents.values(),
  });
}

export function collection(kind, parent = "") {
  const parents = [parent, inherited(parent)];
  const ids = Object.keys(world.records)
    .filter((uuid) => kindOf(uuid) === kind && parents.includes(parentOf(uuid)))
    .map((uuid) => [parent, kind, uuid.split(".").at(-1)].filter(Boolean).join("."));
  return collectionOf([...new Set(ids)].map(fromUuidSync).filter(Boolean));
}

class Document {
  static fields = [];
  #last;

  constructor(uuid) {
    Object.assign(this, { uuid, id: uuid.split(".").at(-1), documentName: kindOf(uuid) });
    this.#last = recordOf(uuid);
    for (const field of ["name", ...new.target.fields]) {
      Object.defineProperty(this, field, { get: () => frozen(this.toObject()[field]) });
    }
  }

  static async create(data, { keepId = false, parent = null, ...options } = {}) {
    if (Object.keys(options).length) throw new Error(`Unknown options: ${Object.keys(options)}`);
    const { _id, ...rest } = expandObject(data);
    const uuid = [parent?.uuid, this.kind, keepId ? _id : randomID()].filter(Boolean).join(".");
    await change("create", uuid, this.prepare(rest, true));
    return fromUuidSync(uuid);
  }

  static prepare = (data) => data;

  /** A deleted document can still be read by whoever holds it. */
  toObject() {
    return structuredClone((this.#last = recordOf(this.uuid) ?? this.#last));
  }

  get _source() { return frozen(this.toObject()); }
  get flags() { return frozen(this.toObject().flags ?? {}); }
  get parent() { return parentOf(this.uuid) ? fromUuidSync(parentOf(this.uuid)) : null; }
  get hasPlayerOwner() { return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER")); }
  get isOwner() { return this.testUserPermission(game.user, "OWNER"); }

  testUserPermission(user, level) {
    const { ownership, author } = this.toObject();
    if (user.isGM || user.id === author) return true;
    if (!ownership) return this.parent?.testUserPermission(user, level) ?? false;
    return (ownership[user.id] ?? ownership.default ?? 0) >= (LEVELS[level] ?? level);
  }

  getFlag(scope, key) { return utils.getProperty(this.flags[scope] ?? {}, key); }
  setFlag(scope, key, value) { return this.update({ flags: { [scope]: { [key]: value } } }); }

  async update(data, options = {}) {
    const changes = expandObject(data);
    if (!Hooks.call(`preUpdate${this.documentName}`, this, changes, options, userId)) return undefined;
    await change("update", this.uuid, this.constructor.prepare(changes, false));
    return this;
  }

  async delete() {
    await change("delete", this.uuid);
    return this;
  }

  createEmbeddedDocuments(kind, list, options = {}) {
    return Promise.all(list.map((data) => classes[kind].create(data, { ...options, parent: this })));
  }

  updateEmbeddedDocuments(kind, list) {
    return Promise.all(list.map(({ _id, ...changes }) => fromUuidSync(`${this.uuid}.${kind}.${_id}`).update(changes)));
  }

  deleteEmbeddedDocuments(kind, ids) {
    return Promise.all(ids.map((id) => fromUuidSync(`${this.uuid}.${kind}.${id}`).delete()));
  }
}

class User extends Document {
  static fields = ["role", "hotbar"];
  get isGM() { return this.role >= 3; }
  get active() { return world.active.includes(this.id); }
  get character() { return game.actors.get(this.toObject().character) ?? null; }
  targets = new Set();

  assignHotbarMacro(macro, slot) {
    if (!(slot >= 1 && slot <= 50)) throw new Error("Invalid hotbar slot requested");
    return this.update({ [`hotbar.${slot}`]: macro.id });
  }
}

/** Its `system` is what is stored, then its active effects' changes, then whatever a game system's `derive` makes of that. */
class SystemDocument extends Document {
  static fields = ["type", "img"];
  #preparing = null;

  get system() {
    if (this.#preparing) return this.#preparing;
    const data = this.toObject();
    this.#preparing = data.system;
    try {
      for (const effect of this.appliedEffects ?? []) effect.applyTo(data);
      this.derive(data.system);
    } finally {
      this.#preparing = null;
    }
    return frozen(data.system);
  }

  derive() {}
}

class Item extends SystemDocument {
  static kind = "Item";
  get actor() { return this.parent; }
  toDragData() { return { type: "Item", uuid: this.uuid }; }
}

/** By Foundry's modes: multiply, add and override. A change's value is text. */
const CHANGES = { 1: (was, by) => was * by, 2: (was, by) => was + by, 5: (_was, by) => by };

class ActiveEffect extends Document {
  static kind = "ActiveEffect";
  static fields = ["img", "disabled", "changes"];
  static prepare = (data, isNew) => (isNew ? { statuses: [], ...data } : data);
  get statuses() { return new Set(this.toObject().statuses); }

  /** One that is not yet stored. */
  static async fromStatusEffect(id) {
    const { name, img } = Object.values(CONFIG.statusEffects).find((status) => status.id === id);
    return { toObject: () => ({ _id: null, name: game.i18n.localize(name), img, statuses: [id] }) };
  }

  applyTo(data) {
    for (const { key, mode, value } of this.changes ?? []) {
      const was = utils.getProperty(data, key);
      utils.setProperty(data, key, CHANGES[mode](was, typeof was === "string" ? value : JSON.parse(value)));
    }
  }
}

class Actor extends SystemDocument {
  #sheet;
  get sheet() { return (this.#sheet ??= new (Object.values(CONFIG.Actor.sheetClasses[this.type])[0].cls)(this)); }
  get token() { return this.parent; }
  get isToken() { return Boolean(this.token); }
  get appliedEffects() { return this.effects.filter(({ disabled }) => !disabled); }
  get items() { return collection("Item", this.uuid); }
  get effects() { return collection("ActiveEffect", this.uuid); }
  get statuses() { return new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses])); }

  getActiveTokens() {
    return canvas.tokens.placeables.filter((token) => token.actor?.id === this.id);
  }

  async toggleStatusEffect(id, { active }) {
    const status = Object.values(CONFIG.statusEffects).find((effect) => effect.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.find((effect) => effect.statuses.has(id));
    if (existing && !active) await existing.delete();
    if (existing || !active) return;
    await ActiveEffect.create({ name: game.i18n.localize(status.name), img: status.img, statuses: [id], changes: status.changes ?? [] }, { parent: this });
  }
}

class Token extends Document {
  static fields = ["actorId", "actorLink", "x", "y", "rotation", "hidden"];
  get actor() { return fromUuidSync(`${this.actorLink ? "" : `${this.uuid}.`}Actor.${this.actorId}`); }
  get object() { return canvas.tokens.placeables.find(({ document }) => document === this) ?? null; }
  testUserPermission(user, level) { return this.actor?.testUserPermission(user, level) ?? user.isGM; }
  getCenterPoint({ x, y } = this) { return { x: x + this.parent.grid.size / 2, y: y + this.parent.grid.size / 2, elevation: 0 }; }
}

class Scene extends Document {
  get tokens() { return collection("Token", this.uuid); }
  view() { canvas.draw(this); }

  /** Straight-line distances, which on a hex grid agree with the count of hexes along a row or column. */
  get grid() {
    const { size, distance, units, type } = this.toObject().grid;
    const measurePath = ([from, to]) => {
      const spaces = Math.hypot(to.x - from.x, to.y - from.y) / size;
      return { distance: spaces * distance, spaces: type === 0 ? 0 : Math.round(spaces) };
    };
    return strict("grid", { size, distance, units, isGridless: type === 0, measurePath });
  }
}

class ChatMessage extends Document {
  static kind = "ChatMessage";
  static fields = ["content", "speaker", "whisper", "blind", "rolls"];
  get author() { return game.users.get(this.toObject().author) ?? null; }

  /** Others' whispered rolls show as "rolled privately", so a message with rolls is never out of sight. */
  get visible() {
    return !this.whisper.length || this.rolls.length > 0 || this.whisper.includes(userId) || this.author === game.user;
  }

  static prepare(data, isNew) {
    const prepared = { ...(isNew && { author: userId, whisper: [], blind: false, rolls: [] }), ...data };
    if (data.content) prepared.content = cleanHTML(data.content);
    if (data.rolls) prepared.rolls = data.rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    return prepared;
  }
}

class Macro extends Document {
  static kind = "Macro";
  static fields = ["command", "img", "type"];
  static prepare = (data, isNew) => (isNew ? { author: userId, ownership: {}, ...data } : data);

  execute() {
    if (this.type !== "script" || !this.testUserPermission(game.user, "LIMITED")) throw new Error("Cannot execute this macro");
    return new (async () => {}).constructor(this.command)();
  }
}

class Combat extends Document {
  static kind = "Combat";
  static fields = ["round", "turn"];
  get started() { return this.round > 0; }
  get combatant() { return this.combatants.contents[this.turn] ?? null; }

  get combatants() {
    const combatant = (uuid, place) => ({ id: `combatant${place}`, token: fromUuidSync(uuid) });
    return collectionOf(this.toObject().combatants.map(combatant).map((entry) => strict("Combatant", entry)));
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.token?.id ?? null };
  }

  nextTurn() {
    const wraps = this.turn + 1 >= this.combatants.size;
    return this.update(wraps ? { round: this.round + 1, turn: 0 } : { turn: this.turn + 1 });
  }
}

/** A game system puts its own subclasses here. */
export const classes = { User, Item, ActiveEffect, Actor, Token, Scene, ChatMessage, Macro, Combat, Setting: Document };

onFrame("changed", (frame) => {
  const { action, uuid, data, user } = frame;
  const before = fromUuidSync(uuid);
  const previous = kindOf(uuid) === "Combat" && before?.current;
  store(frame);
  const changed = fromUuidSync(uuid) ?? before;
  Hooks.callAll(`${action}${kindOf(uuid)}`, changed, ...(action === "update" ? [data] : []), {}, user);
  if (previous && action === "update" && changed.started) Hooks.callAll("combatTurnChange", changed, previous, changed.current);
});
