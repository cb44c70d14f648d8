// What the map and the targets settle in Call of Cthulhu: the range, the targets' size, and who is how far from a blast.

import { text } from "../text.js";
import { distanceBetween } from "../tokens.js";
import { is, rowsOf, weaponSummary } from "./coc7-guns.js";
import { at, need } from "./fields.js";
import * as typed from "./typed.js";

/** @import {TokenDoc} from "../tokens.js" */
/** @import {ActorDoc, Adapter, ItemDoc, Range} from "./index.js" */

/** The rules' bands, and how many base ranges each reaches. */
const BANDS = [
  { band: "base", reach: 1 },
  { band: "long", reach: 2 },
  { band: "very_long", reach: 4 },
];
const FEET_PER_YARD = 3;
/** Each size, by Build, with the name under which a talent switches its die off. */
const SIZES = [
  { size: "small", key: "sizeSmall", fits: (/** @type {number} */ build) => build <= -2 },
  { size: "large", key: "sizeBig", fits: (/** @type {number} */ build) => build >= 4 },
];

/** Rounded, so that a target exactly on a limit is inside it. @type {(yards: number, limit: number) => boolean} */
const within = (yards, limit) => yards <= limit + 1e-6;

/** @type {(actor: ActorDoc, name: string) => number|null} */
const characteristic = (actor, name) => typed.count(at(actor, `characteristics.${name}.value`));

/** How far each of its bands reaches, in yards. A shotgun has only those that it lists. @type {(actor: ActorDoc, item: ItemDoc) => number[]} */
function limitsOf(actor, item) {
  const rows = rowsOf(item, "value");
  const listed = /^\d[^/]*\//.test(rows[0] ?? "") ? typed.parts(rows[0]).slice(0, BANDS.length) : rows;
  const limits = listed.map((range) => need(item, "Range", range, () => typed.yards(range, (name) => characteristic(actor, name))));
  if (limits.length !== 1) return limits;
  const damages = is(item, "shotgun") ? rowsOf(item, "damage").flatMap(typed.parts).length : BANDS.length;
  return BANDS.slice(0, damages || 1).map(({ reach }) => limits[0] * reach);
}

/** @type {NonNullable<Adapter["range"]>} */
export function rangeOf(actor, weapon, { distance, units, shooter, targets }) {
  const item = actor.items.get(weapon);
  // A blast lands on the first target.
  const yards = item && typed.inYards(is(item, "blst") ? distanceBetween(shooter, targets[0]) : distance, units);
  if (!item || yards == null) return { options: {} };
  if (within(yards, (characteristic(actor, "dex") ?? 0) / 5 / FEET_PER_YARD)) return { options: { range: "point_blank" } };

  const limits = limitsOf(actor, item);
  if (limits.length === 0) return { options: {} };
  const found = BANDS[limits.findIndex((limit) => within(yards, limit))];
  if (found) return { options: { range: found.band } };
  return { options: { range: "very_long" }, warning: text("Attack.OutOfRange", { name: item.name, yards: Math.round(yards) }) };
}

/** @type {(actor: ActorDoc, key: string) => boolean} */
const hasTalentFor = (actor, key) =>
  actor.items.some((item) => {
    const adjustments = String(item.type) === "talent" && at(item, "adjustments");
    return Array.isArray(adjustments) && adjustments.some(({ type, config }) => type === "disableCombatPool" && config?.disable === key);
  });

/** @type {(radius: number, targets: TokenDoc[], units: string) => Range} */
function sharesOfBlast(radius, targets, units) {
  const past = (/** @type {number} */ radii) =>
    targets.filter((target) => !within(typed.inYards(distanceBetween(targets[0], target), units) ?? 0, radii * radius));
  const [half, quarter, [spared]] = [past(1), past(2), past(3)];
  const ids = (/** @type {TokenDoc[]} */ tokens) => (tokens.length > 0 ? tokens.map(({ uuid }) => uuid) : null);
  return {
    options: { half_blast: ids(half.filter((target) => !quarter.includes(target))), quarter_blast: ids(quarter) },
    warning: spared && text("Attack.OutOfBlast", { name: spared.name, first: targets[0].name }),
  };
}

/** One roll serves all the targets, so a size counts only if they share it. @type {NonNullable<Adapter["situation"]>} */
export function situationOf(actor, weapon, { units, targets }) {
  const item = actor.items.get(weapon);
  const radius = item && weaponSummary(item).blast_radius;
  const builds = targets.slice(0, radius ? 1 : undefined).map((target) => (target.actor && typed.signed(at(target.actor, "attribs.build.value"))) ?? 0);
  const situation = SIZES.filter(({ key, fits }) => builds.every(fits) && !hasTalentFor(actor, key)).map(({ size }) => size);
  const blast = radius ? sharesOfBlast(radius, targets, units) : null;
  return { ...blast, options: { situation, ...blast?.options } };
}
