// Setting out several of one token, each with a name of its own.

import { inSheet } from "./refusals.js";

/** @import {Range} from "../range.js" */
/** @import {Token} from "../tokens.js" */

const NUMBERED = /^(.*\S)\s+(\d{1,6})$/;

/**
 * Their ids come from the token's, so a form that is sent again after a lost answer adds them once.
 * @param {Range} range
 * @param {Token} token One that is not on the table.
 * @param {number} count
 */
export async function putCopies(range, token, count) {
  const others = range.requireView().tokens.filter(({ id }) => !id.endsWith(token.id)).map(({ name }) => name);
  const sheets = freeNames(token.name, count, others).map((name, copy) => ({ ...token, name, id: `${copy}-${token.id}` }));
  await range.send({ type: "put_sheets", sheets }).catch(inSheet(/^sheets\[\d+\]/));
  return sheets;
}

/**
 * A single name is kept if it is free. Others are numbered on from the highest that is taken: "Trooper 5".
 * @param {string} name
 * @param {number} count
 * @param {string[]} names Those in use.
 */
export function freeNames(name, count, names) {
  const { stem, number } = split(name);
  const taken = names.map(split).filter((other) => other.stem === stem);
  if (count === 1 && !taken.some((other) => name === stem || other.number === number)) return [name];
  const first = Math.max(number, ...taken.map((other) => other.number + 1));
  return Array.from({ length: count }, (_, copy) => `${stem} ${first + copy}`);
}

/** A name with no number is the first of its kind. @param {string} name */
function split(name) {
  const [, stem = name, number = 1] = NUMBERED.exec(name) ?? [];
  return { stem, number: Number(number) };
}
