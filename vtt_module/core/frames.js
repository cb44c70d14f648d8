// Each intent as the frame that carries it to the bridge, with the sheets as they are now.

import { Refused } from "./refused.js";
import { gone, NOBODY, Snapshots } from "./snapshots.js";
import { say } from "./words.js";

/** @import {EventApplier} from "./event-applier.js" */
/** @import {Card, CardRef, Description, Frame, Intent, Tabletop, User} from "./types.js" */
/** @typedef {Exclude<Intent, {do: "describe"|"import"|"card"}>} HostIntent What only the host can do. */

/**
 * The id under which the bridge knows an intent. It starts with the user's, so that no player can take another's id, or a
 * turn's, before it is used. A turn's is the same whichever GM ends it.
 * @param {Intent} intent
 * @param {User} user
 */
export function commandId(intent, user) {
  if (intent.do === "end_turn") return `turn/${intent.id}`;
  return `${user.id.replace(/[%:/]/g, encodeURIComponent)}:${intent.id}`;
}

/**
 * Refuses a card whose number would now name some other attack.
 * @param {CardRef} card
 * @param {string|null} journal
 */
export function requireJournal(card, journal) {
  if (card.journal !== journal) throw new Refused("conflict", say("ENFILADE.Host.OtherJournal"));
}

/**
 * Must be called between events.
 * @param {HostIntent} intent
 * @param {User} user
 * @param {{tabletop: Tabletop, description: Description, applier: EventApplier}} table
 * @returns {Promise<Frame>} Without its id and user.
 */
export async function frameFor(intent, user, { tabletop, description, applier }) {
  const sheets = new Snapshots(tabletop, description);
  const { seen } = applier;
  /** @type {(token: string) => Promise<object>} */
  const moment = async (token) => ({ seen, round: (await tabletop.round(token)) ?? undefined });
  /** @type {(ref: CardRef) => Promise<Card>} */
  const cardOf = (ref) => applier.send({ type: "card", event: ref.card, formats: [] });

  if ("shooter" in intent && !user.gm && !(await tabletop.controls(user, intent.shooter))) {
    throw new Refused("forbidden", say("ENFILADE.Host.NotYours"));
  }

  switch (intent.do) {
    case "act": {
      const { action, shooter, weapon, targets, options, dice, secret } = intent;
      const request = await sheets.request(action, shooter, { weapon, targets, options });
      return { type: "request", request: { ...request, dice }, secret: secret || undefined, ...(await moment(shooter)) };
    }
    case "declare": {
      const requests = [];
      for (const shot of intent.shots) requests.push(await sheets.request("attack", intent.shooter, shot));
      return { type: "declare", requests, secret: intent.secret || undefined, ...(await moment(intent.shooter)) };
    }
    case "odds": {
      const { shooter, weapon, targets, options } = intent;
      const request = await sheets.request("attack", shooter, { weapon, targets, options });
      return { type: "odds", request, ...(await moment(shooter)) };
    }
    case "approve": {
      const card = await cardOf(intent);
      const request = { ...(await readAgain(card, intent.options, sheets)), dice: intent.dice };
      return { type: "approve", event: intent.card, request, ...(await moment(card.shooter.id)) };
    }
    case "amend": {
      const request = await readAgain(await cardOf(intent), intent.options, sheets);
      return { type: "amend", event: intent.card, options: intent.options, dice: intent.dice, seen, request };
    }
    case "apply": {
      const targets = await targetsToApply(await cardOf(intent), intent.targets, sheets, tabletop);
      return { type: "apply", event: intent.card, seen, targets };
    }
    case "decline":
      return { type: "decline", event: intent.card, reason: intent.reason || undefined };
    case "undo":
    case "restore":
      return { type: intent.do, event: intent.card };
    case "settings":
      return { type: "settings", settings: intent.settings };
    case "end_turn": {
      const combatants = [];
      for (const token of new Set(intent.combatants)) combatants.push(await sheets.combatant(token));
      return { type: "end_turn", seen, round: intent.round, ends: intent.ends, combatants: combatants.filter(Boolean) };
    }
  }
}

/**
 * A card's request, from the sheets as they are now.
 * @param {Card} card
 * @param {Record<string, unknown>|undefined} changes To its options.
 * @param {Snapshots} sheets
 */
async function readAgain(card, changes, sheets) {
  const options = Object.fromEntries(Object.entries({ ...card.options, ...changes }).filter(([, value]) => value != null));
  const shot = { weapon: card.weapon.id, targets: card.targets.map(({ id }) => id), options };
  const request = await sheets.request(card.action, card.shooter.id, shot, [card.shooter, ...card.targets]);
  if (request.ruleset === card.ruleset) return request;
  throw new Refused("not_allowed", say("ENFILADE.Host.RulesetChanged", { name: card.shooter.name }));
}

/**
 * A target that has gone does not keep the damage from the others.
 * @param {Card} card
 * @param {string[]|undefined} chosen All that were harmed, if left out.
 * @param {Snapshots} sheets
 * @param {Tabletop} tabletop
 */
async function targetsToApply(card, chosen, sheets, tabletop) {
  if (chosen?.some((token) => !card.targets.some(({ id }) => id === token))) {
    throw new Refused("invalid_request", say("ENFILADE.Host.NotOnCard"));
  }
  const wanted = card.targets.filter(({ id, harmed }) => id !== NOBODY && (chosen ? chosen.includes(id) : harmed));
  if (wanted.length === 0) throw new Refused("conflict", say("ENFILADE.Host.NothingToApply"));
  const owed = wanted.filter(({ applied }) => !applied);
  if (owed.length === 0) throw new Refused("conflict", say("ENFILADE.Host.AlreadyApplied"));

  const targets = [];
  const missing = [];
  for (const { id, name } of owed) {
    const target = await sheets.target(id, card.ruleset);
    if (target) targets.push(target);
    else missing.push(name);
  }
  if (targets.length === 0) throw gone(owed[0].id, owed, "ENFILADE.Host.TargetGone");
  for (const name of missing) tabletop.warn(say("ENFILADE.Host.PassedOver", { name }));
  return targets;
}
