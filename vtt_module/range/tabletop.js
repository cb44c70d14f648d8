// The range as core's host meets it.

import { applyEffects, isStamped, unwritable } from "../core/effects.js";
import { sheet } from "./tokens.js";

/** @import {Ruleset, TableEvent, Tabletop, User} from "../core/types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Token} from "./tokens.js" */

/**
 * @param {Pick<User, "gm">} user
 * @param {Token | undefined} token
 */
export const controls = (user, token) => user.gm || token?.side === "player";

/**
 * @param {Scene} scene
 * @param {object} page
 * @param {(name: string) => Ruleset | undefined} page.ruleset
 * @param {() => boolean} page.showsNumbers
 * @param {(message: string) => void} page.warn
 * @returns {Tabletop}
 */
export function rangeTabletop(scene, { ruleset, showsNumbers, warn }) {
  return {
    loadCursor: async () => scene.cursor.read(),
    saveCursor: async (cursor) => scene.cursor.write(cursor),
    controls: async (user, id) => controls(user, scene.token(id)),
    round: async (id) => (scene.token(id) ? scene.round : null),
    show: async (card, event) => scene.post(card, showsNumbers(), tally(event)),
    warn,

    async read(id) {
      const token = scene.token(id);
      return token ? sheet(token) : null;
    },

    async write(id, effects, stamp) {
      scene.change(id, (token) => {
        if (isStamped(token.stamp, stamp)) return token;
        const { fields, weapons } = applyEffects(sheet(token), effects, ruleset(token.profile.ruleset));
        return { ...token, stamp, profile: { ...token.profile, fields, weapons } };
      });
      const token = scene.token(id);
      return { effects: token ? unwritable(sheet(token), effects, ruleset(token.profile.ruleset)) : effects };
    },
  };
}

/** @param {TableEvent} event */
function tally({ outcome }) {
  if (!outcome) return undefined;
  /** @type {{id: string, hits: number}[]} */
  const targets = outcome.targets;
  return { spent: outcome.ammo.spent, hits: Object.fromEntries(targets.map(({ id, hits }) => [id, hits])) };
}
