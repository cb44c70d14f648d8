// Each intent as the frame that carries it to the bridge, with the sheets as they are now.

import { Refused } from "./refused.js";
import { Snapshots } from "./snapshots.js";
import { withoutEmpty, withoutNulls } from "./values.js";
import { say } from "./words.js";

/** @import {Table} from "./click.js" */
/** @import {Card, Frame, Intent, User} from "./types.js" */
/** @typedef {Exclude<Intent, {do: "describe"|"check"|"import"|"card"}>} HostIntent What only the host can do. */

/**
 * The id under which the bridge knows an intent. It starts with the user's, so that no player can take another's id, or a
 * turn's, before it is used. A turn's is the same whichever GM ends it.
 * @type {(intent: Intent, user: User) => string}
 */
export function commandId(intent, user) {
  if (intent.do === "end_turn") return `turn/${intent.id}`;
  return `${user.id.replace(/[%:/]/g, encodeURIComponent)}:${intent.id}`;
}

/**
 * Must be called between events.
 * @param {HostIntent} intent
 * @param {User} user
 * @param {Table} table
 * @returns {Promise<Frame>} Without its id.
 */
export async function frameFor(intent, user, { tabletop, applier: { seen }, describe, cardOf }) {
  // The bridge says who may do what. But it is the host that reads the sheets, and for a player only from their own token.
  const byShooter = intent.do === "act" || intent.do === "odds" || intent.do === "declare";
  if (!user.gm && !(byShooter && (await tabletop.controls(user, intent.shooter)))) {
    throw new Refused("forbidden", say(byShooter ? "ENFILADE.Host.NotYours" : "ENFILADE.Host.GmOnly"));
  }
  if (intent.do === "settings") return { type: "settings", user, settings: intent.settings };

  const card = /** @type {Card} */ (byShooter || intent.do === "end_turn" ? undefined : await cardOf(intent));
  const sheets = new Snapshots(tabletop, await describe(), card);
  /** A frame that holds readings says which event they had seen, and which sheets they came from. @param {object} fields */
  const dated = (fields) => ({ type: intent.do, user, event: card?.card, seen, ...withoutEmpty({ ...fields, sheet_ids: sheets.sheetIds }) });
  switch (intent.do) {
    case "act":
    case "odds": {
      const { shooter, weapon, targets, options = {}, action } = intent;
      const request = await sheets.request(shooter, { weapon, targets, options }, action);
      const round = await tabletop.round(shooter);
      if (intent.do === "odds") {
        const modes = intent.options_by_mode ?? {};
        return dated({ request, round, options_by_mode: modes, weapon_by_mode: await sheets.weaponByMode(shooter, weapon, modes, request.weapon) });
      }
      return dated({ type: "request", request: { ...request, ...withoutEmpty({ dice: intent.dice }) }, round, secret: intent.secret });
    }
    case "declare": {
      const requests = [];
      for (const shot of intent.shots) {
        requests.push({ ...(await sheets.request(intent.shooter, shot, intent.action)), ...withoutEmpty({ dice: shot.dice }) });
      }
      return dated({ requests, round: await tabletop.round(intent.shooter), secret: intent.secret });
    }
    case "approve": {
      const request = await sheets.request(card.shooter.id, shotOn(card, intent.options), card.action);
      if (request.ruleset !== card.ruleset) throw new Refused("not_allowed", say("ENFILADE.Host.RulesetChanged", { name: card.shooter.name }));
      return dated({ request: { ...request, ...withoutEmpty({ dice: intent.dice }) }, round: await tabletop.round(card.shooter.id) });
    }
    case "amend":
      return dated({ options: intent.options, dice: intent.dice, request: await sheets.reading(card, shotOn(card, intent.options)) });
    case "undo":
    case "restore":
      return dated({ request: await sheets.reading(card, shotOn(card)) });
    case "apply":
      return dated({ targets: await sheets.toApply(card, intent.targets) });
    case "decline":
      return { type: "decline", user, event: card.card, reason: intent.reason || undefined };
    case "end_turn": {
      const combatants = [];
      for (const token of new Set(intent.combatants)) combatants.push(await sheets.combatant(token));
      return dated({ round: intent.round, ends: intent.ends, combatants: combatants.filter(Boolean) });
    }
  }
}

/**
 * @param {Card} card
 * @param {Record<string, unknown>} [changes] To its options.
 */
function shotOn({ weapon, targets, options }, changes) {
  return { weapon: weapon.id, targets: targets.map(({ id }) => id), options: withoutNulls({ ...options, ...changes }) };
}
