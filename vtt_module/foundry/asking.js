// A player's end of the module socket. An intent is sent again, with the same id, until some host answers it.

import { newId } from "../core/ids.js";
import { emit, listen } from "./channel.js";
import { notify, refusal, text } from "./text.js";

/** @import {Answer, Intent, Refusal} from "../core/types.js" */
/** @import {Packet} from "./channel.js" */

const REPEAT_MS = 4_000;
/** Long enough for a GM to reload a large world. */
const GIVE_UP_MS = 60_000;
/** When every GM has made an excuse, one of them may still have another tab that is connected. */
const OTHER_TABS_MS = 750;

/** @type {Map<string, Asking>} */
const askings = new Map();

const activeGMs = () => game.users.filter((user) => user.isGM && user.active);

class Asking {
  #ticket = newId();
  #intent;
  #resolve;
  /** Once a GM has heard it, it may have landed, so no excuse can end it. */
  #heard = false;
  #hostChanged = false;
  #told = false;
  /** @type {Set<string>} */
  #excused = new Set();
  #repeats = setInterval(() => this.#stillWaiting(), REPEAT_MS);
  #deadline = setTimeout(() => this.#finish(late()), GIVE_UP_MS);

  /**
   * @param {Intent} intent
   * @param {(answer: Answer) => void} resolve
   */
  constructor(intent, resolve) {
    this.#intent = intent;
    this.#resolve = resolve;
    askings.set(this.#ticket, this);
    this.#send();
  }

  /**
   * @param {Packet} packet
   * @param {string} gm
   */
  receive(packet, gm) {
    if (packet.kind === "hosting") {
      this.#hostChanged = true;
      this.#send();
    } else if (packet.ticket !== this.#ticket) return;
    else if (packet.kind === "heard") this.#heard = true;
    else if (packet.kind === "excuse") this.#excuse(gm, packet.error);
    else if (packet.kind === "answer") this.#answered(packet.answer);
  }

  /** @param {Answer} answer */
  #answered(answer) {
    // A new host that has lost the bridge cannot know what the old one did.
    const unsure = this.#hostChanged && !answer.ok && answer.error.code === "unavailable";
    this.#finish(unsure ? late() : answer);
  }

  /**
   * @param {string} gm
   * @param {Refusal} error
   */
  #excuse(gm, error) {
    this.#excused.add(gm);
    if (activeGMs().some(({ id }) => id !== game.user.id && !this.#excused.has(id))) return;
    setTimeout(() => this.#heard || this.#finish({ ok: false, error }), OTHER_TABS_MS);
  }

  #stillWaiting() {
    if (!this.#told && ["act", "declare"].includes(this.#intent.do)) notify("info", text("Ask.Waiting"));
    this.#told = true;
    this.#send();
  }

  #send() {
    emit({ kind: "ask", ticket: this.#ticket, intent: this.#intent });
  }

  /** @param {Answer} answer */
  #finish(answer) {
    clearInterval(this.#repeats);
    clearTimeout(this.#deadline);
    askings.delete(this.#ticket);
    this.#resolve(answer);
  }
}

/** @returns {Answer} */
const late = () => ({ ok: false, error: refusal("late", "Ask.Late").toJSON() });

/** @type {import("../core/types.js").Ask} */
export async function askGM(intent) {
  if (!activeGMs().some(({ id }) => id !== game.user.id)) {
    return { ok: false, error: refusal("unavailable", game.user.isGM ? "Ask.Unpaired" : "Ask.NoGM").toJSON() };
  }
  return new Promise((resolve) => new Asking(intent, resolve));
}

export function hearAnswers() {
  listen((packet, sender) => {
    if (sender.isGM) askings.forEach((asking) => asking.receive(packet, sender.id));
  });
}
