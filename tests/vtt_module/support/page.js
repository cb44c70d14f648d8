// A page under Node, and the things that a user does to it. jsdom has no layout, so whatever rests on one is tested in Chromium.

import "../core/support/words.js";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { JSDOM, VirtualConsole } from "jsdom";
import { addWords } from "../../../vtt_module/core/words.js";

addWords(JSON.parse(readFileSync(new URL("../../../vtt_module/lang/core.en.json", import.meta.url))));

export const TRAP = '<img src=x onerror="throw new Error()">';

const PATIENCE_MS = 30_000;
const GLOBALS = [
  ...["document", "location", "history", "localStorage", "DOMParser", "InputEvent", "StorageEvent"],
  ...["Node", "Element", "SVGElement", "HTMLElement", "HTMLInputElement", "HTMLFieldSetElement"],
];

// A page's own timers, such as a hint's, must not keep Node running after the last test.
const { setTimeout, setInterval } = globalThis;
globalThis.setTimeout = (...given) => setTimeout(...given).unref();
globalThis.setInterval = (...given) => setInterval(...given).unref();

function fail(error) {
  process.nextTick(() => assert.ifError(error));
}

/** Replaces the page with a new one. An error that escapes from it fails the test. */
export function openPage(html = "", url = "http://localhost/") {
  const { window } = new JSDOM(html, { url, virtualConsole: new VirtualConsole().on("jsdomError", fail) });
  Object.assign(globalThis, Object.fromEntries(GLOBALS.map((name) => [name, window[name]])), {
    window,
    reportError: fail,
    matchMedia: () => ({ matches: true }),
    CSS: { escape: String },
  });
  Object.defineProperty(globalThis, "navigator", { value: window.navigator, configurable: true });
  window.Element.prototype.checkVisibility = function () {
    return isShown(this);
  };
  Object.assign(window.HTMLDialogElement.prototype, {
    showModal() {
      this.open = true;
    },
    close() {
      this.open = false;
      setImmediate(() => this.dispatchEvent(new window.Event("close")));
    },
  });
}

/** Gives what `check` gives, once it stops throwing. */
export async function until(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let wait = 2; ; wait = Math.min(wait * 2, 100)) {
    try {
      return check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(wait);
    }
  }
}

// ---- Finding things

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const one = (selector, within = document) => within.querySelector(selector) ?? assert.fail(`Nothing is ${selector}`);
export const isShown = (element) => !element.closest("[hidden], details:not([open]) > :not(summary)");

const nameOf = (element) => (element.getAttribute("aria-label") ?? element.closest("label")?.textContent ?? element.textContent).trim();

export const allNamed = (selector, name, within) => all(selector, within).filter((each) => nameOf(each) === name && !each.closest("[hidden]"));
export const named = (selector, name, within) => allNamed(selector, name, within)[0] ?? assert.fail(`No ${selector} is called ${name}`);
export const buttons = (within) => all("button", within).map(nameOf);

export function allLabelled(label, within) {
  return [...allNamed("label[for]", label, within).map(({ htmlFor }) => document.getElementById(htmlFor)), ...allNamed("input, select, textarea", label, within)];
}

export const labelled = (label, within) => allLabelled(label, within)[0] ?? assert.fail(`No control is labelled ${label}`);

/** A control, by its field's name in the ruleset. */
export const control = (name, within) => one(`[data-field="${name}"] :is(input, select)`, within);

export function assertSays(element, words) {
  assert.ok(element.textContent.includes(words), `“${words}” is not in “${element.textContent}”`);
}

/** Waits for an element, or for the first that a selector finds, to hold these words. */
export const says = (element, words) => until(() => assertSays(typeof element === "string" ? one(element) : element, words));

// ---- Doing things

export function press(key, target = document.activeElement, more = {}) {
  return target.dispatchEvent(new window.KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...more }));
}

/** A new press, never the second half of a double one: any other key tells the page so. */
export function click(button, within) {
  press("Shift");
  press("Control");
  (typeof button === "string" ? named("button", button, within) : button).click();
}

/** Types, ticks or chooses, unfolding the control first. */
export function enter(input, value) {
  for (let fold = input.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  assert.ok(isShown(input) && !input.disabled, "The control is out of reach");
  if (typeof value === "boolean") input.checked = value;
  else input.value = value;
  if (input.tagName === "SELECT") assert.equal(input.value, value);
  for (const type of ["input", "change"]) input.dispatchEvent(new window.Event(type, { bubbles: true }));
}

export function fill(values, within) {
  for (const [name, value] of Object.entries(values)) enter(control(name, within), value);
}

export function chooseFile(input, name, bytes) {
  Object.defineProperty(input, "files", { value: [new File([bytes], name)], configurable: true });
  input.dispatchEvent(new window.Event("change", { bubbles: true }));
}
