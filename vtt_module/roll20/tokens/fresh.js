// A profile as it was before the fight, which is how a copy starts.

import { isRecord } from "../../core/values.js";

/** @import { Fields, Gauges } from "../../core/gauges.js" */
/** @import { Profile, Ruleset, Weapon } from "../../core/types.js" */

/** What a fight leaves on a 'Mech and no gauge describes. Left out, each takes its default. */
const FROM_THE_FIGHT = ["pilot_hits", "knocked_out", "criticals", "spent", "heat", "heat_made", "moved", "hexes", "phase_damage", "phase_losses"];

/**
 * Spare rounds and points stay as they are, since nothing records what they were.
 * @type {(profile: Profile, ruleset: Ruleset) => Profile}
 */
export function freshProfile(profile, { gauges, built_in }) {
  const { fields, full = {}, weapons } = profile;
  const kept = Object.entries(fields).filter(([name]) => !(built_in && FROM_THE_FIGHT.includes(name)));
  return {
    ...profile,
    fields: { ...Object.fromEntries(kept), ...wholeLayers(fields, full, gauges), ...fullBins(fields, full, gauges) },
    weapons: weapons.map((weapon) => readyToFire(weapon, gauges)),
  };
}

/** @type {(weapon: Weapon, gauges: Gauges) => Weapon} */
const readyToFire = (weapon, { magazine, stoppage }) => ({
  ...weapon,
  ...(magazine && weapon[magazine.full] && { [magazine.left]: weapon[magazine.full] }),
  ...(stoppage && weapon[stoppage.field] && { [stoppage.field]: false }),
});

/** `full` dates from the first save, so points added by hand since then are kept. @type {(fields: Fields, full: Fields, gauges: Gauges) => Fields} */
function wholeLayers(fields, full, { layers }) {
  const whole = (/** @type {string} */ layer) => Object.entries(fields[layer]).map(([location, left]) => [location, Math.max(left, full[layer]?.[location] ?? 0)]);
  return Object.fromEntries(layers.filter((layer) => isRecord(fields[layer])).map((layer) => [layer, Object.fromEntries(whole(layer))]));
}

/** A bin that is new, or holds another kind of round than it did, stays as it is. @type {(fields: Fields, full: Fields, gauges: Gauges) => Fields} */
function fullBins(fields, full, { feed }) {
  if (!feed || !fields[feed.rows]) return {};
  const refilled = (/** @type {Fields} */ bin) => {
    const first = full[feed.rows]?.find((/** @type {Fields} */ each) => ["id", feed.key, feed.kind].every((name) => each[name] === bin[name]));
    return { ...bin, [feed.count]: Math.max(bin[feed.count], first?.[feed.count] ?? 0) };
  };
  return { [feed.rows]: fields[feed.rows].map(refilled) };
}
