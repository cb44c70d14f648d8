// What a click on a gun in a game system's own sheet does.

import { api } from "../api.js";
import { reporting } from "../text.js";
import { tokenFor } from "../tokens.js";

/** @import {Gun} from "../sheets/index.js" */

/** The guns whose dialog is open or on its way, which a second click must not open again. @type {Set<string>} */
const busy = new Set();

/** @param {Gun} gun */
export async function fireFromSheet({ actor, weapon, token }) {
  const key = `${actor?.uuid} ${weapon}`;
  if (!actor || busy.has(key)) return;
  busy.add(key);
  await reporting(() => api.attack({ token: token ?? tokenFor(actor), weapon }));
  busy.delete(key);
}
