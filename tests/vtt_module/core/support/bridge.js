import { MUSKETS } from "./muskets.js";

/** The bridge's side of the protocol with no rules in it: every shot spends one round. Tests decide what goes wrong. */
export class ScriptedBridge {
  journal = "first";
  events = [];
  /** Every frame received, in order. */
  frames = [];
  /** Those that have been welcomed; the first that is not a watcher is the host. */
  sockets = [];
  dials = 0;
  up = true;
  /** Sees each frame first, and keeps it from the bridge by returning true. */
  intercept = () => false;
  /** Merged into each card. */
  card = {};
  /** Those of each shot. */
  effects = [{ token: "ned", weapon: "musket", path: ["loaded"], op: "add", value: -1 }];
  #relays = new Map();

  openSocket = () => {
    this.dials += 1;
    const socket = new Socket(this);
    queueMicrotask(() => (this.up ? socket.dispatchEvent(new Event("open")) : socket.drop()));
    return socket;
  };

  get host() {
    return this.sockets.find(({ watch }) => !watch);
  }

  received(type) {
    return this.frames.filter((frame) => frame.type === type);
  }

  stop() {
    this.up = false;
    for (const socket of this.sockets.toReversed()) socket.drop();
  }

  /** Stores an event and tells the table. */
  store(id, fields = {}) {
    const seq = this.events.length + 1;
    const event = { type: "event", seq, id, kind: "resolved", card: seq, effects: this.effects, ...fields };
    this.events.push(event);
    for (const socket of this.sockets) socket.deliver(this.#sentTo(socket, event));
  }

  #sentTo({ cards }, event) {
    return cards && event.card ? { ...event, view: this.#cardOf(event) } : event;
  }

  leave(socket) {
    const wasHost = socket === this.host;
    this.sockets = this.sockets.filter((other) => other !== socket);
    if (!wasHost) return;
    for (const [id, asker] of this.#relays) asker.refuse(id, "unavailable");
    this.#relays.clear();
    this.host?.deliver({ type: "role", role: "host" });
  }

  receive(frame, socket) {
    this.frames.push(frame);
    if (this.intercept(frame, socket)) return;
    const reply = (result) => socket.deliver({ type: "reply", id: frame.id, result });
    switch (frame.type) {
      case "hello":
        return this.#welcome(frame, socket);
      case "ping":
      case "odds":
      case "import":
        return reply({ modes: [] });
      case "describe":
        return reply({ rulesets: [MUSKETS], table: [], settings: { table: {}, rulesets: {} }, faults: ["/home/gm/x.py"] });
      case "events":
        return reply({ events: this.events.slice(frame.after, frame.after + 2).map((event) => this.#sentTo(socket, event)), seq: this.events.length });
      case "card": {
        const event = this.events.find(({ seq, id }) => (frame.command ? id === frame.command : seq === frame.event));
        return event ? reply(this.#cardOf(event)) : socket.refuse(frame.id, "conflict");
      }
      case "relay":
        if (!this.host) return socket.refuse(frame.id, "unavailable");
        this.#relays.set(frame.id, socket);
        return this.host.deliver({ ...frame, type: "intent" });
      case "relayed":
        this.#relays.get(frame.id)?.deliver({ type: "reply", id: frame.id, result: frame.answer });
        return this.#relays.delete(frame.id);
      default:
        return socket === this.host ? this.#command(frame, socket) : socket.refuse(frame.id, "not_host");
    }
  }

  #welcome({ journal, seen, watch, cards }, socket) {
    if (journal === this.journal && seen > this.events.length) this.journal += "-restored";
    this.sockets.push(Object.assign(socket, { watch, cards }));
    const role = watch ? "watcher" : socket === this.host ? "host" : "standby";
    socket.deliver({ type: "welcome", role, journal: this.journal, seq: this.events.length });
    if (journal === this.journal) for (const event of this.events.slice(seen)) socket.deliver(this.#sentTo(socket, event));
  }

  #command({ type, id, requests, settings }, socket) {
    for (const each of requests?.map((_, place) => `${id}#${place + 1}`) ?? [id]) {
      const first = this.events.find((event) => event.id === each);
      if (first) socket.deliver(this.#sentTo(socket, first));
      else if (type === "request" || type === "declare") this.store(each);
      else this.store(each, { kind: type, effects: [], card: undefined, settings });
    }
  }

  #cardOf({ seq, card }) {
    return {
      journal: this.journal,
      card,
      seq,
      status: "resolved",
      secret: false,
      ruleset: "muskets",
      action: "attack",
      shooter: { id: "ned", name: "NED" },
      weapon: { id: "musket", name: "Musket" },
      options: {},
      targets: [{ id: "foe", name: "FOE", harmed: true, applied: false }],
      players: { html: "Hit" },
      gm: { html: "Hit, 77 left" },
      ...this.card,
    };
  }
}

class Socket extends EventTarget {
  /** While true, nothing reaches the client, and nothing tells it so. */
  deaf = false;
  #open = true;

  constructor(bridge) {
    super();
    this.bridge = bridge;
  }

  send(text) {
    queueMicrotask(() => this.#open && this.bridge.receive(JSON.parse(text), this));
  }

  deliver(frame) {
    const data = JSON.stringify(frame);
    if (!this.deaf) setImmediate(() => this.dispatchEvent(new MessageEvent("message", { data })));
  }

  refuse(id, code, message = code) {
    this.deliver({ type: "error", id, error: { code, message } });
  }

  close() {
    this.drop();
  }

  drop(code = 1006) {
    if (!this.#open) return;
    this.#open = false;
    this.bridge.leave(this);
    setImmediate(() => this.dispatchEvent(Object.assign(new Event("close"), { code })));
  }
}
