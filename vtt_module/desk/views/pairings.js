// Letting a tabletop in, and shutting one out.
import { reporting } from "../../ui/asking.js";
import { flagControl } from "../../ui/controls.js";
import { alertLine, button, el, fill, note, panel, patch } from "../../ui/dom.js";
import { areYouSure } from "../../ui/modal.js";
import { refresher, table, tableRow, when } from "../parts.js";

/** @import {Connection} from "../../core/connection.js" */
/** @import {View} from "../parts.js" */

/** @typedef {{pairing: number, table: string, paired: string}} Pairing */

/** Pairing makes no event, so while the list is in sight it is looked at again now and then. */
const LOOK_AGAIN_MS = 3_000;

/**
 * @param {Connection} connection
 * @param {boolean} atTable Whether a code could be kept to the table that is being watched.
 * @returns {View}
 */
export function pairingsView(connection, atTable) {
  const list = el("div", { class: "pairings" });
  const code = el("div", { role: "status" });
  const [codeAlert, listAlert] = [alertLine(), alertLine()];
  const only = flagControl({ name: "only", label: "For this table only" });

  const refresh = refresher(listAlert, async () => {
    /** @type {{pairings: Pairing[]}} */
    const { pairings } = await connection.send({ type: "pairings" });
    patch(list, pairings.length ? table(["No.", "Table", "Paired", ""], pairings.map(row)) : note("Nothing is paired yet."));
  });

  async function newCode() {
    const made = await connection.send({ type: "pair_code", any_table: !only.read() });
    fill(code, el("p", { class: "code" }, made.code), note(`Good once, for ${made.minutes} minutes. Type it into Foundry or the Roll20 extension.`));
  }

  /** @param {Pairing} pairing */
  function row({ pairing, table: name, paired }) {
    const consequence = `The browser that holds it is shut out of “${name}” until it is paired again.`;
    const revoke = () => areYouSure("Revoke this pairing?", consequence, "Revoke", () => connection.send({ type: "revoke", pairing }).then(refresh));
    return tableRow({ "data-key": pairing }, pairing, name, when(paired),
      button("Revoke", revoke, { look: "danger", "aria-label": `Revoke pairing ${pairing}` }));
  }

  const toolbar = el("div", { class: "toolbar" },
    button("New pairing code", () => reporting(codeAlert, newCode), { look: "primary" }), atTable && only.element, codeAlert);
  const element = panel("Pairing", toolbar, code, listAlert, list);
  setInterval(() => element.isConnected && connection.joined && !document.hidden && refresh(), LOOK_AGAIN_MS);
  return { element, refresh };
}
