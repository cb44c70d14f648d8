// Runs in the page's own world, the only place from which Roll20's models can be reached. It decides nothing.

import { parseJson } from "../../core/values.js";
import { CALL, RESULT, TURNS_CHANGED, onSignal, signal } from "./channel.js";
import { EXTRAS, missing, roll20 } from "./site.js";

/** @import { User } from "../../core/types.js" */
/** @import { People } from "../chat/speaker.js" */
/** @import { State } from "../store.js" */
/** @import { Turn } from "../tracker.js" */
/** @import { Campaign, Model } from "./site.js" */

/** @typedef {ReturnType<typeof tokenOf>} Token */
/** @typedef {{gmnotes: string, markers?: string[], bars: Record<number, {value: number, max?: number}>}} Update */

const BARS = [1, 2, 3, 4];
const STATE = "enfilade";
const CUSTOM_TURN = "-1";

/** @param {Model} model @param {string} name */
const textOf = (model, name) => String(model.get(name) ?? "");

/** @param {Model} model @param {string} name */
const listOf = (model, name) => textOf(model, name).split(",").filter(Boolean);

const graphics = () => roll20.Campaign.pages.models.flatMap((page) => page.thegraphics?.models ?? []);

/** @param {string} id */
const graphic = (id) => roll20.Campaign.pages.models.map((page) => page.thegraphics?.get(id)).find(Boolean);

/** @param {Model} token */
const characterOf = (token) => roll20.Campaign.characters.get(textOf(token, "represents"));

/** @param {Model} token @param {number} bar */
function linkedAttribute(token, bar) {
  const link = textOf(token, `bar${bar}_link`);
  const attributes = (link && characterOf(token)?.attribs?.models) || [];
  return attributes.find((each) => each.id === link || `sheetattr_${textOf(each, "name")}` === link);
}

/**
 * A bar's `link` is the id of the sheet attribute that it is linked to, which is `unloaded` until it has been found.
 * The old engine has no fourth bar.
 * @param {Model} token @param {number} bar
 */
function barOf(token, bar) {
  const attribute = linkedAttribute(token, bar);
  const link = attribute?.id ?? ((characterOf(token) && textOf(token, `bar${bar}_link`)) || undefined);
  const [value, max] = ["value", "max"].map((part) => textOf(token, `bar${bar}_${part}`).trim());
  // A link that is no id is a name: the sheet's default, or what a Beacon sheet computes.
  const name = attribute ? textOf(attribute, "name") : link?.replace(/^sheetattr_|^-.*/, "");
  return { value, max, link, name, unloaded: Boolean(link && !attribute), absent: token.get(`bar${bar}_value`) === undefined };
}

/** @param {Model} token */
function tokenOf(token) {
  const character = characterOf(token);
  return {
    id: token.id,
    name: textOf(token, "name").trim() || (character && textOf(character, "name").trim()) || "Unnamed token",
    character: character?.id,
    left: Number(token.get("left")) || 0,
    top: Number(token.get("top")) || 0,
    hidden: textOf(token, "layer") === "gmlayer",
    // Roll20 ignores a token's own controllers while it represents a character.
    controlledby: listOf(character ?? token, "controlledby"),
    gmnotes: textOf(token, "gmnotes"),
    markers: listOf(token, "statusmarkers"),
    bars: Object.fromEntries(BARS.map((bar) => [bar, barOf(token, bar)])),
  };
}

/** @type {Campaign|undefined} */
let watched;

