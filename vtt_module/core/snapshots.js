// Turning a tabletop's sheets into the parts of a request, by the ruleset's description.

import { ForGm } from "./privacy.js";
import { reasonOf, Refused, refusedAs } from "./refused.js";
import { isRecord } from "./values.js";
import { say } from "./words.js";

/** @import {Action, Description, Field, Named, ReadContext, Ruleset, Sheet, Shot, Tabletop} from "./types.js" */

/** The id of the stand-in that is shot at when nobody is targeted. */
export const NOBODY = "nobody";

export class Snapshots {
  #tabletop;
  #description;

  /**
   * @param {Tabletop} tabletop
   * @param {Description} description
   */
  constructor(tabletop, description) {
    this.#tabletop = tabletop;
    this.#description = description;
  }

  /**
   * @param {Action} action
   * @param {string} token The shooter's.
   * @param {Shot} shot
   * @param {Named[]} [known] The names that a card has for these tokens, in case one has gone.
   */
  async request(action, token, shot, known = []) {
    const sheet = await this.#tabletop.read(token, { role: "shooter", shot });
    if (!sheet) throw gone(token, known, "ENFILADE.Host.ShooterGone");
    const ruleset = this.#rulesetOf(sheet);
    const weapon = sheet.weapons.find(({ id }) => id === shot.weapon);
    if (!weapon) throw new Refused("not_allowed", say("ENFILADE.Host.WeaponGone", { name: sheet.name }));
    return {
      ruleset: ruleset.name,
      action,
      shooter: part(sheet, ruleset.fields.shooter),
      weapon: { ...pick(ruleset.fields.weapon, weapon), id: weapon.id, name: weapon.name },
      ...(action === "attack" && (await this.#aim(sheet, shot.targets, ruleset, known))),
      options: shot.options,
    };
  }

  /**
   * @param {string} token
   * @param {string} ruleset The attack's.
   * @returns {Promise<Named|null>} Null if it has gone.
   */
  async target(token, ruleset) {
    const sheet = await this.#readFoe(token, { role: "target", ruleset });
    return sheet && asTarget(sheet, this.#find(ruleset));
  }

  /**
   * @param {string} token
   * @returns Null if the rules have nothing to settle for it.
   */
  async combatant(token) {
    try {
      const sheet = await this.#tabletop.read(token, { role: "combatant" });
      const ruleset = sheet && this.#find(sheet.ruleset);
      if (!sheet || !ruleset) return null;
      const conditions = sheet.fields.conditions ?? [];
      return { ruleset: ruleset.name, shooter: part(sheet, ruleset.fields.shooter), conditions };
    } catch (error) {
      if (refusedAs(error, "unavailable")) throw error;
      // One bad sheet must not leave everyone else pinned down.
      this.#tabletop.warn(say("ENFILADE.Host.CombatantSkipped", { reason: reasonOf(error) }));
      return null;
    }
  }

  /**
   * @param {Sheet} shooter
   * @param {string[]} tokens
   * @param {Ruleset} ruleset
   * @param {Named[]} known
   */
  async #aim(shooter, tokens, ruleset, known) {
    const sheets = [];
    for (const token of tokens.filter((id) => id !== NOBODY)) {
      const sheet = await this.#readFoe(token, { role: "target", ruleset: ruleset.name });
      if (!sheet) throw gone(token, known, "ENFILADE.Host.TargetGone");
      sheets.push(sheet);
    }
    const targets = sheets.map((sheet) => asTarget(sheet, ruleset));
    const scene = await this.#scene(shooter, sheets, ruleset);
    return {
      targets: targets.length > 0 ? targets : [{ id: NOBODY, name: say("ENFILADE.Host.Nobody") }],
      ...(Object.keys(scene).length > 0 && { scene }),
    };
  }

  /**
   * A scene field that is a token comes from the first target that links to one; any other is on the shooter's sheet.
   * @param {Sheet} shooter
   * @param {Sheet[]} targets
   * @param {Ruleset} ruleset
   */
  async #scene(shooter, targets, { name: ruleset, fields }) {
    const scene = pick(fields.scene.filter(({ kind }) => kind !== "token"), shooter.fields);
    for (const field of fields.scene.filter(({ kind }) => kind === "token")) {
      for (const token of new Set(targets.map(({ links }) => links?.[field.name]))) {
        const sheet = token ? await this.#readFoe(token, { role: "scene", ruleset }) : null;
        if (sheet?.ruleset !== ruleset) continue;
        scene[field.name] = part(sheet, field.fields ?? []);
        break;
      }
    }
    return scene;
  }

  /**
   * @param {string} token
   * @param {ReadContext} context
   */
  async #readFoe(token, context) {
    try {
      return await this.#tabletop.read(token, context);
    } catch (error) {
      if (!(error instanceof Refused) || error.code === "unavailable") throw error;
      throw new ForGm(error.code, error.message, say("ENFILADE.Host.TargetSheet"));
    }
  }

  /** @param {string} ruleset */
  #find(ruleset) {
    return this.#description.rulesets.find(({ name }) => name === ruleset);
  }

  /** @param {Sheet} sheet */
  #rulesetOf({ name, ruleset }) {
    const found = this.#find(ruleset);
    if (found) return found;
    const known = this.#description.rulesets.map((each) => each.name).join(", ");
    const key = ruleset ? "ENFILADE.Host.UnknownRuleset" : "ENFILADE.Host.NoSheet";
    throw new Refused("not_allowed", say(key, { name, ruleset, known }));
  }
}

/**
 * @param {string} token
 * @param {Named[]} known
 * @param {string} key What to say if its name is not known.
 */
export function gone(token, known, key) {
  const name = known.find(({ id }) => id === token)?.name;
  return new Refused("not_allowed", name ? say("ENFILADE.Host.TokenGone", { name }) : say(key));
}

/**
 * @param {Sheet} sheet
 * @param {Ruleset|undefined} ruleset The attack's. Another ruleset's fields would mean nothing to it.
 */
const asTarget = (sheet, ruleset) => part(sheet, sheet.ruleset === ruleset?.name ? ruleset.fields.target : []);

/**
 * @param {Sheet} sheet
 * @param {Field[]} fields
 */
const part = (sheet, fields) => ({ ...pick(fields, sheet.fields), id: sheet.id, name: sheet.name });

/**
 * The described values only, since the bridge refuses any that it does not know.
 * @param {Field[]} fields
 * @param {Record<string, any>} values
 * @returns {Record<string, any>}
 */
function pick(fields, values) {
  const sent = fields.filter(({ name, derived }) => !derived && values[name] !== undefined);
  return Object.fromEntries(sent.map((field) => [field.name, pickWithin(field, values[field.name])]));
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
function pickWithin({ kind, fields = [] }, value) {
  if (kind === "group" && isRecord(value)) return pick(fields, value);
  if (kind !== "rows" || !Array.isArray(value)) return value;
  return value.map((row) => (isRecord(row) ? { id: row.id, ...pick(fields, row) } : row));
}
