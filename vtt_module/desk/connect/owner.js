// The bridge, as the holder of its own token sees it.
import { Emitter } from "../../core/emitter.js";
import { fetchWithToken } from "../../ui/files.js";

/** @typedef {{pairing: number, table: string, title: string|null, name: string|null, paired: string, used: string|null, online: boolean, code_id: string|null}} Pairing */
/** @typedef {{url: string|null, choices: {address: string, adapter: string}[]|null}} Network */
/** @typedef {{id: string, fault?: string, replaced?: string|null}} Restored */
/** @typedef {{pairings: Pairing[], network: Network, friends: string[], restored: Restored|null}} State */
/** @typedef {{element: HTMLElement, draw?: (state: State) => void}} Section */

/** @extends {Emitter<{state: State}>} */
export class Owner extends Emitter {
  /** @param {string} token */
  constructor(token) {
    super();
    this.token = token;
  }

  /**
   * @param {string} route
   * @param {object} [body] A file goes as it is.
   */
  async ask(route, body) {
    const answer = await fetchWithToken(`/connect/${route}`, this.token, body instanceof Blob ? body : body && JSON.stringify(body));
    return JSON.parse(await answer.text());
  }

  /** @returns {Promise<State>} */
  async look() {
    const state = await this.ask("state");
    this.emit("state", state);
    return state;
  }

  /** Resolves once the page shows the change. @type {(route: string, body: object) => Promise<State>} */
  change = (route, body) => this.ask(route, body).then(() => this.look());
}
