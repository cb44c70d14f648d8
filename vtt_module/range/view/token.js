// One token: its figure, bars, conditions and tools.

import { el, svg } from "../../ui/dom.js";
import { DAMAGE } from "../../ui/sheet-actions.js";
import { conditionsOf, figureFor, isDown } from "../tokens.js";
import { bars, hasRecord } from "./gauges.js";
import { drawing, icon, tool } from "./parts.js";

/** @import {View} from "../range.js" */
/** @import {Token} from "../tokens.js" */
/** @typedef {(view: View, token: Token) => Element} TokenView */

const MOST_HOLES = 14;
const GOLDEN_ANGLE = 2.39996;

/**
 * A click on one's own token of the shooter's side hands it the trigger, and on one of the other side targets it. Shooting at a
 * friend takes a tool, so that it is never done by a slip.
 * @type {TokenView}
 */
export function tokenView(view, token) {
  const { aim, user } = view;
  const own = { "data-token": token.id };
  const place = (aim?.targets.findIndex(({ id }) => id === token.id) ?? -1) + 1;
  const shooting = aim?.shooter.id === token.id;
  const ally = (aim?.shooter.side ?? "player") === token.side;
  const target = { ...own, "data-do": "toggleTarget", "aria-label": `Target ${token.name}`, "aria-pressed": place > 0 };
  const choose = { ...own, "data-do": "chooseShooter", "aria-label": `Fire as ${token.name}`, "aria-pressed": shooting };
  const paper = el("span", { class: "paper" }, figure(view, token), place > 0 && el("span", { class: "place" }, place));
  const pressed = ally ? token.yours && choose : target;

  // Where there is no room for the tools or no mouse to hover with, they are a menu.
  const id = `tools-${token.id}`;
  const tools = [
    ally && aim && !shooting && tool("toggleTarget", "target", target["aria-label"], target),
    !ally && token.yours && tool("chooseShooter", "shooter", choose["aria-label"], own),
    hasRecord(view, token) && tool("openRecord", "sheet", `Record sheet of ${token.name}`, own),
    view.offered[token.id]?.includes(DAMAGE) && tool("takeSheetAction", "heart", `Damage or heal ${token.name}`, { ...own, "data-action": DAMAGE }),
    user.gm && tool("editToken", "edit", `Edit ${token.name}`, own),
    user.gm && tool("duplicateToken", "copy", `Duplicate ${token.name}`, own),
    user.gm && tool("removeToken", "remove", `Remove ${token.name}`, own),
  ];

  const state = { "data-down": isDown(token), "data-targeted": place > 0, "data-shooting": shooting, "data-yours": !user.gm && token.yours };
  return el("li", { class: "token", "data-key": token.id, "aria-label": token.name, ...state },
    pressed ? el("button", { type: "button", class: "stand", title: token.name, ...pressed }, paper) : el("span", { class: "stand", ...own }, paper),
    el("div", { class: "plate" }, el("p", { class: "name" }, token.name), bars(view, token), marks(view, token)),
    tools.some(Boolean) && [
      el("button", { type: "button", class: "tool more", "aria-label": `More for ${token.name}`, popovertarget: id }, icon("more")),
      el("div", { id, class: "token-tools", popover: "auto" }, tools),
    ],
  );
}

/** @type {TokenView} */
function figure({ cards, ruleset }, token) {
  const name = token.figure ?? figureFor(token, ruleset);
  const hits = cards.filter(({ status }) => status === "resolved").reduce((sum, { tally }) => sum + (tally?.hits[token.id] ?? 0), 0);
  const turn = [...token.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const holes = Array.from({ length: Math.min(hits, MOST_HOLES) }, (_, hole) => {
    const [angle, spread] = [turn + hole * GOLDEN_ANGLE, 8 * Math.sqrt(hole + 0.7)];
    return svg("circle", { cx: (Math.cos(angle) * spread).toFixed(1), cy: (Math.sin(angle) * spread).toFixed(1), r: 2.8 });
  });
  return svg("svg", { class: "figure", viewBox: "0 0 100 124", "data-figure": name, "aria-hidden": true },
    drawing("figures", name),
    svg("g", { class: "group" },
      svg("g", { class: "rings" }, [5, 13, 21].map((r) => svg("circle", { r }))),
      svg("g", { class: "holes" }, holes),
    ),
  );
}

/** The parts that it plays for others, such as leader, and its conditions. @type {TokenView} */
function marks({ ruleset, tokens, user }, token) {
  const roles = ruleset.fields.scene.filter(({ name }) => tokens.some(({ links }) => links?.[name] === token.id));
  const conditions = conditionsOf(token).map((name) => ruleset.conditions.find((each) => each.name === name) ?? { name, label: name, meaning: "" });
  return el("p", { class: "marks" },
    roles.map(({ name, label }) => el("span", { class: "mark role", "data-key": name }, icon("star"), label)),
    conditions.map(({ name, label, meaning }) =>
      el("span", { class: "mark condition", "data-key": name, title: meaning },
        label,
        user.gm && tool("removeCondition", "close", `Remove ${label} from ${token.name}`, { "data-token": token.id, "data-condition": name }),
      )),
  );
}
