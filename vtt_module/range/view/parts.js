import { el, svg } from "../../ui/dom.js";

/** @import {Props} from "../../ui/dom.js" */

/** Copies the art into the page, so that it is still there to draw with while the bridge is down. */
export async function loadArt() {
  const files = ["backdrop", "figures", "icons"].map(async (file) => {
    const response = await fetch(`/vtt/range/art/${file}.svg`);
    return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
  });
  part("art").append(...(await Promise.all(files)));
}

/** One of index.html's regions. @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {"backdrop" | "figures" | "icons"} file
 * @param {string} name
 */
export function drawing(file, name) {
  return svg("use", { href: `#${file}-${name}` });
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, drawing("icons", name));
}

/**
 * @param {string} click Its name in clicks/.
 * @param {string} picture
 * @param {string} label
 * @param {Props} [attributes]
 */
export function button(click, picture, label, attributes) {
  return el("button", { type: "button", class: "button", "data-do": click, "data-key": click, ...attributes }, icon(picture), el("span", null, label));
}

/** As `button`, with the label left to the tooltip and the screen reader. @type {typeof button} */
export function tool(click, picture, label, attributes) {
  const named = { title: label, "aria-label": label };
  return el("button", { type: "button", class: "tool", "data-do": click, "data-key": click, ...named, ...attributes }, icon(picture));
}
