// Saving the journal as a file, and going back to one.
import { Refused } from "../../core/refused.js";
import { pause } from "../../core/timing.js";
import { reporting } from "../../ui/asking.js";
import { alertLine, button, el, fill, note, panel } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { download, fetchWithToken } from "../../ui/files.js";
import { areYouSure } from "../../ui/modal.js";
import { counted } from "../parts.js";

/** @import {Owner, Section} from "./owner.js" */

const LOOK_AGAIN_MS = 250;
const GIVE_UP_MS = 120_000;
const COST = "Every table goes back to how it was in that file, and the bridge restarts. Sheets in Foundry and Roll20, pairings and players stay as they are. " +
  "Today’s journal is kept in the data folder.";

/** @type {(owner: Owner) => Section} */
export function backupsSection(owner) {
  const [alert, status] = [alertLine(), el("p", { role: "status" })];
  const picker = el("input", { type: "file", hidden: true, onchange: picked });
  const save = button("Download a backup", async () => {
    save.disabled = true;
    fill(status);
    await reporting(alert, backUp);
    save.disabled = false;
  }, { look: "primary" });

  async function backUp() {
    // Swedish writes a date as ISO does, and this is in local time.
    const name = `enfilade-${new Date().toLocaleDateString("sv")}.sqlite`;
    download(name, await fetchWithToken("/connect/backup", owner.token));
    fill(status, `The browser is saving ${name}. Keep a copy away from this computer.`);
  }

  function picked() {
    const [file] = picker.files ?? [];
    picker.value = "";
    fill(status);
    if (file) areYouSure(`Restore ${file.name}?`, COST, "Restore", () => restore(file));
  }

  /** @param {File} file */
  async function restore(file) {
    const { events, after } = await owner.ask("restore", file);
    for (const deadline = Date.now() + GIVE_UP_MS; Date.now() < deadline; await pause(LOOK_AGAIN_MS)) {
      const restored = (await owner.look().catch(() => null))?.restored;
      if (!restored || restored.id === after) continue;
      if (restored.fault) throw new Refused("unavailable", `Nothing was restored. ${restored.fault}`);
      return fill(status, `Restored ${counted(events, "event")}.`, restored.replaced && ` To go back, restore ${restored.replaced}.`);
    }
    throw new Refused("unavailable", "The bridge has not come back. Its window says why.");
  }

  const about = note("A backup is one file with every table’s journal and the range’s sheets. You can make one in mid-game.");
  return { element: panel("Backups", about, el("div", { class: "toolbar" }, guardPresses(save), button("Restore a backup…", () => picker.click()), picker), status, alert) };
}
