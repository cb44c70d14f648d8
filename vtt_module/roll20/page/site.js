// Every selector and global that the extension assumes of Roll20's page, which can change without notice.

import { attempt } from "../../core/values.js";

/** Parts of the page without which nothing works. */
export const PARTS = {
  log: "#textchat .content",
  box: "#textchat-input textarea",
  send: "#chatSendBtn",
};

/** Parts that are used if they are there. */
export const EXTRAS = {
  loading: "#loading-overlay",
  speakingAs: "#speakingas",
};

/** One message in the log. */
export const MESSAGE = {
  any: ".message[data-messageid]",
  idAttribute: "data-messageid",
  playerAttribute: "data-playerid",
  whisper: ".whisper",
  own: ".you",
  template: "[class*=sheet-rolltemplate-]",
  /** A run of messages from one speaker has this on its first only. */
  byline: ".by",
  avatar: ".avatar img",
  /** One of our own buttons. */
  button: 'a[href*="/w gm enfilade "]',
  trimmings: ".by, .avatar, .tstamp, .spacer, .flyout",
  /** A Firebase push id, which starts with the time on its sender's clock. */
  id: /^-[\w-]{19}$/,
  sent: /^\(To (.*)\):?$/s,
  received: /^\(From (.*)\):?$/s,
  account: /^\/users\/avatar\/(\d+)\//,
};

/**
 * Roll20 keeps a game in Backbone models.
 * @typedef {object} Model
 * @property {string} id
 * @property {(name: string) => unknown} get
 * @property {(attributes: Record<string, unknown>) => void} save
 */
/**
 * @template Member
 * @typedef {{models: Member[], get: (id: string) => Member|undefined, backboneFirebase?: unknown}} Collection
 */
/** @typedef {Model & {thegraphics?: Collection<Model>, fullyLoadPage?: () => void}} Page */
/** @typedef {Model & {attribs: Collection<Model>, updateTokensByName?: (name: string, id: string) => void}} Character */
/**
 * @typedef {Model & {
 *   activePage: () => Page|undefined,
 *   pages: Collection<Page>,
 *   players: Collection<Model>,
 *   characters: Collection<Character>,
 *   on: (events: string, listener: () => void) => void,
 * }} Campaign
 */
/**
 * @typedef {object} Globals
 * @property {Campaign} Campaign
 * @property {Model} currentPlayer
 * @property {boolean} is_gm
 * @property {number|string} campaign_id
 * @property {new (collection: Collection<Model>) => unknown} [BackboneFirebase] Starts a collection loading.
 */

/** Only a script in the page's own world sees these. */
export const roll20 = /** @type {typeof globalThis & Globals} */ (globalThis);

/** @type {Record<string, () => unknown>} */
const GLOBALS = {
  Campaign: () => roll20.Campaign.get.call && roll20.Campaign.save.call && roll20.Campaign.on.call,
  "Campaign.activePage().thegraphics": () =>
    roll20.Campaign.activePage()?.thegraphics?.models.every((token) => token.save.call),
  "Campaign.pages": () => roll20.Campaign.pages.models,
  "Campaign.players": () => roll20.Campaign.players.models,
  "Campaign.characters": () => roll20.Campaign.characters.models,
  currentPlayer: () => roll20.currentPlayer.id,
  is_gm: () => roll20.is_gm !== undefined,
  campaign_id: () => roll20.campaign_id,
};

/** The selectors and globals that the page no longer has. */
export const missing = () => [
  ...Object.values(PARTS).filter((selector) => !document.querySelector(selector)),
  ...Object.keys(GLOBALS).filter((name) => !attempt(GLOBALS[name])),
];
