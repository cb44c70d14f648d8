// The form behind a token's Sheet button.

import { keepingPlay } from "../../core/profile.js";
import { checkedProfile, reporting } from "../../ui/asking.js";
import { alertLine, el, fill, fold } from "../../ui/dom.js";
import { fieldsForm } from "../../ui/fields.js";
import { profileForm } from "../../ui/profile-form.js";
import { ask, describe, rulesetNamed } from "../ask.js";
import { CONDITIONS, showCondition, statusesOn } from "../icons.js";
import { adapterFor, prepareSheet, sheetSummary } from "../sheets/index.js";
import { followPointers, pointersOf, profileOn } from "../sheets/profiles.js";
import { count } from "../sheets/typed.js";
import { flag, hasFlag } from "../stored.js";
import { refusal, text } from "../text.js";
import { gapsForm } from "./gaps.js";
import { answerTo } from "./prompt.js";

/** @import {Description, Field, Profile} from "../../core/types.js" */
/** @import {ActorDoc, ItemDoc} from "../sheets/index.js" */
/** @import {Pointer} from "../sheets/profiles.js" */
/** @import {TokenDoc} from "../tokens.js" */

const OF_SHEET = ["hp", "max_hp"];
const OF_WEAPON = ["loaded", "capacity", "reserve"];

/** @type {(place: {item?: string|null, path: string}) => string} */
const keyOf = ({ item, path }) => JSON.stringify({ item: item ?? undefined, path });

/**
 * Every number that the actor and its items store, to choose from.
 * @param {ActorDoc} actor
 */
function numbersOn(actor) {
  /** @type {(ActorDoc|ItemDoc)[]} */
  const documents = [actor, ...actor.items];
  return documents.flatMap((document) =>
    Object.entries(foundry.utils.flattenObject({ system: document.toObject().system }))
      .filter(([, value]) => !Array.isArray(value) && count(value) !== null)
      .map(([path, value]) => ({
        value: keyOf({ item: document === actor ? null : document.id, path }),
        label: `${document.name}: ${path.replace("system.", "")} (${value})`,
      })),
  );
}

/** @type {(number: Pick<Pointer, "field"|"weapon">) => string} */
const nameOf = ({ field, weapon }) => ["pointer", field, weapon].filter(Boolean).join("-");

/**
 * Points a profile's hit points and ammunition at the game system's own fields. The list is drawn each time
 * that it is unfolded, since the weapons above it may have changed.
 * @param {ActorDoc} actor
 * @param {Description} description
 * @param {() => Profile} profile As its form now stands.
 */
function pointersForm(actor, { rulesets }, profile) {
  const choices = [{ value: "", label: text("Pointers.None") }, ...numbersOn(actor)];
  const chosen = Object.fromEntries(pointersOf(actor).map((pointer) => [nameOf(pointer), keyOf(pointer)]));
  const [list, alert] = [el("div"), alertLine()];
  const element = fold(text("Pointers.Title"), el("small", { class: "enfilade-help" }, text("Pointers.Help")), alert, list);

  /** @returns {(Pick<Pointer, "field"|"weapon"> & {label: string})[]} */
  function pointable() {
    const { ruleset, weapons } = profile();
    const { sheet = [], weapon = [] } = rulesets.find(({ name }) => name === ruleset)?.fields ?? {};
    const ofWeapon = weapon.filter(({ name }) => OF_WEAPON.includes(name));
    return [
      ...sheet.filter(({ name }) => OF_SHEET.includes(name)).map(({ name, label }) => ({ field: name, label })),
      ...weapons.flatMap((gun) => ofWeapon.map(({ name, label }) => ({ field: name, weapon: gun.id, label: `${gun.name}: ${label}` }))),
    ];
  }

  element.hidden = choices.length === 1 && Object.keys(chosen).length === 0;
  element.addEventListener("toggle", () => element.open && reporting(alert, () => {
    /** @type {Field[]} */
    const fields = pointable().map((number) => ({ name: nameOf(number), label: number.label, kind: "choice", required: false, default: "", choices }));
    const form = fieldsForm(fields, chosen, { onChange: () => Object.assign(chosen, form.draft()) });
    fill(list, form.element);
  }));
  const read = () => pointable().filter((number) => chosen[nameOf(number)]).map(({ field, weapon }) => ({ field, weapon, ...JSON.parse(chosen[nameOf({ field, weapon })]) }));
  return { element, read };
}

/** @type {(profile: Profile) => string[]} */
const conditionsOf = ({ fields }) => fields.conditions ?? [];

/** @type {(profile: Profile, conditions: string[]) => Profile} */
const withConditions = (profile, conditions) =>
  conditions.length > 0 || profile.fields.conditions ? { ...profile, fields: { ...profile.fields, conditions } } : profile;

/**
 * The form has the conditions that show as icons among the others, and saving it sets and lifts those icons.
 * @param {ActorDoc} actor
 */
async function profileQuestion(actor) {
  const description = await describe();
  const icons = (/** @type {Profile} */ { ruleset }) => statusesOn(actor, description.rulesets.find(({ name }) => name === ruleset));

  function stored() {
    const profile = hasFlag(actor, "profile") ? profileOn(actor) : null;
    return profile && withConditions(profile, [...new Set([...conditionsOf(profile), ...icons(profile)])]);
  }

  const opened = stored();
  const form = profileForm({ description, profile: opened, ask });
  const pointers = pointersForm(actor, description, () => form.read().profile);
  const read = () => ({ profile: form.read().profile, pointers: pointers.read() });

  /** @param {ReturnType<typeof read>} edited */
  async function submit({ profile, pointers }) {
    const asked = stored();
    const edited = followPointers(actor, /** @type {Profile} */ (keepingPlay(opened, profile, asked)), pointers);
    const checked = await checkedProfile(edited, asked, actor.name, ask);
    // A shot may have landed while the bridge was checking.
    const now = stored();
    const saved = /** @type {Profile} */ (keepingPlay(asked, checked, now));
    const [had, has] = [now ? icons(now) : [], conditionsOf(saved).filter((name) => CONDITIONS.includes(name))];
    for (const name of CONDITIONS) if (had.includes(name) !== has.includes(name)) await showCondition(actor, name, has.includes(name));
    const others = conditionsOf(saved).filter((name) => !has.includes(name));
    await actor.update({ ...flag("profile", { profile: withConditions(saved, others) }), ...flag("pointers", { pointers }) });
  }
  return { form: { element: el("div", { class: "enfilade-stack" }, form.element, pointers.element), read }, submit };
}

/**
 * In a game system that we can read, it holds only what the system lacks. Anywhere else it is the whole profile.
 * @param {TokenDoc} token
 */
export async function editSheet(token) {
  const { actor } = token;
  if (!actor) throw refusal("invalid_request", "Token.NoActor", { name: token.name });
  await prepareSheet(token.uuid, ask);
  const [gaps, sheet] = [adapterFor(actor)?.gaps, sheetSummary(token)];
  const frame = { title: text("Sheet.Title", { name: token.name }), confirm: text("Save") };
  if (gaps && sheet) await answerTo({ ...frame, ...gapsForm(actor, sheet, await rulesetNamed(sheet.ruleset), gaps) });
  else await answerTo({ ...frame, ...(await profileQuestion(actor)) });
}
