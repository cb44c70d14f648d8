// Builds elements. Strings become text nodes or attribute values, never markup.

/** @typedef {Node|string|number|false|null|undefined} Leaf */
/** @typedef {Leaf|Leaf[]} Child */

const SVG = "http://www.w3.org/2000/svg";
const MARKUP = new Set(["innerHTML", "outerHTML", "srcdoc"]);
const READ_ONLY = new Set(["form", "list"]);

/**
 * An element. A prop is set as a property if the element has one (`value`, `onclick`) and as an attribute if not (`class`,
 * `aria-label`). `style` and `dataset` take objects. Props and children that are null or undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>|null} [props]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props, ...children) {
  const element = document.createElement(tag);
  // Children first: a select can only take the value of an option that it has.
  fill(element, ...children);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value != null) assign(element, name, value);
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {{}} value
 */
function assign(element, name, value) {
  if (MARKUP.has(name)) throw new TypeError(`el() sets no markup: pass children in place of ${name}.`);
  if (name === "dataset") Object.assign(element.dataset, value);
  else if (name === "style" && typeof value === "object") {
    for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
  } else if (name in element && !READ_ONLY.has(name)) Reflect.set(element, name, value);
  else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, String(value));
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string|number>} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child != null && child !== false);
  element.replaceChildren(...kept.map((child) => (typeof child === "number" ? String(child) : child)));
}

/**
 * A button that never submits the form around it.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown> & {look?: "primary"|"quiet"|"danger"}} [props]
 */
export function button(label, onclick, { look, ...props } = {}) {
  return el("button", { type: "button", class: "enfilade-button", "data-look": look, onclick, ...props }, label);
}

/**
 * A section that starts folded away.
 * @param {string} summary
 * @param {...Child} children
 */
export function fold(summary, ...children) {
  return el("details", { class: "enfilade-fold" }, el("summary", null, summary), ...children);
}

/** A place for a refusal, which a screen reader announces. It takes no room while empty. */
export function alertLine() {
  return el("p", { class: "enfilade-alert", role: "alert" });
}

let lastId = 0;

/** An id for tying a label to its control. */
export function domId() {
  lastId += 1;
  return `enfilade-${lastId}`;
}
