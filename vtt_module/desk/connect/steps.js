// Numbered steps, and those that a GM takes in each tabletop.
import { copyBox } from "../../ui/copy.js";
import { el, patch } from "../../ui/dom.js";
import { linkButton } from "../parts.js";

/** @import {Child} from "../../ui/dom.js" */
/** @typedef {{label: string, detail: string, steps: (code: HTMLElement) => HTMLElement}} Tabletop */

/** Words between stars are those on the tabletop's screen. @type {(words: string, ...more: Child[]) => HTMLElement} */
export const step = (words, ...more) => el("li", null, words.split("*").map((part, index) => (index % 2 ? el("strong", null, part) : part)), ...more);

/** @param {...HTMLElement} each */
export const steps = (...each) => el("ol", { class: "steps" }, each);

/** The light that says whether the steps have worked. */
export function outcomeLight() {
  const element = el("p", { class: "enfilade-light outcome", role: "status" });
  /** @type {(worked: boolean, words: string) => void} */
  const set = (worked, words) => {
    element.dataset.state = worked ? "host" : "connecting";
    patch(element, words);
  };
  return { element, set };
}

/** @type {(href: string, name: string, label: string) => HTMLElement} */
const file = (href, name, label) => el("div", null, linkButton(href, label, { download: name }));

const moduleZip = () => step("Download the module. Leave it zipped.", file("/foundry/enfilade.zip", "enfilade.zip", "Download the module"));

/** @param {HTMLElement} code */
const inFoundry = (code) => [
  step("Open your world as its GM, and tick *Enfilade* under *Game Settings → Manage Modules*."),
  step("Click *Enfilade: click to pair*, under the list of players. Paste this as the bridge’s address.", copyBox("The bridge’s address", location.origin)),
  step("Type this code and press *Pair*. If the browser asks whether the site may reach your local network, allow it.", code),
];

/** @type {Record<string, Tabletop>} */
export const TABLETOPS = {
  foundry: {
    label: "Foundry",
    detail: "on this computer",
    steps: (code) => steps(
      step("On Foundry’s setup screen, open *Add-on Modules → Install Module*. Paste this into *Manifest URL* and press *Install*.",
        copyBox("Manifest URL", `${location.origin}/foundry/module.json`)),
      ...inFoundry(code)),
  },
  forge: {
    label: "Foundry",
    detail: "on The Forge",
    steps: (code) => steps(
      moduleZip(),
      step("On The Forge, open the *Import Wizard* from your games’ page. Choose *ZIP File*, pick the module and import it. Then stop your server and start it again."),
      ...inFoundry(code)),
  },
  hosted: {
    label: "Foundry",
    detail: "on another host",
    steps: (code) => steps(
      moduleZip(),
      step("Upload it with your host’s tool for custom modules, or unpack it so that there is a *Data/modules/enfilade/module.json*. Then restart Foundry."),
      ...inFoundry(code)),
  },
  roll20: {
    label: "Roll20",
    detail: "in Chrome or Edge",
    steps: (code) => steps(
      step("Download the extension, and unpack it into a folder that you will keep.", file("/roll20.zip", "enfilade-roll20.zip", "Download the extension")),
      step("Paste this into the browser’s address bar. Switch on *Developer mode*, press *Load unpacked* and pick that folder.",
        copyBox("The extensions page", "chrome://extensions")),
      step("Open your game as its GM, or reload it. Click *Enfilade* in the browser’s extensions menu."),
      step("Type this code and press *Pair*.", code)),
  },
};
