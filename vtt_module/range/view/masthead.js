// The top of the page: scenes, the bridge's light, the side, and the table's menu.

import { el } from "../../ui/dom.js";
import { button, icon, tool } from "./parts.js";

/** @import {Status} from "../../core/types.js" */
/** @import {View} from "../range.js" */

/** @type {Record<Status["state"], string>} */
const LIGHTS = {
  connecting: "Connecting",
  host: "Live",
  standby: "Live · second tab",
  watcher: "Watching",
  down: "Bridge down",
  refused: "Turned away",
};

/**
 * @param {View | null} view
 * @param {Status} status
 */
export function masthead(view, { state }) {
  return [
    el("h1", null, el("img", { src: "/vtt/range/art/mark.svg", alt: "" }), "Enfilade", el("small", null, "the range")),
    view && scenes(view),
    el("div", { class: "masthead-tools" },
      el("span", { class: "enfilade-light light", "data-state": state }, LIGHTS[state]),
      view && [tool("toggleTheme", "light", "Switch between day and night"), ...(view.user.gm ? menu(view) : []), sides(view)],
    ),
  ];
}

/** @param {View} view */
function scenes({ description, ruleset }) {
  const tab = (/** @type {View["ruleset"]} */ { name, label }) =>
    el("button", { type: "button", "data-do": "switchScene", "data-ruleset": name, "aria-current": name === ruleset.name }, label);
  return el("nav", { class: "scenes", "aria-label": "Scenes" }, description.rulesets.map(tab));
}

/** @param {View} view */
function sides({ user }) {
  const side = (/** @type {string} */ label, /** @type {boolean} */ gm) =>
    el("button", { type: "button", "data-do": "switchSide", "data-side": gm ? "gm" : "player", "aria-pressed": gm === user.gm }, label);
  return el("div", { class: "sides", "data-key": "sides", role: "group", "aria-label": "See the table as" }, side("GM", true), side("Player", false));
}

/** @param {View} view */
function menu({ scene }) {
  const closing = { popovertarget: "menu", popovertargetaction: "hide" };
  return [
    el("button", { type: "button", class: "button", "data-key": "menu", popovertarget: "menu" }, icon("menu"), el("span", null, "Table")),
    el("div", { id: "menu", class: "menu", "data-key": "menu", popover: "auto" },
      button("openSettings", "settings", "Table settings", closing),
      el("a", { class: "button", href: `/desk#table=${scene.table}`, target: "_blank" }, icon("desk"), el("span", null, "Open the desk")),
      el("hr"),
      button("exportTable", "export", "Export this table", closing),
      button("pickFile", "import", "Import a table", { ...closing, "data-accept": ".json" }),
      el("hr"),
      button("resetScene", "reload", "Reset this scene", closing),
    ),
  ];
}
