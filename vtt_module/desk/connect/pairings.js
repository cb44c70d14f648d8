// Who is paired, and a link that lets somebody else pair.
import { reporting } from "../../ui/asking.js";
import { copyBox } from "../../ui/copy.js";
import { alertLine, button, el, note, panel, patch } from "../../ui/dom.js";
import { guardPresses } from "../../ui/double-press.js";
import { fieldsForm } from "../../ui/fields.js";
import { areYouSure, prompt, show } from "../../ui/modal.js";
import { newTableName } from "../../ui/tables.js";
import { counted, when } from "../parts.js";
import { listTables } from "../tables.js";

/** @import {Field} from "../../core/types.js" */
/** @import {Owner, Pairing, Section} from "./owner.js" */

/** @type {Field} */
const NAME = { name: "name", label: "Name", kind: "text", required: true };

/** @type {(owner: Owner) => Section} */
export function pairingsSection(owner) {
  const [list, alert] = [el("ul", { class: "pairings" }), alertLine()];

  /** @param {Pairing} pairing */
  function row({ pairing, used, paired, online, ...named }) {
    const name = named.name ?? `Pairing ${pairing}`;
    const table = named.title || named.table;
    const rename = () => prompt({
      title: "Rename this pairing", form: fieldsForm([NAME], { name }), confirm: "Rename", submit: (typed) => owner.change("rename", { pairing, ...typed }),
    });
    const revoke = () => areYouSure(`Revoke “${name}”?`, `It is shut out of the table “${table}” until it is paired again.`, "Revoke", () => owner.change("revoke", { pairing }));
    const use = online ? ["Connected now"] : used ? ["Last used ", when(used)] : ["Paired ", when(paired)];
    return el("li", { "data-key": pairing },
      el("div", null, el("strong", null, name), el("small", null, `${table} · `, use)),
      button("Rename", rename, { "aria-label": `Rename ${name}` }), button("Revoke", revoke, { look: "danger", "aria-label": `Revoke ${name}` }));
  }

  const make = button("Make a link for another GM…", () => reporting(alert, () => makeLink(owner)));
  return {
    element: panel("Pairings", note("Each opens one table, as its GM."), list, el("p", null, guardPresses(make)), alert),
    draw: ({ pairings }) => patch(list, pairings.length ? pairings.map(row) : el("li", { class: "note" }, "Nothing is paired yet.")),
  };
}

/** @param {Owner} owner */
async function makeLink(owner) {
  const tables = await listTables(owner.token);
  const choices = [{ value: "new", label: "A new table" }, { value: "any", label: "Any table that they choose, or a Roll20 game" },
    ...tables.map(({ table, title }, index) => ({ value: String(index), label: title ? `${title} (${table})` : table }))];
  const form = fieldsForm([{ ...NAME, label: "Who it is for" }, { name: "table", label: "What it opens", kind: "choice", required: true, choices }], { table: "new" });
  form.element.classList.add("one-column");

  /** @param {Record<string, any>} typed */
  async function submit({ name, table }) {
    const { link, minutes, warning } = await owner.ask("code", { name, link: true, table: table === "new" ? newTableName() : tables[table]?.table });
    show(`${name}’s link`, el("div", { class: "enfilade-stack" },
      warning && el("p", { class: "enfilade-warning" }, warning),
      el("p", null, `It shows ${name} the steps, with a code that works once, for ${counted(minutes / 60, "hour")}.`), copyBox("The link", link, "Copy link")));
  }

  await prompt({ title: "A link for another GM", form, confirm: "Make the link", submit });
}
