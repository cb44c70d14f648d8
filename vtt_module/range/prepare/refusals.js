// Following a refusal's `field` back to the form that the sheet came from.

/** @import {Token} from "../tokens.js" */

/** Passes a refusal on with its path as a sheet's form knows it. @param {RegExp} start Where the frame had the sheet. */
export const inSheet = (start) => (/** @type {{field?: string}} */ error) => {
  error.field &&= error.field.replace(start, "sheet");
  throw error;
};

/**
 * For after a conflict has been shown. The sheet as an editor read it, but with that one field as it now is: saving on this
 * base replaces the other person's value there, and nowhere else.
 * @param {Token} base
 * @param {Token} now
 * @param {string} field The refusal's, such as `sheet.weapons[0].loaded` or `sheet.fields.bins.RT-1.rounds`.
 * @returns {Token}
 */
export function acknowledged(base, now, field) {
  const path = field.replace(/^sheet\.weapons\[(\d+)\]/, (_, place) => `sheet.weapons.${now.weapons[place]?.id}`);
  return copied(base, now, path.split(".").slice(1));
}

/** @type {(into: any, from: any, path: string[]) => any} */
function copied(into, from, [step, ...rest]) {
  if (step === undefined || into == null || from == null) return from;
  if (!Array.isArray(into)) return { ...into, [step]: copied(into[step], from[step], rest) };
  const byId = (/** @type {{id: string}[]} */ rows) => Object.fromEntries(rows.map((row) => [row.id, row]));
  return Object.values(copied(byId(into), byId(from), [step, ...rest])).filter(Boolean);
}
