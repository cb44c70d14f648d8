// The top of the page: the table and the ready scenes, the bridge's light, the side, and the GM's menu.

import { el } from "../../ui/dom.js";
import { isSignedIn } from "../../ui/sign-in.js";
import { button, icon, tool } from "./parts.js";

/** @import {Status} from "../../core/types.js" */
/** @import {View} from "../range.js" */

/** @type {Partial<Record<Status["state"], string>>} */
const LIGHTS = { connecting: "Connecting", down: "Bridge down", refused: "Turned away" };

/**
 * @param {View | null} view
 * @param {Status | null} status
 */
export function masthead(view, status) {
  return [
    el("h1", null, el("img", { src: "/vtt/range/art/mark.svg", alt: "" }), el("span", null, "Enfilade"), el("small", null, "the range")),
    view && (view.user.gm ? scenes(view) : el("p", { class: "seat" }, el("strong", null, view.title), el("span", null, view.user.name))),
    el("div", { class: "masthead-tools" },
      status && el("span", { class: "enfilade-light light", "data-state": status.state }, LIGHTS[status.state] ?? "Live"),
      view && [tool("toggleTheme", "light", "Switch between day and night"), ...(view.user.gm ? menu(view) : []), !view.seat.invite && sides(view)],
    ),
  ];
}

/** A ready scene bears its ruleset's name. Any other table gets a tab while it is open. @param {View} view */
function scenes({ description, ruleset, title }) {
  const ready = title === ruleset.label;
  const tab = (/** @type {View["ruleset"]} */ { name, label }) =>
    el("button", { type: "button", "data-key": name, "data-do": "switchScene", "data-ruleset": name, "aria-current": ready && name === ruleset.name }, label);
  return el("nav", { class: "scenes", "aria-label": "Scenes" },
    !ready && el("button", { type: "button", class: "own", "data-do": "openTables", "aria-current": true }, el("span", null, title)),
    description.rulesets.map(tab),
  );
}

/** @param {View} view */
function sides({ user }) {
  const side = (/** @type {string} */ label, /** @type {boolean} */ gm) =>
    el("button", { type: "button", "data-do": "switchSide", "data-side": gm ? "gm" : "player", "aria-pressed": gm === user.gm }, label);
  return el("div", { class: "sides", "data-key": "sides", role: "group", "aria-label": "See the table as" }, side("GM", true), side("Player", false));
}

/** @param {View} view */
function menu({ table }) {
  return [
    button("openTables", "tables", "Tables"),
    button("openPlayers", "players", "Players"),
    el("button", { type: "button", class: "button", "data-key": "menu", popovertarget: "menu" }, icon("menu"), el("span", null, "Table")),
    el("div", { id: "menu", class: "menu", "data-key": "menu", popover: "auto" },
      button("openSettings", "settings", "Table settings"),
      el("a", { class: "button", href: `/desk#${new URLSearchParams({ table })}`, target: "_blank" }, icon("desk"), el("span", null, "Open the desk")),
      el("a", { class: "button", href: "/connect", target: "_blank" }, icon("connect"), el("span", null, "Connect, and back up")),
      button("openLibrary", "library", "Library"),
      el("hr"),
      button("exportTable", "export", "Export this table"),
      button("pickFile", "import", "Import a table", { "data-accept": ".json" }),
      el("hr"),
      button("resetScene", "reload", "Reset this scene"),
      isSignedIn() && button("signOut", "close", "Sign out"),
    ),
  ];
}
