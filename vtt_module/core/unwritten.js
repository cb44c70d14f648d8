// Words for a change that the journal holds and a sheet could not take.

import { say } from "./words.js";

/** @import {Field, Named, Ruleset, Unwritten} from "./types.js" */

/**
 * What the GM is told: whose sheet it is, and what to change on it by hand.
 * @param {Unwritten} unwritten
 * @param {{name: string, weapons: Named[], ruleset?: Ruleset}} sheet As much as is still known of it.
 */
export function describeUnwritten({ effects, reason = say("ENFILADE.Host.Unwritten.Gone") }, { name, weapons, ruleset }) {
  const changes = effects.map(({ weapon, path, op, value }) => {
    const owner = weapon ? [weapons.find(({ id }) => id === weapon)?.name ?? weapon] : [];
    const field = [...owner, ...labels(path, ruleset?.fields[weapon ? "weapon" : "sheet"])].join(", ");
    const condition = ruleset?.conditions.find((each) => each.name === value)?.label;
    const amount = op === "add" && value > 0 ? `+${value}` : (condition ?? value);
    const sentence = op === "set" && typeof value === "boolean" ? (value ? "on" : "off") : op;
    return say(`ENFILADE.Host.Unwritten.Op.${sentence}`, { field, value: amount });
  });
  return say("ENFILADE.Host.Unwritten.ForGm", { name, reason, changes: changes.join("; ") });
}

/**
 * The label of each step of a path. A row's id stands for itself.
 * @param {string[]} path
 * @param {Field[]} [fields]
 */
function labels(path, fields = []) {
  return path.map((step) => {
    const field = fields.find(({ name }) => name === step);
    fields = field?.fields ?? fields;
    return field?.label ?? step;
  });
}
