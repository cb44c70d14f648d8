// Small changes to a sheet in the middle of play: a count typed over, a condition taken off.

import { conditionsOf } from "../tokens.js";

/** @import {Press} from "../input.js" */
/** @import {Token} from "../tokens.js" */

/** @param {Press} press */
export function removeCondition(press) {
  const without = (/** @type {Token} */ token) => conditionsOf(token).filter((name) => name !== press.data.condition);
  return edit(press, "put_sheet", (token) => ({ fields: { ...token.fields, conditions: without(token) } }));
}

/** A weapon's rounds or a bin's. If the count is refused, the box goes back to the sheet's. @param {Press} press */
export async function setCount(press) {
  const { rows, row, weapon, field = "" } = press.data;
  const box = /** @type {HTMLInputElement} */ (press.control);
  const { value } = box;
  const typed = value.normalize("NFKC").trim();
  const count = typed === "" ? null : /^[+-]?\d+$/.test(typed) ? Number(typed) : typed;
  const recounted = (/** @type {any} */ item) => (item.id === (row ?? weapon) ? { ...item, [field]: count } : item);
  try {
    await edit(press, "recount", ({ fields, weapons }) => (rows ? { fields: { ...fields, [rows]: fields[rows].map(recounted) } } : { weapons: weapons.map(recounted) }));
  } finally {
    if (box.value === value) box.value = box.defaultValue;
  }
}

/** @type {(press: Press, type: "put_sheet" | "recount", change: (token: Token) => Partial<Token>) => unknown} */
function edit({ range, view, data }, type, change) {
  const base = view.tokens.find(({ id }) => id === data.token);
  return base && range.send({ type, base, sheet: { ...base, ...change(base) } });
}
