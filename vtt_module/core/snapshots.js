// Turning a tabletop's sheets into the parts of a request, by the ruleset's description.

import { withFullHealth } from "./gauges.js";
import { reasonOf, Refused, refusedAs } from "./refused.js";
import { isRecord, same } from "./values.js";
import { say } from "./words.js";

/** @import {Action, Card, Description, Field, ReadContext, Ruleset, Sheet, Shot, Tabletop} from "./types.js" */

/** The id of the stand-in that is shot at when nobody is targeted. */
export const NOBODY = "nobody";

/** The readings for one frame. */
export class Snapshots {
  /** The frame's `sheet_ids`, for the tokens read so far. @type {Record<string, string>} */
  sheetIds = {};

  #tabletop;
  #rulesets;
  #onCard;

  /**
   * @param {Tabletop} tabletop
   * @param {Description} description
   * @param {Card} [card] The one that the frame is about. It knows the names and sheets of tokens that have gone.
   */
  constructor(tabletop, { rulesets }, card) {
    this.#tabletop = tabletop;
    this.#rulesets = new Map(rulesets.map((ruleset) => [ruleset.name, ruleset]));
    this.#onCard = new Map((card ? [card.shooter, ...card.targets] : []).map((token) => [token.id, token]));
  }

  /**
   * @param {string} token The shooter's.
   * @param {Shot} shot
   * @param {Action} [action] The ruleset's first aimed one, if left out.
   */
  async request(token, shot, action) {
    const { sheet, ruleset, shooter, weapon } = await this.#shooter(token, shot);
    if (!weapon) throw new Refused("not_allowed", say("ENFILADE.Host.WeaponGone", { name: sheet.name }));
    const listed = ruleset.actions.find(({ name, aimed }) => (action ? name === action : aimed));
    const aim = listed?.aimed && (await this.#aim(sheet, shot.targets ?? [], ruleset));
    return { ruleset: ruleset.name, action: action ?? listed?.name, shooter, weapon, ...aim, options: shot.options ?? {} };
  }

  /**
   * The weapon as each fire mode would read it, where that is not as `usual`: a game system may have a skill for automatic fire.
   * @param {string} token
   * @param {string} weapon
   * @param {Record<string, Shot["options"]>} modes
   * @param {object} usual
   */
  async weaponByMode(token, weapon, modes, usual) {
    const found = [];
    for (const [mode, options] of Object.entries(modes)) {
      const read = await this.#shooter(token, { weapon, targets: [], options }).catch(() => null);
      if (read?.weapon && !same(read.weapon, usual)) found.push([mode, read.weapon]);
    }
    return Object.fromEntries(found);
  }

  /**
   * Whichever of a card's sheets can still be read, so that the bridge knows of hand edits. It never refuses.
   * @param {Card} card
   * @param {Shot} shot
   */
  async reading({ ruleset, shooter: { id }, sheet_action }, shot) {
    const own = sheet_action ? null : await this.#shooter(id, shot).catch(() => null);
    const targets = [];
    for (const token of shot.targets) targets.push(await this.#target(token, ruleset).catch(() => null));
    const { shooter, weapon } = own?.ruleset.name === ruleset ? own : {};
    return { ruleset, shooter, weapon, targets: targets.filter(Boolean) };
  }

  /**
   * A target that has gone does not keep the damage from the others.
   * @param {Card} card
   * @param {string[]} [chosen] All that were harmed, if left out.
   */
  async toApply(card, chosen = card.targets.filter(({ harmed }) => harmed).map(({ id }) => id)) {
    const tokens = chosen.filter((id) => id !== NOBODY);
    if (tokens.length === 0) throw new Refused("conflict", say("ENFILADE.Host.NothingToApply"));

    const targets = new Map();
    for (const id of tokens) targets.set(id, await this.#target(id, card.ruleset));
    const found = [...targets.values()].filter(Boolean);
    if (found.length === 0) throw this.#gone(tokens[0]);
    for (const { id, name, applied } of card.targets) if (!applied && targets.get(id) === null) this.#tabletop.warn(say("ENFILADE.Host.PassedOver", { name }));
    return found;
  }

  /** Those of a card's targets that are still there and have its damage to come. @param {Card} card */
  async stillOwed({ targets, ruleset }) {
    const found = [];
    for (const { id, name } of targets.filter(({ id, harmed, applied }) => harmed && !applied && id !== NOBODY)) {
      const target = await this.#target(id, ruleset);
      if (target) found.push(target);
      else this.#tabletop.warn(say("ENFILADE.Host.PassedOver", { name }));
    }
    return found;
  }

  /**
   * The tokens of a sheet action.
   * @param {string} name The ruleset's.
   * @param {string[]} tokens
   */
  async playedUnder(name, tokens) {
    const ruleset = this.#rulesets.get(name);
    const targets = [];
    for (const token of tokens) {
      const sheet = await this.#read(token, { role: "target", ruleset: name });
      if (!sheet) throw this.#gone(token);
      if (sheet.ruleset !== name) throw new Refused("not_allowed", say("ENFILADE.Host.OtherRuleset", { name: sheet.name, ruleset: ruleset?.label ?? name }));
      targets.push(asTarget(sheet, ruleset));
    }
    return targets;
  }

  /** @param {string} token Gives null if the rules have nothing to do for it at the end of a turn. */
  async combatant(token) {
    try {
      const sheet = await this.#read(token, { role: "combatant" });
      const ruleset = sheet && this.#rulesets.get(sheet.ruleset);
      if (!ruleset) return null;
      const target = ruleset.phases && { target: asTarget(sheet, ruleset) };
      return { ruleset: ruleset.name, shooter: part(sheet, ruleset.fields.shooter), ...target, conditions: sheet.fields.conditions };
    } catch (error) {
      if (refusedAs(error, "unavailable")) throw error;
      // One bad sheet must not leave everyone else pinned down.
      this.#tabletop.warn(say("ENFILADE.Host.CombatantSkipped", { reason: reasonOf(error) }));
      return null;
    }
  }

  /** @type {(token: string, ruleset: string) => Promise<object|null>} Null if it has gone. */
  async #target(token, ruleset) {
    const sheet = await this.#read(token, { role: "target", ruleset });
    return sheet && asTarget(sheet, this.#rulesets.get(ruleset));
  }

  /**
   * @param {string} token
   * @param {string} key What to say if no card has its name.
   */
  #gone(token, key = "ENFILADE.Host.TargetGone") {
    const name = this.#onCard.get(token)?.name;
    return new Refused("not_allowed", name ? say("ENFILADE.Host.TokenGone", { name }) : say(key));
  }

  /**
   * @param {string} token
   * @param {Shot} shot
   */
  async #shooter(token, shot) {
    const sheet = await this.#read(token, { role: "shooter", shot });
    if (!sheet) throw this.#gone(token, "ENFILADE.Host.ShooterGone");
    const ruleset = this.#rulesets.get(sheet.ruleset);
    if (!ruleset) {
      const key = sheet.ruleset ? "ENFILADE.Host.UnknownRuleset" : "ENFILADE.Host.NoSheet";
      throw new Refused("not_allowed", say(key, { name: sheet.name, ruleset: sheet.ruleset, known: [...this.#rulesets.keys()].join(", ") }));
    }
    const held = sheet.weapons.find(({ id }) => id === shot.weapon);
    const weapon = held && part({ ...held, fields: held }, ruleset.fields.weapon);
    return { sheet, ruleset, shooter: part(sheet, ruleset.fields.shooter), weapon };
  }

  /**
   * The targets, and the scene. A scene field that is a token comes from the targets' links; any other is on the shooter's sheet.
   * @param {Sheet} shooter
   * @param {string[]} tokens
   * @param {Ruleset} ruleset
   */
  async #aim(shooter, tokens, ruleset) {
    const sheets = [];
    for (const token of tokens.filter((id) => id !== NOBODY)) {
      const sheet = await this.#read(token, { role: "target", ruleset: ruleset.name });
      if (!sheet) throw this.#gone(token);
      sheets.push(sheet);
    }
    const scene = pick(ruleset.fields.scene.filter(({ kind }) => kind !== "token"), shooter.fields);
    for (const field of ruleset.fields.scene.filter(({ kind }) => kind === "token")) Object.assign(scene, await this.#linked(field, sheets, ruleset));
    return {
      targets: sheets.length > 0 ? sheets.map((sheet) => asTarget(sheet, ruleset)) : [{ id: NOBODY, name: say("ENFILADE.Host.Nobody") }],
      ...(Object.keys(scene).length > 0 && { scene }),
    };
  }

  /**
   * The token that all of the targets link to. Failing that, a row for each one that any links to, if the ruleset takes rows.
   * @param {Field} field
   * @param {Sheet[]} targets
   * @param {Ruleset} ruleset
   */
  async #linked({ name, each, fields = [] }, targets, ruleset) {
    const rows = [];
    for (const token of new Set(targets.flatMap(({ links }) => links?.[name] || []))) {
      const sheet = await this.#read(token, { role: "scene", ruleset: ruleset.name });
      if (sheet?.ruleset !== ruleset.name) continue;
      const own = targets.filter(({ links }) => links?.[name] === token).map(({ id }) => id);
      if (!each || own.length === targets.length) return { [name]: part(sheet, fields) };
      rows.push({ ...part(sheet, fields), targets: own });
    }
    return each && rows.length > 0 ? { [each]: rows } : {};
  }

  /** @type {(token: string, context: ReadContext) => Promise<Sheet|null>} */
  async #read(token, context) {
    try {
      const sheet = await this.#tabletop.read(token, { ...context, sheetId: this.#onCard.get(token)?.sheet });
      if (sheet?.sheetId) this.sheetIds[token] = sheet.sheetId;
      // To the bridge, conditions that are left out are unknown.
      return sheet && { ...sheet, fields: { ...sheet.fields, conditions: sheet.fields.conditions ?? [] } };
    } catch (error) {
      if (context.role === "shooter" || !(error instanceof Refused) || error.code === "unavailable") throw error;
      throw new Refused(error.code, error.message, say("ENFILADE.Host.TargetSheet"));
    }
  }
}

/** Another ruleset's fields would mean nothing to the attack's. @type {(sheet: Sheet, ruleset?: Ruleset) => object} */
const asTarget = (sheet, ruleset) =>
  sheet.ruleset === ruleset?.name ? part({ ...sheet, fields: withFullHealth(sheet, ruleset.gauges) }, ruleset.fields.target) : part(sheet, []);

/** @type {(sheet: Pick<Sheet, "id"|"name"|"fields">, fields: Field[]) => object} */
const part = (sheet, fields) => ({ ...pick(fields, sheet.fields), id: sheet.id, name: sheet.name });

/**
 * The described values only, since the bridge refuses any that it does not know.
 * @type {(fields: Field[], values: Record<string, any>) => Record<string, any>}
 */
function pick(fields, values) {
  const sent = fields.filter(({ name, derived }) => !derived && values[name] !== undefined);
  return Object.fromEntries(sent.map((field) => [field.name, pickWithin(field, values[field.name])]));
}

/** @type {(field: Field, value: unknown) => unknown} */
function pickWithin({ kind, fields = [] }, value) {
  if (kind === "group" && isRecord(value)) return pick(fields, value);
  if (kind !== "rows" || !Array.isArray(value)) return value;
  return value.map((row) => (isRecord(row) ? { id: row.id, ...pick(fields, row) } : row));
}
