// What the library holds for this table's rules: setting a character out, and removing what is no longer wanted.

import { shortId } from "../../core/values.js";
import { fieldset } from "../../ui/compound-controls.js";
import { el, fill, patch } from "../../ui/dom.js";
import { areYouSure } from "../../ui/modal.js";
import { putCopies } from "./copies.js";
import { ListDialog, row } from "./dialog.js";
import { loadEntries } from "./library.js";

/** @import {Named} from "../../core/types.js" */
/** @import {Press} from "../input.js" */
/** @import {Side} from "../tokens.js" */
/** @import {Entry} from "./library.js" */

/** @param {Press} press */
export function openLibrary({ range, view: { ruleset } }) {
  const [characters, weapons] = [el("ul", { class: "listed" }), el("ul", { class: "listed" })];

  const dialog = new ListDialog(`${ruleset.label} library`, async () => {
    const entries = await loadEntries(range, ruleset.name);
    patch(characters, entries.filter(({ kind }) => kind === "character").map(entryRow));
    patch(weapons, entries.filter(({ kind }) => kind === "weapon").map(entryRow));
  });

  /** @param {Entry} entry */
  function entryRow({ entry, kind, name, value, builtin }) {
    const setOut = async (/** @type {Side} */ side) => {
      const [token] = await putCopies(range, { ...value, id: shortId(), ruleset: ruleset.name, side }, 1);
      fill(dialog.status, `${token.name} is on the table.`);
    };
    const remove = () => areYouSure(`Remove ${name} from the library?`, "Tokens that are on a table stay as they are.", "Remove",
      () => range.send({ type: "remove_entry", entry }));
    const gist = kind === "character"
      ? value.weapons.map((/** @type {Named} */ weapon) => weapon.name)
      : ruleset.fields.weapon.filter((field) => field.required && !field.choices).map((field) => `${field.label} ${value[field.name]}`);
    return row(String(entry), name, [builtin && "Built in", gist.join(", ")].filter(Boolean).join(" · "), [
      kind === "character" && dialog.action("Add to players", name, () => setOut("player")),
      kind === "character" && dialog.action("Add to foes", name, () => setOut("foe")),
      !builtin && dialog.action("Remove", name, remove, "danger"),
    ]);
  }

  return dialog.show(
    el("p", { class: "enfilade-help" }, "Every table on this bridge shares it. Save a character or a weapon from a token's sheet."),
    fieldset({ name: "characters", label: "Characters", kind: "group" }, characters),
    fieldset({ name: "weapons", label: "Weapons", kind: "group" }, weapons),
  );
}
