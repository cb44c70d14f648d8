// Builds and patches elements. Strings become text nodes or attribute values, never markup.

/** @typedef {Node|string|number|false|null|undefined} Leaf */
/** @typedef {Leaf|Leaf[]} Child */
/** @typedef {Record<string, unknown>} Props */

const SVG = "http://www.w3.org/2000/svg";
const MARKUP = new Set(["innerHTML", "outerHTML", "srcdoc"]);

/**
 * An element. A prop is set as a property if the element has one (`value`, `onclick`) and as an attribute if not (`class`,
 * `aria-label`). `style` and `dataset` take objects. Props and children that are null or undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props|null} [props]
 * @param {...Child} children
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
  } else if (name in element) Reflect.set(element, name, value);
  else if (value !== false || name.startsWith("aria-")) element.setAttribute(name, String(value));
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Props} attributes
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
  element.replaceChildren(...nodes(children));
}

/** @param {Child[]} children */
function nodes(children) {
  const present = children.flat().filter((child) => child != null && child !== false);
  return present.map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/**
 * Like `fill`, but reuses the nodes that are there, matching them by `data-key` or else by position. That keeps the focus, lets
 * bars slide, and never takes a button away between a press and its release. It copies attributes and `onclick`, nothing else.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const keyOf = (/** @type {Node} */ node) => node instanceof Element && node.getAttribute("data-key");
  const spare = [...parent.childNodes];
  const kept = nodes(children).map((wanted) => {
    const index = spare.findIndex((old) => old.nodeName === wanted.nodeName && keyOf(old) === keyOf(wanted));
    return index < 0 ? wanted : update(spare.splice(index, 1)[0], wanted);
  });
  for (const old of spare) old.remove();
  kept.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {Node} old
 * @param {Node} wanted
 */
function update(old, wanted) {
  if (old === wanted) return old;
  if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
  if (!(old instanceof HTMLElement || old instanceof SVGElement) || !(wanted instanceof Element)) return old;
  const revalued = old.getAttribute("value") !== wanted.getAttribute("value");
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy lets a script set styles, but not through the attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && revalued) old.value = old.defaultValue;
  if (wanted instanceof HTMLElement) old.onclick = wanted.onclick;
  patch(old, [...wanted.childNodes]);
  return old;
}

/**
 * A button that never submits the form around it.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Props & {look?: "primary"|"quiet"|"danger"}} [props]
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

/**
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return el("section", { class: "panel", "aria-label": title }, el("h2", null, title), ...children);
}

/** @param {...Child} children */
export function note(...children) {
  return el("p", { class: "note" }, ...children);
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
