// A tabletop's steps, with a code that is always fresh and a light that follows it.
import { reporting } from "../../ui/asking.js";
import { copyBox } from "../../ui/copy.js";
import { alertLine, button, el, fill, note, panel } from "../../ui/dom.js";
import { outcomeLight } from "./steps.js";

/** @import {Owner, Section, State} from "./owner.js" */
/** @import {Tabletop} from "./steps.js" */

/** A code is replaced while it has this share of its life left, so that one which was just copied still works. */
const LIFE_LEFT = 0.3;

/** @type {(tabletop: Tabletop, code: HTMLElement, ...more: HTMLElement[]) => HTMLElement} */
export const stepsPanel = ({ label, detail, steps }, code, ...more) =>
  panel(`${label} ${detail}`, note("Only the GM does this, once. Players set up nothing. Keep the bridge running while you play."), steps(code), ...more);

/** @type {(owner: Owner, tabletop: Tabletop) => Section} */
export function tabletopSection(owner, tabletop) {
  const [code, alert, light] = [el("div", { class: "code" }), alertLine(), outcomeLight()];
  const another = button("Pair another", () => {
    shown = [];
    staleAt = 0;
    return reporting(alert, () => owner.look());
  });
  /** The ids of the codes that have been shown, any of which may be the one that is typed. @type {string[]} */
  let shown = [];
  let staleAt = 0;

  async function renew() {
    staleAt = Infinity;
    const made = await owner.ask("code", {}).finally(() => (staleAt = 0));
    staleAt = Date.now() + made.minutes * 60_000 * (1 - LIFE_LEFT);
    shown.push(made.code_id);
    fill(code, copyBox("Pairing code", made.code), note("It works once. This page keeps it fresh, so take your time."));
  }

  /** @param {State} state */
  function draw({ pairings }) {
    const paired = pairings.find(({ code_id: id }) => id && shown.includes(id));
    if (!paired) {
      light.set(false, `Waiting for ${tabletop.label}…`);
      if (Date.now() >= staleAt) reporting(alert, renew);
      return;
    }
    // If the pairing is revoked, its code is no use.
    staleAt = 0;
    if (!code.contains(another)) fill(code, el("div", { class: "toolbar" }, note("The code has been used."), another));
    const name = paired.name ?? paired.table;
    light.set(paired.online, paired.online ? `Connected: ${name}. You can play.` : `Paired, but not connected now: ${name}. Open the game as its GM.`);
  }

  return { element: stepsPanel(tabletop, code, alert, light.element), draw };
}
