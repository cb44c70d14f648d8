// The Connect page. The address names the way in, as `/connect#to=roll20`; a link that was passed on has a `code` too.
import { refusedAs } from "../../core/refused.js";
import { loadWords } from "../../core/words.js";
import { explain } from "../../ui/asking.js";
import { el, fill, note, panel, patch } from "../../ui/dom.js";
import { bridgeToken, followSignOut, keepBridgeToken } from "../../ui/sign-in.js";
import { signOutButton } from "../parts.js";
import { addressOf, fromAddress, question } from "../tables.js";
import { backupsSection } from "./backups.js";
import { FRIENDS, friendsSection } from "./friends.js";
import { BROWSER, browserSection, guestSteps } from "./guest.js";
import { Owner } from "./owner.js";
import { pairingsSection } from "./pairings.js";
import { TABLETOPS } from "./steps.js";
import { tabletopSection } from "./tabletop.js";

/** @import {Section, State} from "./owner.js" */
/** @import {Tabletop} from "./steps.js" */
/** @typedef {{to: string, label: string, detail: string, open: () => Section}} Way */

/** No event tells of a pairing, or of a tabletop coming and going. */
const LOOK_AGAIN_MS = 1_000;

const [page, fault, account] = ["page", "fault", "account"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const linkCode = fromAddress("code");

/** @type {(open: (tabletop: Tabletop) => Section) => Way[]} */
const tabletopWays = (open) => Object.entries(TABLETOPS).map(([to, tabletop]) => ({ to, ...tabletop, open: () => open(tabletop) }));

/**
 * Fills the page with the choice of ways, the chosen one's steps, and whatever else. Gives a way to draw the bridge's state on it.
 * @param {Way[]} ways
 * @param {...Section} others
 */
function layOut(ways, ...others) {
  const [choices, holder] = [el("nav", { class: "ways", "aria-label": "Ways to play" }), el("div")];
  /** @type {Section|undefined} */
  let chosen;
  /** @type {State|undefined} */
  let state;

  function choose() {
    const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    patch(choices, ways.map(({ to, label, detail }) =>
      el("a", { class: "way", href: addressOf({ ...place, to }), "aria-current": to === place.to || null }, el("strong", null, label), " ", el("small", null, detail))));
    chosen = ways.find(({ to }) => to === place.to)?.open();
    fill(holder, chosen?.element);
    holder.hidden = !chosen;
    if (state) chosen?.draw?.(state);
  }

  addEventListener("hashchange", choose);
  choose();
  fill(page, panel("Where do you play?", choices), holder, others.map(({ element }) => element));
  return (/** @type {State} */ latest) => {
    state = latest;
    for (const section of [chosen, ...others]) section?.draw?.(latest);
  };
}

/** @returns {Promise<Owner>} Asks for the bridge's token, unless this browser has it. */
async function signedIn() {
  const token = await bridgeToken();
  try {
    if (token) return await checked(token);
  } catch (error) {
    if (!refusedAs(error, "unauthorised", "forbidden")) throw error;
  }
  return new Promise((resolve) => fill(page, el("div", null, panel("For whoever runs the bridge",
    note("Codes, backups and the network take the bridge’s own token. It is ENFILADE_TOKEN if that is set, and otherwise in the file “token” in the bridge’s " +
      "data folder. If somebody else runs the bridge, ask them for a link."),
    question("The bridge’s token", "Sign in", async (typed) => {
      const owner = await checked(typed);
      keepBridgeToken(typed);
      fill(account, signOutButton());
      resolve(owner);
    })))));
}

/** @param {string} token */
async function checked(token) {
  const owner = new Owner(token);
  await owner.look();
  return owner;
}

async function start() {
  await loadWords();
  followSignOut();
  fill(account, signOutButton());
  addEventListener("hashchange", () => fromAddress("code") !== linkCode && location.reload());
  if (linkCode) return layOut([{ to: "browser", ...BROWSER, open: () => browserSection(linkCode) }, ...tabletopWays((tabletop) => guestSteps(linkCode, tabletop))]);

  const owner = await signedIn();
  const ways = [...tabletopWays((tabletop) => tabletopSection(owner, tabletop)), { to: "friends", ...FRIENDS, open: () => friendsSection(owner) }];
  owner.on("state", layOut(ways, pairingsSection(owner), backupsSection(owner)));
  (async function look() {
    // A hidden tab looks too, so that its light is green when the GM comes back to it.
    await owner.look().then(() => patch(fault), (error) => (refusedAs(error, "unauthorised") ? location.reload() : patch(fault, explain(error))));
    setTimeout(look, LOOK_AGAIN_MS);
  })();
}

start().catch((error) => fill(fault, explain(error)));
