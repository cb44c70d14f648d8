// Letting friends on this network reach the range.
import { reporting } from "../../ui/asking.js";
import { alertLine, button, el, note, panel, patch } from "../../ui/dom.js";
import { areYouSure } from "../../ui/modal.js";
import { linkButton } from "../parts.js";
import { outcomeLight, step, steps } from "./steps.js";

/** @import {Network, Owner, Section, State} from "./owner.js" */

export const FRIENDS = { label: "Friends", detail: "on this network" };

/** @type {(owner: Owner) => Section} */
export function friendsSection(owner) {
  const [controls, alert, light] = [el("div", { class: "enfilade-stack" }), alertLine(), outcomeLight()];
  const shutOut = () => areYouSure("Shut friends out?", "Any who are playing are cut off. Their links work again when you let them back in.",
    "Shut them out", () => owner.change("network", {}));

  /** @param {Network} network */
  function choice({ url, choices }) {
    if (!choices) return [note("This bridge was started with flags that settle who can reach it, so there is nothing to switch on.")];
    if (url) return [el("p", null, "Friends reach the bridge at ", el("strong", null, url), "."), el("p", null, button("Shut friends out", shutOut))];
    if (choices.length === 0) return [note("This computer is on no home or office network. Join the Wi-Fi that your friends use.")];
    const [likeliest, ...others] = choices.map(({ address, adapter }, index) => el("p", { class: "toolbar", "data-key": address },
      button(index ? `Use ${address}` : "Let friends in", () => reporting(alert, () => owner.change("network", { address })), { look: index ? undefined : "primary" }),
      el("span", { class: "note" }, `${address}, on ${adapter}`)));
    return [likeliest, others.length > 0 && note("If they are on another of this computer’s networks:"), ...others];
  }

  /** @param {State} state */
  function draw({ network, friends }) {
    patch(controls, choice(network));
    const waiting = network.url || !network.choices ? "Waiting for a friend to open their link…" : "Only this computer can reach the bridge.";
    light.set(friends.length > 0, friends.length ? `Here now: ${friends.join(", ")}.` : waiting);
  }

  const element = panel(`${FRIENDS.label} ${FRIENDS.detail}`,
    note("Friends play on the range, from their own phones or laptops. Nobody gets in without a link from you. Play is not encrypted, so use a network that you trust."),
    steps(
      step("Let them in. If your firewall asks, allow Enfilade (it may say Python) on private networks.", controls),
      step("On the range, press *Players* and invite each friend.", el("div", null, linkButton("/", "Open the range", { target: "_blank" }))),
      step("Send each their link, or let them scan it. They must be on the same Wi-Fi or network as this computer.")),
    alert, light.element);
  return { element, draw };
}
