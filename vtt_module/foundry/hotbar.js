// A gun that is dragged to the hotbar becomes a macro that attacks with it.

import { isOurs } from "./entry-points.js";
import { iconAt } from "./icons.js";
import { adapterFor, systemAdapter } from "./sheets/index.js";
import { MODULE } from "./stored.js";
import { warnOnFailure } from "./text.js";

/** @import {ActorDoc, Gun, ItemDoc, Values} from "./sheets/index.js" */

/** @type {(data: Values) => Gun|null} */
function gunIn({ type, uuid }) {
  // Anything else, such as an item in a compendium, is no actor's.
  const item = type === "Item" && /^(Actor|Scene)\./.test(uuid) ? /** @type {ItemDoc|null} */ (fromUuidSync(uuid)) : null;
  return item && { actor: item.actor, weapon: item.id };
}

/** It names no token, so it serves each copy of the actor. @type {(actor: ActorDoc, id: string, slot: number) => Promise<void>} */
async function place(actor, id, slot) {
  const weapons = adapterFor(actor)?.summary(actor).weapons ?? [];
  const name = weapons.find((weapon) => weapon.id === id)?.name ?? id;
  const hasTwin = weapons.some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase());
  const command = `await game.modules.get("${MODULE}").api.attack({ weapon: ${JSON.stringify(hasTwin ? id : name)} });`;
  const made = game.macros.find((macro) => macro.command === command && macro.isOwner);
  const macro = made ?? (await Macro.create({ name, type: "script", command, img: actor.items.get(id)?.img ?? iconAt("aim") }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

// A system that gets to the drop first makes a macro of its own, which comes to us through its entry point.
export function takeDroppedGuns() {
  Hooks.on("hotbarDrop", (_hotbar, data, slot) => {
    const gun = game.settings.get(MODULE, "sheetGuns") && (systemAdapter()?.dropped?.(data) ?? gunIn(data));
    if (!gun || !isOurs(gun)) return true;
    warnOnFailure(() => gun.actor && gun.weapon && place(gun.actor, gun.weapon, slot));
    return false;
  });
}
