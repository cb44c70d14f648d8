// Who is firing what at whom. Each shooter keeps their own weapon, targets and options.

import { newId, same } from "../core/values.js";
import { optionsByMode } from "../ui/fields.js";

/** @import {Ask, Field, ModeOdds, Ruleset, Weapon} from "../core/types.js" */
/** @import {View} from "./range.js" */
/** @import {Token} from "./tokens.js" */
/** @typedef {{weapon?: string, targets?: string[], options?: Record<string, any>}} Choice */
/** @typedef {{shooter: string | null, of: Record<string, Choice>}} Aims */
/** @typedef {{shooter: Token, weapon: Weapon | undefined, targets: Token[], options: Record<string, any>}} Aim */

/** The range has no map, so its targets stand this far off until someone says otherwise. */
const DEFAULT_HEXES = 6;

/**
 * The aim as it stands, passing over whatever has left the scene. Null when the user has no token to fire.
 * @param {Aims} aims
 * @param {Token[]} tokens
 * @param {Ruleset} ruleset
 * @returns {Aim | null}
 */
export function currentAim(aims, tokens, ruleset) {
  const own = tokens.filter(({ yours }) => yours);
  const shooter = own.find(({ id }) => id === aims.shooter) ?? own.find(({ side }) => side === "player") ?? own.at(0);
  if (!shooter) return null;

  const { weapon, targets, options } = aims.of[shooter.id] ?? {};
  const { weapons } = shooter;
  const distances = ruleset.fields.options.filter((field) => field.required && field.from_map === "hexes");
  return {
    shooter,
    weapon: weapons.find(({ id }) => id === weapon) ?? weapons.at(0),
    targets: targets?.flatMap((id) => tokens.filter((token) => token.id === id))
      ?? tokens.filter(({ side }) => side !== shooter.side).slice(0, 1),
    options: { ...Object.fromEntries(distances.map(({ name }) => [name, DEFAULT_HEXES])), ...options },
  };
}

/** The aim, as an intent names it. @param {Aim & {weapon: Weapon}} aim */
export const shotOf = ({ shooter, weapon, targets, options }) => ({ shooter: shooter.id, weapon: weapon.id, targets: targets.map(({ id }) => id), options });

/**
 * The options of one attack that the next macro should carry on with: the state of the fight, not that shot's own.
 * @param {Ruleset} ruleset
 * @param {Record<string, any>} options
 */
export function lasting(ruleset, options) {
  return picked(ruleset, options, (field) => {
    const once = field.once || field.name === "mode" || ["targets", "numbers", "text"].includes(field.kind);
    return !once && !same(options[field.name], field.default);
  });
}

/**
 * What pressing each fire mode would send, and the question whose answer goes on those buttons.
 * @param {Ruleset} ruleset
 * @param {Aim & {weapon: Weapon}} aim
 */
export const oddsQuestion = (ruleset, aim) => ({ ...shotOf(aim), options_by_mode: optionsByMode(ruleset, aim.options, firerOf(aim)) });

/** @param {Aim} aim */
export const firerOf = ({ shooter, weapon }) => ({ shooter: shooter.fields, weapon });

/**
 * @param {Ruleset} ruleset
 * @param {Record<string, any>} options
 * @param {(field: Field) => boolean} wanted
 * @returns {Record<string, any>}
 */
export function picked(ruleset, options, wanted) {
  const fields = ruleset.fields.options.filter((field) => options[field.name] != null && wanted(field));
  return Object.fromEntries(fields.map(({ name }) => [name, options[name]]));
}

/**
 * The odds on the macro buttons, asked for again whenever anything that they rest on changes.
 * @param {Ask} ask
 * @param {() => void} redraw
 * @returns {(view: View) => ModeOdds | null} The odds for a view; null until they are known.
 */
export function oddsCache(ask, redraw) {
  let [asked, askedFor] = ["", ""];
  /** @type {ModeOdds | null} */
  let odds = null;
  /** A new one comes with each change of settings, and each time that the bridge is back. @type {View["description"] | undefined} */
  let described;

  return ({ aim, ruleset, user, description, seq }) => {
    if (!aim?.weapon || !ruleset.odds) return null;
    const shot = oddsQuestion(ruleset, { ...aim, weapon: aim.weapon });
    const question = JSON.stringify([shot, user, seq]);
    if (question !== asked || description !== described) {
      // The old odds stay up until the new ones come, so that the buttons do not flicker, unless they were someone else's.
      const whose = `${user.id} ${shot.shooter} ${shot.weapon}`;
      // Their note stays even then, or the buttons would jump.
      if (whose !== askedFor) odds &&= { ...odds, modes: [] };
      [asked, askedFor, described] = [question, whose, description];
      ask({ id: newId(), do: "odds", ...shot }).then((answer) => {
        if (asked !== question) return;
        odds = answer.ok ? answer.result : null;
        redraw();
      });
    }
    return odds;
  };
}
