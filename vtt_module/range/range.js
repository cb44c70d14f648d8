// What one tab of the range knows: the open scene, which side it looks from, and what it has to tell its user.

import { Refused } from "../core/refused.js";
import { askOrThrow } from "../ui/asking.js";
import { signIn } from "../ui/sign-in.js";
import { currentAim } from "./aim.js";
import { HostSession } from "./host-session.js";
import { sceneToOpen, openScene } from "./storage.js";

/** @import {Ask, Description, Ruleset, Status, User} from "../core/types.js" */
/** @import {DraftIntent} from "../ui/asking.js" */
/** @import {Aim} from "./aim.js" */
/** @import {Combat, Entry, Scene} from "./scene.js" */
/** @import {Token} from "./tokens.js" */
/** @typedef {{tone: "refusal" | "news", lines: string[]}} Notice */

/**
 * The table at one moment, as one user sees it.
 * @typedef {object} View
 * @property {Scene} scene
 * @property {Description} description
 * @property {Ruleset} ruleset
 * @property {User} user
 * @property {Token[]} tokens
 * @property {Aim | null} aim
 * @property {Combat | null} combat
 * @property {Entry[]} entries The cards that this user may see.
 * @property {(token: Token) => boolean} seesNumbers
 */

const OPENING = "The scene is still opening. Try again in a moment.";
const GM = { id: "range-gm", name: "GM", gm: true };
const PLAYER = { id: "range-player", name: "Player", gm: false };

export class Range {
  /** @type {Notice | null} */
  notice = null;
  /** @type {HostSession | null} */
  session = null;
  /** @type {string | null} */
  #ruleset = null;
  #user = GM;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** Opens what the address asks for. It holds the scene and the side, so that each tab keeps its own. */
  async start() {
    const address = new URLSearchParams(location.hash.slice(1));
    this.#user = address.get("side") === "player" ? PLAYER : GM;
    await this.open(sceneToOpen(address.get("scene")));
  }

  /**
   * @param {string | null} name A ruleset; null for the first.
   * @param {boolean} [refused] The token last used here was turned away.
   * @returns {Promise<void>}
   */
  async open(name, refused = false) {
    const table = openScene(name);
    const token = await signIn({ table, refused });
    this.session?.host.stop();
    this.#ruleset = name;
    this.notice = null;
    const session = new HostSession(table, token, {
      changed: () => this.#changed(),
      tellGm: (tone, ...lines) => this.#user.gm && this.tell(tone, ...lines),
    });
    this.session = session;
    this.#redraw();

    const { rulesets } = await session.described;
    if (!rulesets.length) throw new Refused("unavailable", "The bridge has no ruleset that works, so there is nothing to play.");
    const ruleset = name === null ? rulesets[0] : rulesets.find((each) => each.name === name);
    if (!ruleset) {
      await this.open(rulesets[0].name);
      return this.tell("news", `The bridge no longer has the ruleset “${name}”. Its scene is kept for when it is back.`);
    }
    this.#ruleset = ruleset.name;
    openScene(ruleset.name);
    if (session.scene.cast.read() === null) session.scene.reset(ruleset);
    this.#readdress();
  }

  /** @param {boolean} gm */
  lookAs(gm) {
    this.#user = gm ? GM : PLAYER;
    this.notice = null;
    this.#readdress();
  }

  /** @returns {Status} */
  get status() {
    return this.session?.connection.status ?? { state: "connecting" };
  }

  /** Null while a scene is opening. @returns {View | null} */
  get view() {
    const description = this.session?.host.description;
    const ruleset = description?.rulesets.find(({ name }) => name === this.#ruleset);
    if (!this.session || !description || !ruleset) return null;
    const { scene } = this.session;
    const { tokens } = scene;
    const user = this.#user;
    const open = user.gm || description.settings.table.show_numbers;
    return {
      scene,
      description,
      ruleset,
      user,
      tokens,
      aim: currentAim(scene.aims.read(), tokens, ruleset, user),
      combat: scene.combat.read(),
      entries: scene.log.read().filter(({ card, numbers }) => user.gm || (!card.secret && (open || !numbers))),
      seesNumbers: ({ side }) => open || side === "player",
    };
  }

  /** The view, for a click that cannot do without one. */
  requireView() {
    const { view } = this;
    if (!view) throw new Refused("unavailable", OPENING);
    return view;
  }

  /** @type {Ask} */
  ask = async (intent) => this.session?.host.handle(intent, this.#user) ?? { ok: false, error: { code: "unavailable", message: OPENING } };

  /** Asks the host, and throws its refusal. @param {DraftIntent & {id?: string}} click */
  send(click) {
    return askOrThrow(this.ask, click);
  }

  /**
   * @param {Notice["tone"]} tone
   * @param {...string} lines None clears the notice.
   */
  tell(tone, ...lines) {
    this.notice = lines.length ? { tone, lines } : null;
    this.#redraw();
  }

  /** Runs what a user asked for, and tells them if it fails. @param {() => unknown} work */
  async attempt(work) {
    try {
      await work();
    } catch (error) {
      // Not `explain`, whose words may be the very thing that failed to load.
      this.tell("refusal", error instanceof Refused ? error.message : `The range could not do that: ${error}`);
      if (!(error instanceof Refused)) reportError(error);
    }
  }

  #changed() {
    if (this.status.error?.code === "unauthorised") {
      this.session?.host.stop();
      this.session = null;
      this.attempt(() => this.open(this.#ruleset, true));
    }
    this.#redraw();
  }

  #readdress() {
    const address = new URLSearchParams({ scene: this.#ruleset ?? "", side: this.#user.gm ? "gm" : "player" });
    history.replaceState(null, "", `#${address}`);
    this.#redraw();
  }
}
