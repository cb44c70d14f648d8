import { pause } from "../../core/timing.js";
import { loadWords } from "../../core/words.js";
import { explain } from "../../ui/asking.js";
import { fill } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { bridgeAddress, tableOf } from "../settings.js";
import { findGameTab, request } from "./game-tab.js";
import { macroSection } from "./macro.js";
import { barsSection, pairingSection } from "./settings.js";
import { tokenSection } from "./tokens.js";

/** @import { TabStatus } from "../tab.js" */

const REFRESH_MS = 400;

/** @type {Partial<Record<TabStatus["state"]|"closed", string>>} */
const STATES = {
  closed: "Open your Roll20 game as its GM. If it is open already, reload it.",
  loading: "Waiting for the game to load…",
  player: "You have joined this game as a player. Only the GM needs Enfilade.",
  unpaired: "This game is not paired yet.",
  connecting: "Connecting…",
  host: "Connected. This game's macro is live.",
  standby: "Connected. Another tab is running the table, and this one takes over if it closes.",
  watcher: "Connected.",
  down: "The bridge is not answering.",
  refused: "The bridge turned this game away.",
  paused: "Paused.",
};

const [line, main, desk] = ["#status", "main", "#desk"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);

/** @type {number|undefined} */
let tab;
/** Which sections are up, so that a form is not redrawn under the GM's hands. */
let showing = "";
/** @type {Awaited<ReturnType<typeof tokenSection>>|null} */
let tokens = null;

async function refresh() {
  tab ??= await findGameTab();
  const status = tab ? await request(tab, "status").catch(() => null) : null;
  const state = status?.state ?? "closed";
  line.dataset.state = state;
  const words = status?.message ?? STATES[state];
  if (line.textContent !== words) fill(line, words);
  if (!status || state === "player") tab = undefined;
  if (!tab || !status?.game) return;

  const { game } = status;
  desk.hidden = false;
  desk.setAttribute("href", `${bridgeAddress()}/desk#table=${encodeURIComponent(tableOf(game))}`);
  const wanted = ["unpaired", "refused"].includes(state) ? "pairing" : ["host", "standby"].includes(state) ? "tokens" : null;
  const view = `${wanted} ${game} ${tab}`;
  if (!wanted) return;
  if (view !== showing) {
    tokens = wanted === "tokens" ? await tokenSection(tab, game) : null;
    fill(main, tokens ? [tokens.element, macroSection(), await barsSection(game)] : pairingSection(game));
    showing = view;
  }
  await tokens?.follow(status.selected);
}

await loadWords();
guardPresses(main, "[data-look=primary]");
for (;;) {
  await refresh().catch((error) => fill(line, explain(error)));
  await pause(REFRESH_MS);
}
