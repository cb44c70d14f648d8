// Each event is given its time, so nothing here waits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, el, patch } from "../../../vtt_module/ui/dom.js";
import { guardPresses } from "../../../vtt_module/ui/double-press.js";
import { all, one } from "../support/page.js";
import { mount } from "./support.js";

/** A guarded button and an unguarded one, which stands for whatever a redraw or a closing dialog puts in its place. */
function twoButtons() {
  const heard = [];
  const [guarded, beneath] = ["guarded", "beneath"].map((name) => button(name, () => heard.push(name)));
  beneath.addEventListener("pointerdown", () => heard.push("pointerdown"));
  mount(el("div", null, guardPresses(el("div", null, guarded)), beneath));
  key(document.body, "Shift", 0);
  return { heard, guarded, beneath };
}

const send = (target, event, timeStamp) => target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }));

function point(target, at, clientX = 100, pointerType = "mouse") {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    const event = new window.MouseEvent(type, { bubbles: true, cancelable: true, detail: 1, clientX, clientY: 100 });
    send(target, Object.assign(event, { pointerType }), at);
  }
}

function key(target, key, at, repeat = false) {
  const heeded = send(target, new window.KeyboardEvent("keydown", { bubbles: true, cancelable: true, key, repeat }), at);
  if (heeded && key === "Enter") send(target, new window.MouseEvent("click", { bubbles: true, cancelable: true }), at);
}

for (const gap of [120, 250, 350, 480]) {
  test(`a second click ${gap} ms later is ignored and said to be, whatever is now under it`, () => {
    const { heard, guarded, beneath } = twoButtons();
    point(guarded, 1000);
    assert.deepEqual(all("[role=status]"), []);
    point(beneath, 1000 + gap, 104);
    point(guarded, 1000 + 2 * gap, 160);
    assert.deepEqual([heard, one("[role=status]").textContent], [["guarded"], "Pressed twice, counted once"]);
  });
}

test("a click a moment later counts, and so does one elsewhere at once", () => {
  const { heard, guarded, beneath } = twoButtons();
  point(guarded, 1000);
  point(guarded, 1550);
  point(beneath, 1600, 125);
  assert.deepEqual([heard, all("[role=status]")], [["guarded", "guarded", "pointerdown", "beneath"], []]);
});

test("a finger's second tap may land further off", () => {
  const { heard, guarded, beneath } = twoButtons();
  point(guarded, 1000, 100, "touch");
  point(beneath, 1200, 125, "touch");
  assert.deepEqual(heard, ["guarded"]);
});

test("a held or doubled Enter counts once, wherever the focus goes", () => {
  const { heard, guarded, beneath } = twoButtons();
  key(guarded, "Enter", 1000);
  key(guarded, "Enter", 1200);
  key(beneath, "Enter", 2200, true);
  assert.deepEqual(heard, ["guarded"]);
  key(guarded, "Enter", 3000);
  key(guarded, "Tab", 3050);
  key(beneath, "Enter", 3100);
  assert.deepEqual(heard, ["guarded", "guarded", "beneath"]);
});

test("a patched button is the same element, with its new words and its new work", () => {
  const heard = [];
  const bar = mount(el("div"));
  const draw = (...names) => patch(bar, names.map((name) => button(`${name} of ${names.length}`, () => heard.push(names), { "data-key": name })));
  draw("b");
  const pressed = one("button");
  draw("a", "b");
  pressed.click();
  assert.deepEqual([bar.lastChild === pressed, pressed.textContent, heard], [true, "b of 2", [["a", "b"]]]);
});
