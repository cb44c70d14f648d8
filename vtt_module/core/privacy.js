// What may be said to a player.

import { Refused } from "./refused.js";
import { say } from "./words.js";

/** @import {Card, Description, ModeOdds, Refusal} from "./types.js" */

/** A refusal in a tabletop's words about a sheet that is not the asker's, which may quote a hidden number. */
export class ForGm extends Refused {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} forPlayers Said to a player instead.
   */
  constructor(code, message, forPlayers) {
    super(code, message);
    this.forPlayers = forPlayers;
  }
}

/** How the bridge names a field of a target or of the scene, just before it quotes the value. */
const FOES_FIELD = /\b(targets\[\d+\]|scene)\.\w/;

/** @param {Refusal} refusal */
export const mayQuoteHidden = (refusal) =>
  refusal instanceof ForGm || (refusal.code === "invalid_request" && FOES_FIELD.test(refusal.message));

/**
 * @param {Refusal} refusal
 * @returns {Refusal}
 */
export function playersRefusal(refusal) {
  if (refusal instanceof ForGm) return { code: refusal.code, message: refusal.forPlayers };
  const message = mayQuoteHidden(refusal) ? say("ENFILADE.Host.TargetSheet") : refusal.message;
  return { code: refusal.code, message };
}

/** @param {Card} card */
export function playersCard({ journal, card, seq, status, secret, players }) {
  if (secret) throw new Refused("forbidden", say("ENFILADE.Host.SecretCard"));
  return { journal, card, seq, status, players };
}

/**
 * @param {ModeOdds} odds
 * @returns {ModeOdds}
 */
export function playersOdds(odds) {
  return { ...odds, modes: odds.modes.map((mode) => (mode.error ? { ...mode, error: playersRefusal(mode.error) } : mode)) };
}

/**
 * A ready scene holds its foes' numbers, and a plug-in's fault may name the GM's files.
 * @param {Description} description
 * @returns {Description}
 */
export function playersDescription(description) {
  return { ...description, rulesets: description.rulesets.map((ruleset) => ({ ...ruleset, cast: [] })), faults: [] };
}
