// 'Mechs that we made up, shaped as atow-battletech shapes them, at a table on a real bridge.

import assert from "node:assert/strict";
import { afterEach } from "node:test";
import { Connection } from "../../../../vtt_module/core/connection.js";
import { Host } from "../../../../vtt_module/core/host.js";
import { socketUrl } from "../../../../vtt_module/core/pairing.js";
import { resultOf } from "../../../../vtt_module/core/refused.js";
import { newId } from "../../../../vtt_module/core/values.js";
import { merged } from "../../../browser/foundry/fake/client/utils.js";
import { describeRulesets, startBridge } from "../../support/python.js";

// The stand-in puts a socket of its own in this one's place.
const { WebSocket } = globalThis;
const { openWorld, token } = await import("./foundry.js");
export const { classes } = await import("../../../browser/foundry/fake/client/documents.js");

const SECRET = "a token for these tests only";
const url = socketUrl(await startBridge({ ENFILADE_TOKEN: SECRET }));
export const { battletech } = describeRulesets();

const maxima = (points) => Object.fromEntries(Object.entries(points).map(([key, max]) => [key, { max }]));

/** From this index on, each part as a label or as `[label, span]`. Slots that nobody has touched are not stored. */
export function fitted(start, ...parts) {
  const slots = {};
  let index = start;
  for (const [label, span = 1] of parts.map((part) => [part].flat())) {
    for (const first = index; index < first + span; index += 1) {
      slots[index] = { label, uuid: "Item.elsewhere", span: index === first ? span : 1, partOf: index === first ? null : first, destroyed: false };
    }
  }
  return { slots };
}

/** 50 tons, with an AC/10 and two bins, a laser and a sink. Nothing has a `dmg` until it is first hit. */
export function mech(name, system = {}) {
  const usual = {
    mech: { tonnage: "50", engine: "250 Fusion", techBase: "Inner Sphere" },
    heat: { value: 0, engineSinks: null, engineSinksUsed: "auto", isDouble: false, dissipation: 0 },
    pilot: { gunnery: 5, piloting: 3 },
    armor: maxima({ head: 9, ct: 20, lt: 15, rt: 15, la: 10, ra: 10, ll: 14, rl: 14, back: 6, lback: 4, rback: 5 }),
    structure: maxima({ head: 3, ct: 16, lt: 12, rt: 12, la: 8, ra: 8, ll: 12, rl: 12 }),
    crit: { ra: fitted(4, ["AC/10", 7]), rt: fitted(0, "Ammo (AC/10) 10", "Ammo (AC/10) 10"), lt: fitted(0, "Medium Laser", "Heat Sink") },
  };
  return { name, type: "mech", system: merged(usual, system) };
}

let host;
afterEach(() => host?.stop());

/** All that the system has of an actor. Foundry cannot take a key away again, so one that holds nothing is left out. */
export function recordSheet(id) {
  const { system, statuses } = game.actors.get(id);
  const empty = (value) => !value || (typeof value === "object" && Object.values(value).every(empty));
  return JSON.parse(JSON.stringify({ system, statuses: [...statuses] }, (key, value) => (key && empty(value) ? undefined : value)));
}

export async function sitDown(actors) {
  host?.stop();
  const ask = (intent) => host.handle({ id: newId(), ...intent }, { id: "gm", name: "Morgan", gm: true });
  const world = openWorld("atow-battletech", "0.0.17", actors, { rulesets: [battletech], models: false, ask });
  const connection = new Connection({ url, token: SECRET, table: newId(), openSocket: (address) => new WebSocket(address) });
  host = new Host(connection, { ...world.tabletop, show: async () => {}, warn: assert.fail });
  connection.start();
  const send = async (intent) => resultOf(await ask(intent));
  return {
    ...world,
    send,
    fields: async (name) => (await world.target(name)).fields,
    fire: (name, weapon, target, options, dice) => send({ do: "act", action: "attack", shooter: token(name), weapon, targets: [token(target)], options, dice }),
    review: (verb, { card }) => send({ do: verb, journal: connection.journal, card }),
  };
}
