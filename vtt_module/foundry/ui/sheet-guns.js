// What a click on a gun in a game system's own sheet does.

import { DOUBLE_MS } from "../../ui/double-press.js";
import { api } from "../api.js";
import { warnOnFailure } from "../text.js";
import { tokenFor } from "../tokens.js";

/** @import {Gun} from "../sheets/index.js" */

let last = { gun: "", at: 0 };

/** A double click counts once. A later click opens the dialog afresh, on top and with the targets as they are now. @param {Gun} gun */
export async function fireFromSheet({ actor, weapon, token }) {
  const click = { gun: `${actor?.uuid} ${weapon}`, at: performance.now() };
  if (!actor || (click.gun === last.gun && click.at - last.at < DOUBLE_MS)) return;
  last = click;
  await warnOnFailure(() => api.attack({ token: token ?? tokenFor(actor), weapon }));
  if (last === click) last = { gun: "", at: 0 };
}
