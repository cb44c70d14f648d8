// Small pieces that the popup's sections share.

import { el } from "../../ui/dom.js";

/** @import { Child } from "../../ui/dom.js" */

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) => el("section", { "aria-label": title }, el("h2", null, title), ...children);

/** @param {...Child} children */
export const hint = (...children) => el("p", { class: "enfilade-help" }, ...children);
