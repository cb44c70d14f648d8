// A notice over the game, for what the GM must know even if chat itself is what has broken.

import { el } from "../../ui/dom.js";

const LOOK = {
  position: "fixed",
  top: "12px",
  left: "50%",
  translate: "-50%",
  "z-index": "2147483647",
  "max-width": "36em",
  padding: "10px 16px",
  "border-radius": "8px",
  background: "#7f1d1d",
  color: "#fff",
  cursor: "pointer",
  font: "14px/1.4 system-ui, sans-serif",
  "box-shadow": "0 4px 16px #0006",
};

const banner = el("div", {
  id: "enfilade-banner",
  role: "alert",
  title: "Click to dismiss",
  style: LOOK,
  onclick: () => banner.remove(),
});

/** @param {string} message Empty takes the notice down. One that was dismissed stays down until the message changes. */
export function showBanner(message) {
  if (message === banner.textContent) return;
  banner.textContent = message;
  if (message) document.body.append(banner);
  else banner.remove();
}
