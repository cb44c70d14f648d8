// Actors' sheets. A game system's subclass says what is on one.

import { ApplicationV2 } from "./applications.js";
import { Hooks, element } from "./utils.js";

export class ActorSheet extends ApplicationV2 {
  constructor(actor) {
    super();
    this.actor = this.document = actor;
  }

  /** Null for a linked actor. */
  get token() { return this.actor.token; }

  /** A line that can be clicked, and dragged as its item. `data` goes in its dataset, beside `itemId`. */
  row(item, onclick, data = {}) {
    const ondragstart = (event) => event.dataTransfer.setData("text/plain", JSON.stringify(item.toDragData()));
    const row = element("li", { className: "item", draggable: true, ondragstart }, element("a", { role: "button", onclick }, item.name));
    Object.assign(row.dataset, { itemId: item.id, ...data });
    return row;
  }

  async render() {
    await this.close();
    const close = element("button", { type: "button", ariaLabel: "Close Sheet", onclick: () => this.close() }, "×");
    this.element = element("div", { className: "sheet" }, element("header", {}, this.actor.name, close), element("ol", {}, ...this.draw()));
    document.body.append(this.element);
    Hooks.callAll("renderActorSheetV2", this, this.element, {}, {});
    return this;
  }
}

export function registerSheet(scope, types, cls) {
  for (const type of types) (CONFIG.Actor.sheetClasses[type] ??= {})[`${scope}.${cls.name}`] = { cls };
}
