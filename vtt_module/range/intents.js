// The forms that every tabletop shares speak in intents. At a kept table each is a frame, almost as it stands.

/** @import {Frame} from "../core/types.js" */

/** @param {{do: string} & Record<string, any>} intent @returns {Frame} */
export function frameOf({ do: type, card, shots, ...rest }) {
  // The bridge knows its own journal.
  delete rest.journal;
  return { type, ...rest, ...(card && { event: card }), ...(shots && { attacks: shots }) };
}
