// The canvas, drawn as plain elements. Click a token to control it (with Shift, as well as others), Alt-click to
// target it, right-click for its HUD, and double-click for its sheet.

import { Hooks, element, strict } from "./utils.js";

export class PreciseText {
  element = element("span", { className: "text" });
  anchor = { set() {} };
  position = { set() {} };
  destroyed = false;

  constructor(text, style) {
    Object.assign(this, { text, style });
  }

  set text(text) { this.element.textContent = text; }
  set visible(visible) { this.element.hidden = !visible; }
}

class Token {
  controlled = false;
  w = 50;
  h = 50;

  constructor(document) {
    Object.assign(this, { document, id: document.id, element: element("div", { className: "token" }, document.name) });
    this.element.dataset.token = this.id;
    this.element.onclick = (event) => (event.altKey ? this.#target() : this.#control(event.shiftKey));
    this.element.ondblclick = () => this.document.isOwner && this.actor.sheet.render();
    this.element.oncontextmenu = (event) => {
      event.preventDefault();
      if (!this.document.isOwner) return;
      this.#control(this.controlled);
      this.#showHud();
    };
  }

  get actor() { return this.document.actor; }

  addChild(child) {
    this.element.append(child.element);
    return child;
  }

  refresh() {
    Object.assign(this.element.style, { left: `${this.document.x}px`, top: `${this.document.y}px` });
    Hooks.callAll("refreshToken", this, {});
  }

  #target() {
    const { targets } = game.user;
    if (this.element.classList.toggle("targeted")) targets.add(this);
    else targets.delete(this);
  }

  #control(keepOthers) {
    if (!this.document.isOwner) return;
    for (const token of placeables) {
      const controlled = token === this || (keepOthers && token.controlled);
      if (controlled === token.controlled) continue;
      token.controlled = token.element.classList.toggle("controlled", controlled);
      Hooks.callAll("controlToken", token, controlled);
    }
  }

  #showHud() {
    const html = element("form", { id: "token-hud" }, ...["left", "middle", "right"].map((side) => element("div", { className: `col ${side}` })));
    html.onsubmit = () => reportError(new Error("A button in the HUD submitted its form"));
    document.querySelector("#token-hud")?.remove();
    document.body.append(html);
    Hooks.callAll("renderTokenHUD", strict("TokenHUD", { object: this, document: this.document }), html, {}, {});
  }
}

let placeables = [];

export const board = strict("canvas", {
  scene: null,
  draw,
  tokens: strict("canvas.tokens", {
    get placeables() { return placeables; },
    get controlled() { return placeables.filter((token) => token.controlled); },
    get: (id) => placeables.find((token) => token.id === id),
  }),
});

function draw(scene) {
  board.scene = scene;
  game.user.targets.clear();
  document.querySelector("#board").replaceChildren();
  placeables = scene.tokens.map((token) => new Token(token));
  for (const token of placeables) {
    document.querySelector("#board").append(token.element);
    Hooks.callAll("drawToken", token);
    token.refresh();
  }
  Hooks.callAll("canvasReady", board);
}

export function drawCanvas(scene) {
  draw(scene);
  Hooks.on("updateToken", (token) => token.object?.refresh());
  Hooks.on("deleteToken", ({ object }) => {
    object?.element.remove();
    game.user.targets.delete(object);
    placeables = placeables.filter((token) => token !== object);
  });
}
