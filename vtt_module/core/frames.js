// Each intent as the frame that carries it to the bridge, with the sheets as they are now.

import { Refused } from "./refused.js";
import { Snapshots } from "./snapshots.js";
import { withoutNulls } from "./values.js";
import { say } from "./words.js";

/** @import {Table} from "./click.js" */
/** @import {Card, Frame, Intent, Tabletop, User} from "./types.js" */
/** @typedef {Exclude<Intent, {do: "describe"|"import"|"card"}>} HostIntent What only the host can do. */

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
  const card = byShooter || intent.do === "settings" || intent.do === "end_turn" ? undefined : await cardOf(intent);
  const sheets = new Snapshots(tabletop, await describe(), card);
  const fields = await fieldsFor(intent, /** @type {Card} */ (card), sheets, tabletop);
  const dated = intent.do !== "settings" && intent.do !== "decline";
  return { type: intent.do, user, event: card?.card, ...fields, ...(dated && { seen, sheet_ids: unlessEmpty(sheets.sheetIds) }) };
}

/**
 * @param {HostIntent} intent
 * @param {Card} card The one that the intent names, if it names one.
 * @param {Snapshots} sheets
 * @param {Tabletop} tabletop
 */
async function fieldsFor(intent, card, sheets, tabletop) {
  const roundOf = async (/** @type {string} */ token) => (await tabletop.round(token)) ?? undefined;
  switch (intent.do) {
    case "act":
    case "odds": {
      const { shooter, weapon, targets, options = {}, action } = intent;
      const request = await sheets.request(shooter, { weapon, targets, options }, action);
      const round = await roundOf(shooter);
      if (intent.do === "odds") return { request, round };
      return { type: "request", request: { ...request, dice: unlessEmpty(intent.dice) }, round, secret: intent.secret || undefined };
    }
    case "declare": {
      const requests = [];
      for (const shot of intent.shots) requests.push(await sheets.request(intent.shooter, shot, intent.action));
      return { requests, round: await roundOf(intent.shooter), secret: intent.secret || undefined };
    }
    case "approve": {
      const request = await sheets.request(card.shooter.id, shotOn(card, intent.options), card.action);
      if (request.ruleset !== card.ruleset) throw new Refused("not_allowed", say("ENFILADE.Host.RulesetChanged", { name: card.shooter.name }));
      return { request: { ...request, dice: unlessEmpty(intent.dice) }, round: await roundOf(card.shooter.id) };
    }
    case "amend":
      return { options: intent.options, dice: unlessEmpty(intent.dice), request: await sheets.reading(card, shotOn(card, intent.options)) };
    case "undo":
    case "restore":
      return { request: await sheets.reading(card, shotOn(card)) };
    case "apply":
      return { targets: await sheets.toApply(card, intent.targets) };
    case "decline":
      return { reason: intent.reason || undefined };
    case "settings":
      return { settings: intent.settings };
    case "end_turn": {
      const combatants = [];
      for (const token of new Set(intent.combatants)) combatants.push(await sheets.combatant(token));
      return { round: intent.round, ends: intent.ends, combatants: combatants.filter(Boolean) };
    }
  }
}

/** @param {object} [values] */
const unlessEmpty = (values = {}) => (Object.keys(values).length > 0 ? values : undefined);

/**
 * @param {Card} card
 * @param {Record<string, unknown>} [changes] To its options.
 */
function shotOn({ weapon, targets, options }, changes) {
  return { weapon: weapon.id, targets: targets.map(({ id }) => id), options: withoutNulls({ ...options, ...changes }) };
}
