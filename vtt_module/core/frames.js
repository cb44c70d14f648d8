// Each intent as the frame that carries it to the bridge, with the sheets as they are now.

import { Refused, refusedAs } from "./refused.js";
import { Snapshots } from "./snapshots.js";
import { withoutEmpty, withoutNulls } from "./values.js";
import { say } from "./words.js";

/** @import {Table} from "./click.js" */
/** @import {Query} from "./intents.js" */
/** @import {Card, CardRef, Frame, Intent, Shot, Tabletop, User} from "./types.js" */
/** @typedef {Exclude<Intent, Query>} HostIntent What only the host can do. */

/**
 * The id under which the bridge knows an intent. It starts with the user's, so that no player can take another's id, or a
 * turn's, before it is used. A turn's is the same whichever GM ends it, and so is that of what a GM does `ofTurn`.
 * @type {(intent: Intent, user: User) => string}
 */
export function commandId(intent, user) {
  if (intent.do === "end_turn" || (user.gm && intent.ofTurn)) return `turn/${intent.id}`;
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
  const byShooter = intent.do === "act" || intent.do === "odds" || intent.do === "declare" || intent.do === "forecast";
  const own = byShooter ? [intent.shooter] : intent.do === "react" ? [intent.token] : intent.do === "perform" ? (intent.targets ?? []) : [];
  if (!user.gm && own.length === 0) throw new Refused("forbidden", say("ENFILADE.Host.GmOnly"));
  for (const token of user.gm ? [] : own) {
    if (!(await tabletop.controls(user, token))) throw new Refused("forbidden", say("ENFILADE.Host.NotYours"));
  }
  if (intent.do === "settings") return { type: "settings", user, settings: intent.settings };
  if (intent.do === "apply_all") return { type: intent.do, user, seen, ...(await toApplyAll(intent, { tabletop, describe, cardOf })) };

  const cardless = byShooter || intent.do === "end_turn" || (intent.do === "perform" && intent.card === undefined);
  const card = /** @type {Card} */ (cardless ? undefined : await cardOf(/** @type {CardRef} */ (intent)));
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
      const frame = dated({ type: "request", request: { ...request, ...withoutEmpty({ dice: intent.dice }) }, round, secret: intent.secret });
      return { ...frame, ...(await ownedOf(tabletop, [intent])) };
    }
    case "declare": {
      const requests = [];
      for (const shot of intent.shots) {
        requests.push({ ...(await sheets.request(intent.shooter, shot, intent.action)), ...withoutEmpty({ dice: shot.dice }) });
      }
      return { ...dated({ requests, round: await tabletop.round(intent.shooter), secret: intent.secret }), ...(await ownedOf(tabletop, intent.shots)) };
    }
    case "forecast": {
      const requests = [];
      for (const shot of intent.shots) requests.push(await sheets.request(intent.shooter, shot));
      return dated({ requests, holding: intent.holding, round: await tabletop.round(intent.shooter) });
    }
    case "perform": {
      const { ruleset, action, options = {}, dice, secret } = intent;
      const request = { ruleset, action, targets: await sheets.playedUnder(ruleset, intent.targets ?? []), options };
      return dated({ request: { ...request, ...withoutEmpty({ dice }) }, secret });
    }
    case "approve": {
      const request = await sheets.request(card.shooter.id, shotOn(card, intent.options), card.action);
      if (request.ruleset !== card.ruleset) throw new Refused("not_allowed", say("ENFILADE.Host.RulesetChanged", { name: card.shooter.name }));
      return dated({ request: { ...request, ...withoutEmpty({ dice: intent.dice }) }, round: await tabletop.round(card.shooter.id) });
    }
    case "react": {
      const request = card.status === "waiting" ? await toFire(sheets, card, tabletop) : await sheets.reading(card, shotOn(card));
      return { ...dated({ token: intent.token, choice: intent.choice, round: await tabletop.round(card.shooter.id) }), request };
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
 * A card that has nothing for any token on the table is passed over.
 * @param {{journal: string, cards: number[]}} intent
 * @param {Omit<Table, "applier">} table
 */
async function toApplyAll({ journal, cards: numbers }, { tabletop, describe, cardOf }) {
  const cards = [];
  const sheetIds = {};
  for (const number of numbers) {
    const card = await cardOf({ journal, card: number });
    const sheets = new Snapshots(tabletop, await describe(), card);
    cards.push({ event: card.card, targets: await sheets.stillOwed(card) });
    Object.assign(sheetIds, sheets.sheetIds);
  }
  return { cards, ...withoutEmpty({ sheet_ids: sheetIds }) };
}

/**
 * Which of the targets are players', if the tabletop can ask them a question.
 * @param {Tabletop} tabletop
 * @param {Shot[]} shots
 */
async function ownedOf(tabletop, shots) {
  if (!tabletop.playerOwns) return {};
  const owned = [];
  for (const token of new Set(shots.flatMap(({ targets }) => targets ?? []))) if (await tabletop.playerOwns(token)) owned.push(token);
  return { owned };
}

/**
 * An answer stands even if its attack can no longer be read. The attack is then left to the GM.
 * @param {Snapshots} sheets
 * @param {Card} card
 * @param {Tabletop} tabletop
 */
function toFire(sheets, card, tabletop) {
  return sheets.request(card.shooter.id, shotOn(card), card.action).catch((error) => {
    if (!(error instanceof Refused) || refusedAs(error, "unavailable")) throw error;
    tabletop.warn(say("ENFILADE.Host.NotFired", { name: card.shooter.name, reason: error.message }));
    return {};
  });
}

/**
 * @param {Card} card
 * @param {Record<string, unknown>} [changes] To its options.
 */
function shotOn({ weapon, targets, options }, changes) {
  return { weapon: weapon.id, targets: targets.map(({ id }) => id), options: withoutNulls({ ...options, ...changes }) };
}
