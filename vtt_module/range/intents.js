// The forms that every tabletop shares speak in intents. At a kept table each is a frame, almost as it stands.

import { NOBODY } from "../core/snapshots.js";

/** @import {Frame, Shot} from "../core/types.js" */

/** With no target picked, a shot is at the bridge's stand-in. @param {Partial<Shot>} shot */
const aimed = (shot) => ({ ...shot, targets: shot.targets?.length ? shot.targets : [NOBODY] });

/** @param {{do: string} & Record<string, any>} intent @returns {Frame} */
export function frameOf({ do: type, card, cards, shots, ...rest }) {
  if (type === "act" || type === "odds") return { type, ...aimed(rest) };
  if (type === "declare" || type === "forecast") return { type, ...rest, attacks: shots.map(aimed) };
  return { type, ...rest, journal: undefined, event: card, events: cards };
}
