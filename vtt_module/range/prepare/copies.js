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
  const others = range.requireView().tokens.filter(({ id }) => !id.endsWith(token.id));
  const sheets = freeNames(token.name, count, others).map((name, copy) => ({ ...token, name, id: `${copy}-${token.id}` }));
  await range.send({ type: "put_sheets", sheets }).catch(inSheet(/^sheets\[\d+\]/));
  return sheets;
}

/**
 * One token keeps its name if that is free. Others are numbered, after the highest that is on the table: "Trooper 5".
 * @param {string} name
 * @param {number} count
 * @param {{name: string}[]} tokens
 */
function freeNames(name, count, tokens) {
  if (count === 1 && !tokens.some((token) => token.name === name)) return [name];
  const { stem, number } = split(name);
  const taken = tokens.map((token) => split(token.name)).filter((other) => other.stem === stem);
  const first = Math.max(number, ...taken.map((other) => other.number + 1));
  return Array.from({ length: count }, (_, copy) => `${stem} ${first + copy}`);
}

/** A name with no number is the first of its kind. @param {string} name */
function split(name) {
  const [, stem = name, number = 1] = NUMBERED.exec(name) ?? [];
  return { stem, number: Number(number) };
}
