// Windows, notifications, the chat log, the hotbar and the list of players.

import { cleanHTML } from "./html.js";
import { Hooks, element, merged, strict } from "./utils.js";

export class ApplicationV2 extends EventTarget {
  element = null;

  constructor(options = {}) {
    super();
    this.options = merged({ classes: [], window: {}, position: {} }, options);
  }

  async render() {
    throw new Error("An ApplicationV2 must implement _renderHTML and _replaceHTML");
  }

  get rendered() {
    return Boolean(this.element);
  }

  setPosition() {}

  async close() {
    this.element?.remove();
    this.element = null;
    this.dispatchEvent(new Event("close"));
    return this;
  }
}

export class DialogV2 extends ApplicationV2 {
  constructor(options) {
    if (!options.buttons?.length) throw new Error("You must define at least one entry in options.buttons");
    super(options);
  }

  async render({ force } = {}) {
    if (!force) return this;
    await new Promise(requestAnimationFrame);
    const { buttons, content, classes, window, position } = this.options;
    const button = ({ action, label }) => {
      const made = element("button", { type: "submit" }, element("span", {}, game.i18n.localize(label)));
      made.dataset.action = action;
      return made;
    };
    const form = element(
      "form",
      { className: "dialog-form standard-form", onsubmit: (event) => this._onSubmit(event.submitter, event) },
      element("div", { className: "dialog-content standard-form", innerHTML: cleanHTML(content) }),
      element("footer", { className: "form-footer" }, ...buttons.map(button)),
    );
    // A click on a button reaches _onSubmit before the browser has checked the form.
    form.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      if (buttons.some(({ action }) => action === target?.dataset.action)) this._onSubmit(target, event);
    });
    this.element = element(
      "dialog",
      { className: ["application", "dialog", ...classes].join(" "), open: true },
      element(
        "header",
        { className: "window-header" },
        element("h1", { className: "window-title" }, game.i18n.localize(window.title)),
        element("button", { type: "button", ariaLabel: "Close Window", onclick: () => this.close() }, "×"),
      ),
      element("section", { className: "window-content" }, form),
    );
    this.element.style.width = `${position.width}px`;
    document.body.append(this.element);
    return this;
  }

  async _onSubmit(_target, event) {
    event.preventDefault();
    return this.close();
  }
}

/** A notification is HTML. */
const notify = (level) => (message, { permanent } = {}) => {
  document.querySelector("#notifications").append(element("li", { className: permanent ? `${level} permanent` : level, innerHTML: cleanHTML(message) }));
};

/** Foundry turns these into a roll and a link wherever they appear in a message's text. */
function enrich(content) {
  const texts = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replace(/\[\[.*?]]|@\w+\[.*?]/g, "ENRICHED");
  return content;
}

async function drawMessage(message) {
  if (!message.visible) return;
  const html = element(
    "li",
    { className: `chat-message ${message.whisper.length ? "whisper" : ""}` },
    element("header", { className: "message-header" }, message.speaker?.alias ?? message.author.name),
    enrich(element("div", { className: "message-content", innerHTML: message.content })),
  );
  html.dataset.messageId = message.id;
  // The hook is called before the message is in the page.
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  await null;
  const drawn = document.querySelector(`[data-message-id="${message.id}"]`);
  if (drawn) drawn.replaceWith(html);
  else document.querySelector("#chat").append(html);
}

async function drawPlayers() {
  const html = document.querySelector("#players");
  const names = game.users.filter((user) => user.active).map((user) => element("div", {}, user.name));
  html.replaceChildren(element("div", { id: "players-active" }, ...names));
  Hooks.callAll("renderPlayers", ui.players, html, {}, {});
}

/** As in Foundry, the bar hears the clicks of its slots. Whatever is dropped on it is for the last. */
function drawHotbar() {
  const html = document.querySelector("#hotbar");
  const macroIn = (slot) => game.macros.get(game.user.hotbar[slot]);
  html.replaceChildren(...Object.keys(game.user.hotbar).filter(macroIn).map((slot) => {
    const made = element("li", { role: "button" }, element("img", { src: macroIn(slot).img, alt: "" }), macroIn(slot).name);
    Object.assign(made.dataset, { slot, action: "execute" });
    return made;
  }));
  html.onclick = ({ target }) => macroIn(target.closest("[data-slot]")?.dataset.slot)?.execute();
  html.ondragover = (event) => event.preventDefault();
  html.ondrop = ({ dataTransfer }) => Hooks.call("hotbarDrop", {}, JSON.parse(dataTransfer.getData("text/plain")), 50);
  Hooks.callAll("renderHotbar", {}, html, {}, {});
}

/** It is drawn afresh at every turn, so the second half of a double click lands on a new button. */
function drawTracker() {
  const [html, [combat]] = [document.querySelector("#combat"), game.combats];
  const next = element("button", { className: "combat-control" }, "Next Turn");
  next.dataset.action = "nextTurn";
  html.replaceChildren(...(combat ? [next] : []));
  html.onclick = ({ target }) => target === next && combat.nextTurn();
  Hooks.callAll("renderCombatTracker", { viewed: combat ?? null }, html, {}, {});
}

export const interfaces = strict("ui", {
  notifications: strict("ui.notifications", { info: notify("info"), warn: notify("warning"), error: notify("error") }),
  chat: strict("ui.chat", { isAtBottom: true, scrollBottom: () => document.querySelector("#chat").scrollTo(0, 1e9) }),
  players: strict("ui.players", {}),
});

export function drawInterface(menus) {
  for (const hook of ["createChatMessage", "updateChatMessage"]) Hooks.on(hook, drawMessage);
  Hooks.on("deleteChatMessage", (message) => document.querySelector(`[data-message-id="${message.id}"]`)?.remove());
  Hooks.on("userConnected", drawPlayers);
  Hooks.on("updateUser", drawHotbar);
  for (const hook of ["createCombat", "updateCombat"]) Hooks.on(hook, drawTracker);
  game.messages.forEach(drawMessage);
  drawPlayers();
  drawHotbar();
  for (const menu of menus.filter(({ restricted }) => !restricted || game.user.isGM)) {
    const open = () => new menu.type().render(true);
    document.querySelector("#settings").append(element("button", { onclick: open }, game.i18n.localize(menu.label)));
  }
}
