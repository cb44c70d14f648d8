// What goes wrong in a storm, short of killing the bridge.

const COMMANDS = ["request", "undo", "apply", "restore", "amend"];

/** The chance of each fault, for each frame sent or each step of writing an event. */
const CHANCE = { drop: 0.004, repeat: 0.05, death: 0.005, failure: 0.005 };

/** A seeded source of chance, which counts the faults that it has dealt. */
export class FaultSource {
  dealt = { drop: 0, repeat: 0, death: 0, failure: 0 };
  calm = false;

  constructor(seed) {
    this.state = seed;
  }

  /** From 0 up to 1, by a linear congruential generator. */
  next() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  pick(items) {
    return items[Math.floor(this.next() * items.length)];
  }

  strikes(fault) {
    if (this.calm || this.next() >= CHANCE[fault]) return false;
    this.dealt[fault] += 1;
    return true;
  }
}

/** A real socket that repeats frames in both directions, and drops just before or just after it sends one. */
export class FlakySocket extends EventTarget {
  #dropped = false;
  /** Commands by id, and then those of them that are known to be stored. */
  #sent = new Map();
  #stored = [];

  constructor(url, faults) {
    super();
    this.faults = faults;
    this.real = new WebSocket(url);
    this.real.onopen = () => this.dispatchEvent(new Event("open"));
    this.real.onclose = this.real.onerror = () => this.close();
    this.real.onmessage = ({ data }) => this.#receive(data);
  }

  send(text) {
    if (this.#dropped) return;
    if (this.faults.strikes("drop")) {
      if (this.faults.next() < 0.5) this.real.send(text);
      this.close();
      return;
    }
    this.real.send(text);
    const { type, id } = JSON.parse(text);
    if (!COMMANDS.includes(type)) return;
    this.#sent.set(id, text);
    if (this.faults.strikes("repeat")) this.real.send(this.faults.pick([text, this.faults.pick(this.#stored) ?? text]));
  }

  close() {
    if (this.#dropped) return;
    this.#dropped = true;
    this.real.close();
    setImmediate(() => this.dispatchEvent(new Event("close")));
  }

  #receive(data) {
    if (this.#dropped) return;
    const { type, id } = JSON.parse(data);
    if (type === "event" && this.#sent.has(id)) this.#stored.push(this.#sent.get(id));
    this.dispatchEvent(new MessageEvent("message", { data }));
    if (type === "event" && this.faults.strikes("repeat")) this.dispatchEvent(new MessageEvent("message", { data }));
  }
}

/**
 * One tab's view of the shared tabletop. Each call takes a moment; a change may fail, before or after it is made; and the
 * tab may die after one, which leaves an event part of the way from the sheet to the cursor.
 */
export function flakyTabletop(tabletop, faults, die) {
  let dead = false;
  const moment = () => new Promise((resolve) => setImmediate(() => dead || resolve()));
  const view = { warn: (message) => tabletop.warn(message), formats: ["text"] };

  for (const name of ["loadCursor", "controls", "read", "round"]) {
    view[name] = (...args) => moment().then(() => tabletop[name](...args));
  }
  for (const name of ["write", "show", "saveCursor"]) {
    view[name] = async (...args) => {
      await moment();
      const fails = faults.strikes("failure");
      const result = (!fails || faults.next() < 0.5) && (await tabletop[name](...args));
      if (fails) throw new Error("The tabletop timed out.");
      if (faults.strikes("death")) {
        dead = true;
        die();
      }
      await moment();
      return result;
    };
  }
  return view;
}
