// Who is firing what at whom. Each shooter keeps their own weapon, targets and options.

import { newId, same } from "../core/values.js";
import { optionsByMode } from "../ui/fields.js";

/** @import {Ask, Field, ModeOdds, Ruleset, Weapon} from "../core/types.js" */
/** @import {View} from "./range.js" */
/** @import {Token} from "./tokens.js" */
/** @typedef {Record<string, any>} Options */
/** `guns` has the options of each weapon in its last declaration. @typedef {{weapon?: string, targets?: string[], options?: Options, guns?: Record<string, Options>}} Choice */
/** `between` has what a map would say of each shooter and target, as far as the card `heard`. @typedef {{shooter: string | null, of: Record<string, Choice>, between?: Record<string, Options>, heard?: number}} Aims */
/** @typedef {{shooter: Token, weapon: Weapon | undefined, targets: Token[], options: Options}} Aim */

/** The range has no map, so these are asked once for each pair of tokens. @param {Field} field */
export const isOfPair = ({ from_map }) => from_map === "hexes" || from_map === "side";

/** @type {(shooter: string, target: string | undefined) => string} */
export const pairKey = (shooter, target) => JSON.stringify([shooter, target]);

/** What a shot at this target starts with. @type {(aims: Aims, shooter: string, target: string | undefined) => Options} */
export const optionsAt = ({ of, between }, shooter, target) => ({ ...of[shooter]?.options, ...between?.[pairKey(shooter, target)] });

/**
 * The aim as it stands, passing over whatever has left the scene. Null when the user has no token to fire.
 * @param {Aims} aims
 * @param {Token[]} tokens
 * @returns {Aim | null}
 */
export function currentAim(aims, tokens) {
  const own = tokens.filter(({ yours }) => yours);
  const shooter = own.find(({ id }) => id === aims.shooter) ?? own.find(({ side }) => side === "player") ?? own.at(0);
  if (!shooter) return null;

  const { weapon, targets: ids } = aims.of[shooter.id] ?? {};
  const { weapons } = shooter;
  const foes = tokens.filter(({ side }) => side !== shooter.side);
  const targets = ids?.flatMap((id) => tokens.filter((token) => token.id === id)) ?? foes.slice(0, 1);
  return { shooter, weapon: weapons.find(({ id }) => id === weapon) ?? weapons.at(0), targets, options: optionsAt(aims, shooter.id, targets[0]?.id) };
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
    return !once && !isOfPair(field) && !same(options[field.name], field.default);
  });
}

/**
 * What pressing each fire mode would send, and the question whose answer goes on those buttons.
 * @param {Ruleset} ruleset
 * @param {Aim & {weapon: Weapon}} aim
 */
export const oddsQuestion = (ruleset, aim) => ({ ...shotOf(aim), options_by_mode: optionsByMode(ruleset, aim.options, firerOf(aim)) });

/** The first option that the rules need and nobody has given. @type {(ruleset: Ruleset, options: Options) => Field | undefined} */
export const unsaid = (ruleset, options) => ruleset.fields.options.find(({ name, required }) => required && !(name in options));

/** @param {Aim} aim */
export const firerOf = ({ shooter, weapon, targets }) => ({ shooter: shooter.fields, weapon, target: targets[0]?.fields });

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
    if (!aim?.weapon || !ruleset.odds || unsaid(ruleset, aim.options)) return null;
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