const methods = {
  inspect() {
    const absent = missing();
    if (!absent.length && watched !== roll20.Campaign) {
      watched = roll20.Campaign;
      watched.on("change:turnorder change:initiativepage", () => signal(TURNS_CHANGED));
    }
    const loading = document.querySelector(EXTRAS.loading)?.checkVisibility() ?? false;
    return { loading, missing: absent, player: roll20.is_gm === false, game: String(roll20.campaign_id) };
  },

  /** The user of this page. @returns {User} */
  gm: () => ({ id: roll20.currentPlayer.id, name: textOf(roll20.currentPlayer, "displayname") || "GM", gm: true }),

  /** @returns {People} */
  people: () => ({
    me: roll20.currentPlayer.id,
    players: roll20.Campaign.players.models.map((each) => ({
      id: each.id,
      name: textOf(each, "displayname"),
      account: textOf(each, "d20userid"),
    })),
    characters: roll20.Campaign.characters.models.map((each) => ({
      name: textOf(each, "name"),
      controlledby: listOf(each, "controlledby"),
    })),
  }),

  /** The named tokens on the page that the GM is looking at. */
  tokens: () =>
    (roll20.Campaign.activePage()?.thegraphics?.models ?? [])
      .filter((each) => ["objects", "gmlayer"].includes(textOf(each, "layer")) && (textOf(each, "name").trim() || characterOf(each)))
      .map(tokenOf),

  /** @param {string} id */
  token(id) {
    const found = graphic(id);
    return found ? tokenOf(found) : null;
  },

  /** Those of its character's that have loaded. @param {string} id */
  attributes(id) {
    const token = graphic(id);
    const stored = (token && characterOf(token)?.attribs?.models) ?? [];
    return stored.map((each) => ({ name: textOf(each, "name"), current: textOf(each, "current"), max: textOf(each, "max") }));
  },

  /** The tokens, on any page that has been opened, with a bar linked to this attribute. @param {string} attribute */
  linkedTo: (attribute) => graphics().filter((token) => BARS.some((bar) => barOf(token, bar).link === attribute)).map(tokenOf),

  /** The tokens, on any page that has been opened, that have this marker. @param {string} marker */
  marked: (marker) => graphics().filter((token) => listOf(token, "statusmarkers").some((each) => each.split("@")[0] === marker)).map(tokenOf),

  /**
   * Roll20 loads pages and sheets only when they are opened. This starts on those that a token may need.
   * @param {string} id
   */
  load(id) {
    const page = roll20.Campaign.pages.get(textOf(roll20.Campaign, "playerpageid"));
    if (page && !page.thegraphics) page.fullyLoadPage?.();
    const token = graphic(id);
    const attribs = token && characterOf(token)?.attribs;
    if (attribs && roll20.BackboneFirebase) attribs.backboneFirebase ??= new roll20.BackboneFirebase(attribs);
  },

  /**
   * @param {string} id
   * @param {Update} update
   */
  save(id, { gmnotes, markers, bars }) {
    const token = graphic(id);
    if (!token) throw new Error("the token has gone");
    const parts = Object.entries(bars).flatMap(([bar, parts]) =>
      Object.entries(parts).map(([part, count]) => [`bar${bar}_${part}`, String(count)]),
    );
    token.save({ gmnotes, ...(markers && { statusmarkers: markers.join(",") }), ...Object.fromEntries(parts) });
    for (const [bar, { value, max }] of Object.entries(bars)) {
      const attribute = linkedAttribute(token, Number(bar));
      if (!attribute) continue;
      attribute.save({ current: String(value), ...(max !== undefined && { max: String(max) }) });
      characterOf(token)?.updateTokensByName?.(textOf(attribute, "name"), attribute.id);
    }
  },

  /** The markers in the game's sets, or null if it does not say. @returns {string[]|null} */
  markers: () => parseJson(roll20.Campaign.get("token_markers"))?.map?.((/** @type {{tag: string}} */ { tag }) => tag) ?? null,

  /** @returns {Turn[]} */
  turns() {
    if (!roll20.Campaign.get("initiativepage")) return [];
    /** @type {{id: string|number, pr?: string|number, custom?: string}[]} */
    const order = JSON.parse(textOf(roll20.Campaign, "turnorder") || "[]");
    return order.map(({ id, pr, custom }) => {
      const token = String(id) !== CUSTOM_TURN;
      return { key: String(token ? id : custom), token, value: Number(pr) || 0 };
    });
  },

  /** @returns {State|null} Null if there is none, or it is damaged. */
  loadState: () => parseJson(textOf(roll20.Campaign, STATE)),

  /** @param {State} state */
  saveState: (state) => void roll20.Campaign.save({ [STATE]: JSON.stringify(state) }),
};

/** @typedef {typeof methods} Agent */

onSignal(CALL, (/** @type {{method: keyof Agent, args: unknown[]}} */ { method, args }) => {
  try {
    signal(RESULT, { value: Reflect.apply(methods[method], methods, args) });
  } catch (error) {
    signal(RESULT, { fault: String(error) });
  }
});
