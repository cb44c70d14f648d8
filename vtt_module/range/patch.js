// Views are plain functions of the scene. Patching the page to match them, where replacing would be simpler, keeps the
// focus, lets bars slide, and never takes a button away between a press and its release.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An HTML element. Strings become text, never markup; a name that starts with `--` is a style variable.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * As `h`, for SVG.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * Makes an element's children match these. Those with a `data-key` are matched by it, and the rest by position.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function patch(parent, ...children) {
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
 * @param {ChildNode} old
 * @param {Node} wanted
 */
function update(old, wanted) {
  if (!isStyled(old) || !isStyled(wanted)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return old;
  }
  const revalued = old.getAttribute("value") !== wanted.getAttribute("value");
  for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy lets a script set styles, but not through the attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && revalued) old.value = old.defaultValue;
  patch(old, [...wanted.childNodes]);
  return old;
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @param {Node} node */
const isStyled = (node) => node instanceof HTMLElement || node instanceof SVGElement;

/** @param {Node} node */
const keyOf = (node) => (isStyled(node) ? node.dataset.key : undefined);
