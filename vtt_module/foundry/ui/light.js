// The GM's status light, under the list of players.

import { el } from "../../ui/dom.js";
import { session } from "../session.js";
import { reporting, text } from "../text.js";
import { openConnection } from "./connection.js";

export function showLight() {
  const light = el("button", { type: "button", class: "enfilade-light", onclick: () => reporting(openConnection) });

  function draw() {
    const state = session.status?.state ?? "unpaired";
    light.dataset.state = state;
    light.textContent = text(`Light.${state}`);
    light.title = session.status?.error?.message ?? text("Connection.Title");
  }

  session.on("status", draw);
  Hooks.on("renderPlayers", (_players, html) => {
    if (!game.user.isGM) return;
    draw();
    (html.querySelector("#players-active") ?? html).append(light);
  });
}
