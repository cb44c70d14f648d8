import { askOrThrow, checkedProfile, reporting } from "../../ui/asking.js";
import { alertLine, button, el, fill, fold, panel } from "../../ui/dom.js";
import { profileForm } from "../../ui/profile-form.js";
import { barsForm } from "./bars.js";
import { askVia, request } from "./game-tab.js";

/** @import { Description, Named } from "../../core/types.js" */

/** @param {number} tab */
export async function tokenSection(tab) {
  /** @type {Description} */
  const description = await askOrThrow(askVia(tab), { do: "describe" });
  const picker = el("select", { "aria-label": "Token", onchange: () => reporting(alert, open) });
  const alert = alertLine();
  const body = el("div", { class: "token" });
  /** @type {Named[]} */
  let tokens = [];

  async function list() {
    const chosen = picker.value;
    tokens = await request(tab, "tokens");
    tokens.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
    const prompt = { id: "", name: tokens.length ? "Pick a token on this page…" : "No token on this page has a name" };
    fill(picker, [prompt, ...tokens].map(({ id, name }) => el("option", { value: id, selected: id === chosen }, name)));
  }

  /** @param {string} [news] */
  async function open(news) {
    const id = picker.value;
    fill(body);
    if (!id) return;
    const { token, usual, profile, seen } = await request(tab, "open", id);
    if (id !== picker.value) return;
    const start = { ...profile, ruleset: profile.ruleset || description.rulesets[0].name };
    const others = tokens.filter((token) => token.id !== id);
    const form = profileForm({ description, profile: start, tokens: others, ask: askVia(tab) });
    let bars = barsForm(token, usual, description.rulesets.find(({ name }) => name === start.ruleset));
    form.element.querySelector("[data-field=ruleset] select")?.addEventListener("input", ({ target }) => {
      const shown = bars.element;
      bars = barsForm(token, usual, description.rulesets.find(({ name }) => name === /** @type {HTMLSelectElement} */ (target).value));
      shown.replaceWith(bars.element);
    });
    const refusal = alertLine();
    const save = async () => {
      const name = tokens.find((token) => token.id === id)?.name ?? "";
      await request(tab, "save", id, await checkedProfile(form.read().profile, start, name, askVia(tab)), seen, bars.read());
      await open("Saved to the token.");
    };
    const actions = el("p", null, button("Save to the token", () => reporting(refusal, save, form.element), { look: "primary" }));
    fill(
      body,
      news && el("p", { class: "news", role: "status" }, news),
      Object.assign(fold("Sheet and weapons", form.element, bars.element, refusal, actions), { open: !profile.ruleset }),
    );
  }

  await list();
  const refresh = button("Refresh", () => reporting(alert, () => list().then(() => open())));
  return panel("Set up a token", el("div", { class: "row" }, picker, refresh), alert, body);
}
