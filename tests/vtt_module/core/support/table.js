import "./words.js";
import { Connection } from "../../../../vtt_module/core/connection.js";
import { Host } from "../../../../vtt_module/core/host.js";
import { ScriptedBridge } from "./bridge.js";
import { soldier } from "./muskets.js";
import { MemoryTabletop } from "./tabletop.js";

/** Lets every frame that is on its way arrive and be answered. The clock does not move. */
export async function settle() {
  for (let turn = 0; turn < 40; turn += 1) await new Promise(setImmediate);
}

/** A scripted bridge, a tabletop and a clock that only `pass` moves. */
export function setTable(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  const bridge = new ScriptedBridge();
  const tabletop = new MemoryTabletop([soldier("ned"), soldier("foe", { hp: 77 })], { ned: "p1" });

  const unstarted = (options) => {
    const connection = new Connection({ url: "ws://bridge/ws", token: "t", table: "a", openSocket: bridge.openSocket, ...options });
    t.after(() => connection.stop());
    return connection;
  };

  const connect = (options) => {
    const connection = unstarted(options);
    connection.start();
    return connection;
  };

  const openTab = async () => {
    const connection = unstarted();
    const host = new Host(connection, tabletop);
    t.after(() => host.stop());
    connection.start();
    await settle();
    return { connection, host };
  };

  const pass = async (ms) => {
    await settle();
    for (let passed = 0; passed < ms; passed += 250) {
      t.mock.timers.tick(250);
      await settle();
    }
  };

  /** Loses the next frame of this type with its socket, before or after the bridge has acted on it. */
  const loseNext = (type, { stored }) => {
    bridge.intercept = (frame, socket) => {
      if (frame.type !== type) return false;
      bridge.intercept = () => false;
      socket.deaf = true;
      queueMicrotask(() => socket.drop());
      return !stored;
    };
  };

  return { bridge, tabletop, connect, openTab, pass, loseNext };
}

/** What a promise has come to so far, in `.value` or `.error`. */
export function watch(promise) {
  const outcome = {};
  promise.then(
    (value) => (outcome.value = value),
    (error) => (outcome.error = error),
  );
  return outcome;
}
