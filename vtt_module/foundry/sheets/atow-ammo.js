// `atow-battletech` keeps one count for each kind of ammunition, and the rules need it bin by bin. The count is the
// truth. Our notes say how it was last shared out.

import { slotsOf } from "./atow-slots.js";
import { at, notesOn, unlessBlank } from "./fields.js";
import { count } from "./typed.js";

/** @import {ActorDoc, Values} from "./index.js" */
/** @typedef {{id: string, pool: string, capacity: number, rounds: number, gone: boolean}} Bin Its id is its slot's name. */

const LABEL = /^ammo\s*\((.+)\)\s*(\d+)\s*(?:\[\s*([ls]rm)\s*])?$/;

/** The system's key for a kind. Ultra, rotary and light autocannons share the plain one's, as a Streak shares an SRM's. */
const POOLS = /** @type {const} */ ([
  [/^.*\b([ls]rm|mml)\D*(\d+)( [ls]rm)?(?:.*(artemis i?v|fragmentation|inferno|semi-guided|narc))?.*/, "$1 $2$3 $4"],
  [/^.*\blb\D*(\d+)(?:.*(cluster))?.*/, "lbx $1 $2"],
  [/^.*\b(ac|mrm|hag)\b\D*(\d+).*/, "$1 $2"],
  [/^(light )?gauss rifle$/, "$1gauss"],
  [/^.*machine gun.*/, "mg"],
  [/^anti-?missile system$/, "ams"],
]);

/** @type {(kind: string, mode?: string) => string} */
function poolOf(kind, mode) {
  const whole = mode ? kind.replace(/\d+/, `$& ${mode}`) : kind;
  const [pattern, key] = POOLS.find(([each]) => each.test(whole)) ?? [/^/, ""];
  return (whole.replace(pattern, key).match(/[a-z0-9]+/g) ?? []).join("-");
}

/**
 * Rounds that were taken off by hand come out of the emptiest bin, as a shot's do, and those added go into the fullest.
 * @param {Bin[]} bins Changed in place.
 * @param {number} total
 */
function shareOut(bins, total) {
  let spare = bins.reduce((left, { rounds }) => left - rounds, total);
  const order = Math.sign(spare);
  for (const bin of [...bins].sort((one, other) => Number(one.gone) - Number(other.gone) || order * (other.rounds - one.rounds))) {
    const rounds = Math.max(0, Math.min(bin.capacity, bin.rounds + spare));
    spare -= rounds - bin.rounds;
    bin.rounds = rounds;
  }
}

/** Every slot that holds ammunition, whether or not the rules know its gun. @type {(actor: ActorDoc) => Bin[]} */
export function binsOf(actor) {
  const { loads = {} } = notesOn(actor);
  const bins = slotsOf(actor).flatMap(({ name, label, destroyed }) => {
    const [, kind, size, mode] = LABEL.exec(label.toLowerCase()) ?? [];
    const capacity = Number(size);
    return kind ? [{ id: name, pool: poolOf(kind.trim(), mode), capacity, rounds: Math.min(loads[name] ?? capacity, capacity), gone: destroyed }] : [];
  });
  for (const pool of new Set(bins.map((bin) => bin.pool))) {
    shareOut(bins.filter((bin) => bin.pool === pool), unlessBlank(actor, "Rounds", at(actor, `ammoBins.${pool}.current`), count, Infinity));
  }
  return bins;
}

/** The update for the rules' bins as they now stand. @type {(rows: Values[], actor: ActorDoc) => Values} */
export function withRounds(rows, actor) {
  const before = binsOf(actor);
  const after = before.map((bin) => ({ ...bin, rounds: rows.find(({ id }) => id === bin.id)?.rounds ?? bin.rounds }));
  const total = (/** @type {string} */ pool) => after.reduce((sum, bin) => sum + (bin.pool === pool ? bin.rounds : 0), 0);
  const changed = after.filter(({ rounds }, place) => rounds !== before[place].rounds);
  return {
    ...Object.fromEntries(changed.map(({ pool }) => [`system.ammoBins.${pool}.current`, total(pool)])),
    notes: { loads: Object.fromEntries(after.filter(({ rounds, capacity }) => rounds < capacity).map(({ id, rounds }) => [id, rounds])) },
  };
}
