// Healing from 0 on a game system's own sheet or bar lifts our Down icon. The browser that heals does it, so no GM is needed.

import { attempt } from "../core/values.js";
import { isDown, showCondition } from "./icons.js";
import { adapterFor } from "./sheets/index.js";
import { MODULE } from "./stored.js";
import { warnOnFailure } from "./text.js";

/** @import {ActorDoc, ItemDoc} from "./sheets/index.js" */

/** The actors that were down at 0 when this browser last began to change them. @type {Set<string>} */
const emptied = new Set();

/** @type {(actor: ActorDoc) => number} NaN if it keeps no count, or cannot be read. */
const hitPoints = (actor) => attempt(() => adapterFor(actor)?.summary(actor).fields.hp) ?? NaN;

/** @type {(actor: ActorDoc|null, changes: object) => void} */
function beforeUpdate(actor, changes) {
  if (!actor) return;
  // An event's own changes bear a stamp, and bring their conditions with them.
  const byHand = !foundry.utils.getProperty(changes, `flags.${MODULE}.stamp`);
  if (byHand && isDown(actor) && hitPoints(actor) <= 0) emptied.add(actor.uuid);
  else emptied.delete(actor.uuid);
}

/** @type {(actor: ActorDoc|null, userId: string) => void} */
function afterUpdate(actor, userId) {
  if (!actor || userId !== game.user.id || !(hitPoints(actor) > 0) || !emptied.delete(actor.uuid)) return;
  warnOnFailure(() => showCondition(actor, "down", false));
}

export function followHealing() {
  Hooks.on("preUpdateActor", (actor, changes) => beforeUpdate(actor, changes));
  Hooks.on("updateActor", (actor, _changes, _options, userId) => afterUpdate(actor, userId));
  // A profile's hit points may point at an item.
  Hooks.on("preUpdateItem", (/** @type {ItemDoc} */ item, changes) => beforeUpdate(item.actor, changes));
  Hooks.on("updateItem", (/** @type {ItemDoc} */ item, _changes, _options, userId) => afterUpdate(item.actor, userId));
}
