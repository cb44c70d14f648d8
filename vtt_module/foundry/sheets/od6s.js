// OpenD6, and its fork.

import { attempt } from "../../core/values.js";
import { countAt, readFields, summariseFields, writeFields } from "./bindings.js";
import { at, gunsInUse, notesOn, writeMagazines } from "./fields.js";
import { gunSummary, gunsOf, MAGAZINE, question, readGun, withMagazine } from "./od6s-guns.js";
import { attributePips, bestSkill, code, config, isVehicle, itemsOf, namesOf, pipsAt, rollCode, scaleOf } from "./od6s-scores.js";
import { means } from "./od6s-words.js";
import { bodyPoints, CONDITIONS, conditionsOn, liftStaleIcons, takesLevels, writeConditions } from "./od6s-wounds.js";

/** @import {Binding} from "./bindings.js" */
/** @import {ActorDoc, Adapter, ItemDoc} from "./index.js" */

/**
 * A vehicle is flown by the pilot built into its sheet, or else by the first of its crew.
 * @type {(actor: ActorDoc) => ActorDoc}
 */
function pilotOf(actor) {
  const crew = isVehicle(actor) && !at(actor, "embedded_pilot.value") && at(actor, "crewmembers.0.uuid");
  const found = Object(crew && fromUuidSync(String(crew)));
  return found.documentName === "Actor" ? found : (found.actor ?? actor);
}

/**
 * @param {ActorDoc} actor
 * @param {"DODGE"|"WILLPOWER"|"COMMAND"} word
 * @param {string} untrained The attribute that stands in for the skill.
 */
function skillCode(actor, word, untrained, modifier = 0) {
  const skill = itemsOf(actor, "skill").find((item) => namesOf(item).some((name) => means(name, word)));
  const attribute = skill && at(skill, "isAdvancedSkill") ? 0 : attributePips(actor, skill ?? actor, (skill && at(skill, "attribute")) || untrained);
  return rollCode(actor, skill, attribute + modifier);
}

/** @param {ActorDoc} actor */
function dodgeOf(actor) {
  if (!isVehicle(actor)) return skillCode(actor, "DODGE", "agi", pipsAt(actor, "dodge.mod"));
  const pilot = pilotOf(actor);
  const skill = bestSkill(pilot, at(actor, "specialization.value"), at(actor, "skill.value"));
  return rollCode(pilot, skill, attributePips(pilot, actor, "mec") + pipsAt(actor, "maneuverability.score", "dodge.mod"));
}

/** The system works out `noArmor` from Strength, by the world's options. @param {ActorDoc} actor */
function strengthOf(actor) {
  if (isVehicle(actor)) return code(pipsAt(actor, "toughness.score"));
  return rollCode(actor, undefined, at(actor, "noArmor") ? pipsAt(actor, "noArmor.score") : attributePips(actor, actor, "str"));
}

/** The actor's own `er` and `pr` include Strength, which the rules keep apart. @type {(actor: ActorDoc, kind: "er"|"pr") => string} */
function armourOf(actor, kind) {
  if (isVehicle(actor)) return code(pipsAt(actor, "armor.score"));
  const worn = itemsOf(actor, "armor").filter((item) => at(item, "equipped.value"));
  const left = worn.map((item) => Math.max(0, pipsAt(item, kind) - (config().armorDamage[pipsAt(item, "damaged")]?.penalty ?? 0)));
  return code(left.reduce((total, piece) => total + piece, pipsAt(actor, `${kind}.mod`)));
}

/** A world may call these skills by other names, and a character's sheet does not show its scale. */
const OVERRIDES = ["dodge", "willpower", "command", "scale"];

/** A code typed with the sheet button overrules the sheet. @type {(name: string, read: (actor: ActorDoc) => string) => Binding} */
const unlessNoted = (name, read) => ({ read: (actor) => notesOn(actor)[name] ?? read(actor) });

/** @type {(actor: ActorDoc) => string} */
const scaleFor = (actor) => notesOn(actor).scale ?? scaleOf(actor) ?? "character";

/** What every reading needs. @type {Record<string, Binding>} */
const ANYONE = {
  conditions: { read: conditionsOn },
  character_points: countAt("characterpoints.value", "CharacterPoints"),
  force_points: countAt("fatepoints.value", "ForcePoints"),
  command: unlessNoted("command", (actor) => skillCode(pilotOf(actor), "COMMAND", "per")),
};

/** @type {Record<string, Binding>} */
const TARGET = {
  ...ANYONE,
  hp: bodyPoints,
  strength: { read: (actor) => (takesLevels(actor) ? strengthOf(actor) : null) },
  dodge: unlessNoted("dodge", dodgeOf),
  willpower: unlessNoted("willpower", (actor) => skillCode(pilotOf(actor), "WILLPOWER", "kno")),
  armour: { read: (actor) => ({ energy: armourOf(actor, "er"), physical: armourOf(actor, "pr") }) },
  scale: { read: scaleFor },
};

/** @type {Adapter} */
export const od6s = {
  reads: (actor) => ["character", "npc", "creature"].includes(actor.type) || isVehicle(actor),
  conditions: CONDITIONS,
  summary: (actor) => ({ ruleset: "d6", fields: summariseFields(actor, TARGET), weapons: gunsOf(actor).map(gunSummary) }),

  read: (actor, context) => ({
    ruleset: "d6",
    fields: readFields(actor, context.role === "target" ? TARGET : ANYONE),
    weapons: gunsInUse(gunsOf(actor), context).map((item) => readGun(actor, item, context.shot?.options ?? {}, scaleFor(actor))),
  }),

  async write(actor, effects, stamper, ruleset) {
    const marks = effects.filter(({ path }) => path[0] === "conditions");
    const hurts = marks.length > 0 || effects.some(({ path }) => path[0] === "hp");
    const before = attempt(() => conditionsOn(actor));
    await writeMagazines(actor, MAGAZINE, effects, stamper);
    if (before) await writeConditions(actor, marks, stamper);
    else stamper.rejected.push(...marks);
    await writeFields(actor, TARGET, effects.filter((effect) => !marks.includes(effect)), stamper, ruleset);
    if (before && hurts) await liftStaleIcons(actor, before);
  },

  entryPoints: () => [
    {
      method: "CONFIG.Item.documentClass.prototype.roll",
      gun: (/** @type {ItemDoc} */ { actor, id }, parry) => (parry ? null : { actor, weapon: id, token: Object(actor?.sheet).token }),
    },
  ],

  gaps: {
    actor: ["rapid_shot", "leadership", ...OVERRIDES],
    overrides: OVERRIDES,
    weapon: ["automatic", "capacity", "loaded", "reserve"],
    question,
    answered: withMagazine,
  },
};
