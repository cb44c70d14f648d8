// Pairing with the bridge, and finding out why it cannot be reached.

import { diagnose, socketUrl } from "../../core/pairing.js";
import { reporting } from "../../ui/asking.js";
import { button, el } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { savedPairing, session } from "../session.js";
import { notify, text, warnOnFailure } from "../text.js";
import { prompt } from "./prompt.js";

const USUAL_ADDRESS = "http://localhost:7620";

/** @param {string} url A socket's. */
const addressOf = (url) => url.replace(/^ws/, "http").replace(/\/ws$/, "");

export function openConnection() {
  const saved = savedPairing();
  const form = fieldsForm(
    [
      { name: "address", label: text("Connection.Address"), help: text("Connection.AddressHelp"), kind: "text", required: true },
      { name: "code", label: text("Connection.Code"), help: text("Connection.CodeHelp"), kind: "text", required: !saved, default: null },
    ],
    { address: saved ? addressOf(saved.url) : USUAL_ADDRESS },
  );
  const verdict = el("p", { class: "enfilade-verdict", role: "status" });

  const test = () => reporting(verdict, async () => {
    verdict.textContent = text("Connection.Testing");
    delete verdict.dataset.state;
    const url = socketUrl(form.draft().address ?? "");
    const { state, message } = await diagnose({ token: "unpaired", table: "unpaired", ...saved, url });
    verdict.dataset.state = state;
    verdict.textContent = state === "token" && !saved ? text("Connection.FoundUnpaired") : message;
    if (state === "ok") session.connection?.start();
  });

  const help = el("p", null, saved ? text("Connection.Paired", { table: saved.table }) : text("Connection.Help"));
  return prompt({
    title: text("Connection.Title"),
    form: { element: el("div", { class: "enfilade-stack" }, help, form.element, button(text("Connection.Test"), test), verdict), read: form.read },
    confirm: text(saved ? "Save" : "Connection.Pair"),
    async submit({ address, code }) {
      await session.pair(socketUrl(address), code ?? "");
      if (code) notify("info", text("Connection.Done"));
    },
  });
}

/** The GM's status light, under the list of players. */
export function showLight() {
  const light = el("button", { type: "button", class: "enfilade-light", onclick: () => warnOnFailure(openConnection) });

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
