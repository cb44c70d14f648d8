// Setting a token up, in the form that every tabletop shares.

import { demand } from "../../ui/asking.js";
import { alertLine, button, el, fill, fold } from "../../ui/dom.js";
import { profileForm } from "../../ui/profile-form.js";
import { macrosSection } from "./macros.js";
import { attempt, hint, section } from "./parts.js";

/** @import { Description, Named } from "../../core/types.js" */
/** @import { GameTab } from "./game-tab.js" */

/** @param {GameTab} tab */
export async function tokenSection(tab) {
  /** @type {Description} */
  const description = await demand(tab.ask, { do: "describe" });
  const picker = el("select", { "aria-label": "Token", onchange: () => attempt(alert, open) });
  const alert = alertLine();
  const body = el("div", { class: "token" });
  /** @type {Named[]} */
  let tokens = [];

  async function list() {
    const chosen = picker.value;
    tokens = (await tab.request("tokens")).sort((one, other) =>
      one.name.localeCompare(other.name, undefined, { numeric: true }),
    );
    const prompt = tokens.length ? "Pick a token on this page…" : "No token on this page has a name";
    fill(
      picker,
      new Option(prompt, ""),
      tokens.map(({ id, name }) => new Option(name, id, false, id === chosen)),
    );
  }

  /** @param {string} [news] */
  async function open(news) {
    const id = picker.value;
    fill(body);
    if (!id) return;
    const { profile, saved, seen } = await tab.request("open", id);
    if (id !== picker.value) return;
    const ruleset = description.rulesets.find(({ name }) => name === profile.ruleset);
    const start = saved ? profile : { ...profile, ruleset: description.rulesets[0].name };
    const form = profileForm({
      description,
      profile: start,
      tokens: tokens.filter((token) => token.id !== id),
      ask: tab.ask,
    });
    const refusal = alertLine();
    const save = async () => {
      await tab.request("save", id, form.read().profile, seen);
      await open("Saved to the token.");
    };
    const actions = el(
      "p",
      null,
      button("Save to the token", () => attempt(refusal, save), { look: "primary" }),
    );
    fill(
      body,
      news && el("p", { class: "news", role: "status" }, news),
      Object.assign(fold("Sheet and weapons", form.element, refusal, actions), { open: !saved }),
      ruleset &&
        (profile.weapons.length ? macrosSection(ruleset, profile.weapons) : hint("Add a weapon to get its macros.")),
    );
  }

  await list();
  const refresh = button("Refresh", () => attempt(alert, () => list().then(() => open())));
  return section("Set up a token", el("div", { class: "row" }, picker, refresh), alert, body);
}
