// The GM's list of tables: opening, making, renaming, archiving and deleting them.

import { button, el, fold, patch } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { areYouSure, prompt } from "../../ui/modal.js";
import { signIn } from "../../ui/sign-in.js";
import { newTableName } from "../../ui/tables.js";
import { ListDialog, row } from "./dialog.js";
import { sceneOf, tableToOpen } from "./start.js";
import { askForTable, TITLE } from "./table-form.js";
import { atTable, listTables, waitingLost } from "./tables.js";

/** @import {Listed} from "../../ui/tables.js" */
/** @import {Press} from "../input.js" */

const PLAYED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Press} press */
export function openTables(press) {
  const { range, view } = press;
  const current = el("ul", { class: "listed", "aria-label": "Tables" });
  const archived = el("ul", { class: "listed", "aria-label": "Archived tables" });
  const archive = fold("Archived", archived);
  const paired = el("div", { class: "listed-actions" },
    el("p", { class: "enfilade-help" }, "A pairing code opens one table. The bridge's token opens them all."),
    button("Enter the token…", () => dialog.run(() => signIn({ table: newTableName() }))));

  const dialog = new ListDialog("Tables", async () => {
    const listing = await listTables();
    const tables = listing?.tables.filter(({ kept }) => kept) ?? [];
    paired.hidden = listing?.all ?? false;
    patch(current, tables.filter((table) => !table.archived).map(tableRow));
    patch(archived, tables.filter((table) => table.archived).map(tableRow));
    archive.hidden = !archived.children.length;
  });

  /** @param {Listed} listed */
  function tableRow({ table, at, archived, ...listed }) {
    const title = listed.title || table;
    const game = view.description.rulesets.find(({ name }) => name === listed.ruleset)?.label;
    const isOpen = table === range.view?.table;
    const change = (/** @type {object} */ changes) => atTable(table, (send) => send({ type: "set_table", ...changes }));
    const open = () => dialog.run(() => range.open(table).then(() => dialog.close()));
    const rename = () => prompt({ title: `Rename ${title}`, form: fieldsForm([TITLE], { title }), confirm: "Rename", submit: change });
    const remove = async () => {
      const warning = "Its tokens, cards and journal are deleted for good, and its players' links stop working. To put it away instead, archive it.";
      await areYouSure(`Delete ${title}?`, warning, "Delete", async () => {
        await range.session?.connection.ready();
        // Or the page would report that its table has gone.
        if (isOpen) range.close();
        await atTable(table, (send) => send({ type: "delete_table" }));
      });
      if (!range.session) await range.open((await tableToOpen(new URLSearchParams({ last: table }))).table);
    };
    return row(table,
      el("button", { type: "button", class: "listed-link", "aria-current": isOpen, disabled: !game, onclick: open }, title),
      [isOpen && "Open now", game ?? "The bridge lacks its rules", at && PLAYED.format(new Date(at))].filter(Boolean).join(" · "),
      [
        dialog.action("Rename", title, rename),
        dialog.action(archived ? "Unarchive" : "Archive", title, () => change({ archived: !archived })),
        dialog.action("Delete", title, remove, "danger"),
      ]);
  }

  const add = button("New table…", () => dialog.run(async () => (await newTable(press)) && dialog.close()), { look: "primary" });
  return dialog.show(el("div", { class: "listed-actions" }, add), current, archive, paired);
}

/** @param {Press} press */
async function newTable({ range, view }) {
  const table = newTableName();
  const made = await askForTable(table, view.description.rulesets, { ruleset: view.ruleset.name, start: "empty" });
  if (made) await range.open(table);
  return made;
}

/** @param {Press} press */
export async function switchScene({ range, view, data }) {
  const game = view.description.rulesets.find(({ name }) => name === data.ruleset);
  const table = game && (await sceneOf(game));
  if (table && table !== view.table) await range.open(table);
}

/** @param {Press} press */
export function resetScene({ range, view }) {
  const { title, ruleset } = view;
  const warning = `Its tokens give way to the ready scene of ${ruleset.label}, and the round counter and chat log are cleared. The desk keeps the journal.${waitingLost(view)}`;
  return areYouSure(`Reset ${title}?`, warning, "Reset", () => range.send({ type: "set_scene", ruleset: ruleset.name, cast: true }));
}
