// The project's Python, for tests that want the real rulesets or a real bridge.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const PYTHON = fileURLToPath(new URL(`../../../.venv/${process.platform === "win32" ? "Scripts/python.exe" : "bin/python"}`, import.meta.url));
const DESCRIBE = "import json; from enfilade_rules import coc, d6, battletech; print(json.dumps([game.RULESET.description for game in (coc, d6, battletech)]))";

export function describeRulesets() {
  const [coc, d6, battletech] = JSON.parse(execFileSync(PYTHON, ["-c", DESCRIBE]));
  return { coc, d6, battletech };
}

/** A bridge that lasts until the file's tests are over. Gives its address. */
export async function startBridge(env = {}) {
  const data = mkdtempSync(join(tmpdir(), "enfilade-"));
  const flags = ["--no-browser", "--port", "0", "--rate-limit", "0", "--data", data];
  const bridge = spawn(PYTHON, ["-m", "enfilade_bridge", "serve", ...flags], { env: { ...process.env, ...env } });
  const exited = once(bridge, "exit");
  after(async () => {
    bridge.kill();
    await exited;
    rmSync(data, { recursive: true, force: true });
  });
  let printed = "";
  return new Promise((resolve, reject) => {
    exited.then(() => reject(new Error(printed)));
    for (const stream of [bridge.stdout, bridge.stderr]) {
      stream.on("data", (more) => {
        printed += more;
        if (printed.includes("Data folder")) resolve(`http://127.0.0.1:${/:(\d+)\//.exec(printed)[1]}`);
      });
    }
  });
}
