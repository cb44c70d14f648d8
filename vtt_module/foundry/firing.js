// From a click to an intent: which weapon, what the map says, and whether to open the dialog first.

import { resultOf } from "../core/refused.js";
import { newId } from "../core/values.js";
import { explain } from "../ui/asking.js";
import { attackForm } from "../ui/attack-form.js";
import { declareForm } from "../ui/declare-form.js";
import { el, fill } from "../ui/dom.js";
import { warning } from "../ui/odds.js";
import { ask, describe, rulesetNamed } from "./ask.js";
import { fromMap } from "./map.js";
import { sayMove } from "./sheet-actions.js";
import { prepareSheet, sheetSummary } from "./sheets/index.js";
import { refusal, text, warnOnFailure } from "./text.js";
import { named } from "./tokens.js";
import { fillGaps } from "./ui/gaps.js";
import { answerTo } from "./ui/prompt.js";
import { editSheet } from "./ui/sheet.js";
import { lastChoices, likelyWeapon, remember, weaponCalled, weaponFor, withRounds } from "./weapons.js";

/** @import {Faces, Intent, Ruleset, Sheet, Shot, Weapon} from "../core/types.js" */
/** @import {Form} from "../ui/fields.js" */
/** @import {TokenDoc} from "./tokens.js" */

/**
 * A macro's arguments, checked. `weapon` is a name or an id.
 * @typedef {{token: TokenDoc, targets: TokenDoc[], options: Record<string, any>}
 *   & Partial<{action: string, weapon: string, dialog: boolean, dice: Faces, secret: boolean}>} MacroCall
 */

/** The token's sheet and ruleset. One that has no sheet is asked for it, and the click carries on. @param {TokenDoc} token */
async function requireWeapons(token) {
  await prepareSheet(token.uuid, ask);
  if (!sheetSummary(token)) await editSheet(token);
  const sheet = sheetSummary(token);
  if (!sheet?.weapons.length) throw refusal("invalid_request", "Attack.Unarmed", { name: token.name });
  return { sheet, ruleset: await rulesetNamed(sheet.ruleset) };
}

/** @type {(call: MacroCall, action: string, weapon: Weapon) => Promise<unknown>} */
async function send({ token, targets, options, dice, secret }, action, weapon) {
  const shot = { weapon: weapon.id, targets: targets.map(({ uuid }) => uuid), options };
  return resultOf(await ask({ id: newId(), do: "act", action, shooter: token.uuid, ...shot, dice, secret }));
}

/** Any action that the ruleset lists, with no dialog. @param {MacroCall} call */
export async function act({ action = "", ...call }) {
  const { sheet, ruleset } = await requireWeapons(call.token);
  const weapon = call.weapon ? weaponCalled(sheet, call.weapon) : await weaponFor(action, sheet, ruleset);
  await fillGaps(call.token, weapon.id, ruleset, { action });
  return send(call, action, weapon);
}

/** Fires at once if the macro names a mode and nothing is left in doubt; otherwise opens the dialog. @type {(call: MacroCall) => Promise<unknown>} */
export async function attack(call) {
  const { token, targets, options: given } = call;
  const { sheet, ruleset } = await requireWeapons(token);
  const likely = call.weapon ? weaponCalled(sheet, call.weapon) : likelyWeapon(sheet, ruleset, given.mode);
  const weapon = likely ?? sheet.weapons[0];
  const prepare = (/** @type {string} */ id) => fillGaps(token, id, ruleset, { action: "attack", mode: given.mode });

  await prepare(weapon.id);
  if (await sayMove(call)) return attack(call);
  const map = fromMap(ruleset, token, weapon, targets, given);
  const options = { ...map.options, ...given };
  const missing = ruleset.fields.options.some(({ name, required }) => required && !(name in options));
  if (likely && !(call.dialog ?? !given.mode) && !map.warning && !missing) {
    const result = await send({ ...call, options }, "attack", weapon);
    await remember(sheet, weapon.id);
    return result;
  }
  return openDialog(call, sheet, ruleset, "Attack.Title", (parts) => {
    const listed = () => {
      const now = sheetSummary(token) ?? sheet;
      return now.weapons.length > 1 ? withRounds(now) : now.weapons;
    };
    const weapons = listed();
    const form = attackForm({ ...parts, weapons, weapon: weapon.id });
    const picker = form.element.querySelector('[data-field="weapon"] select');
    // The answers about a newly picked weapon change its options and its odds, which an `input` asks for again.
    picker?.addEventListener("change", () => warnOnFailure(async () => {
      await prepare(Object(picker).value);
      weapons.splice(0, weapons.length, ...listed());
      picker.dispatchEvent(new Event("input"));
    }));
    return form;
  });
}

/** @type {(call: MacroCall) => Promise<unknown>} */
export async function declare(call) {
  const { sheet, ruleset } = await requireWeapons(call.token);
  if (!ruleset.declares) throw refusal("not_allowed", "Attack.NoDeclaring", { ruleset: ruleset.label });
  if (await sayMove(call)) return declare(call);
  return openDialog(call, sheet, ruleset, "Attack.DeclareTitle", (parts) => {
    const [{ id }] = sheet.weapons;
    const weaponOptions = Object.fromEntries(sheet.weapons.map((weapon) => [weapon.id, { ...lastChoices(sheet, weapon.id), ...call.options }]));
    return declareForm({ ...parts, weaponOptions, optionsAt: (target) => parts.optionsFor(id, call.targets.filter(({ uuid }) => uuid === target)) });
  });
}

/**
 * @param {MacroCall} call
 * @param {Sheet} sheet
 * @param {Ruleset} ruleset
 * @param {string} title
 * @param {(parts: Parameters<typeof declareForm>[0] & {optionsFor: (weapon: string, at?: TokenDoc[]) => object}) => Form<Shot|{shots: Shot[]}>} draw
 */
async function openDialog({ token, targets, weapon: wanted, options: given, dice, secret }, sheet, ruleset, title, draw) {
  // Says at once if there is no GM or no bridge, before the player fills anything in.
  await describe();
  const caution = el("div");

  /** The range and the last choices belong to the weapon. @param {string} weapon */
  function optionsFor(weapon, at = targets) {
    try {
      const map = fromMap(ruleset, token, weaponCalled(sheet, weapon), at, given);
      fill(caution, !!map.warning && warning(map.warning));
      return { ...lastChoices(sheet, weapon), ...map.options, ...given };
    } catch (error) {
      fill(caution, warning(explain(error)));
      return { ...lastChoices(sheet, weapon), ...given };
    }
  }

  const form = draw({ ruleset, shooter: { ...named(token), fields: sheet.fields }, weapons: sheet.weapons, targets: targets.map(named), optionsFor, gm: game.user.isGM, ask });
  // The id is the dialog's, so pressing Fire again after an answer was lost cannot fire twice.
  const id = newId();
  return answerTo({
    title: text(title, { name: token.name }),
    about: wanted && `${token.uuid} ${wanted}`,
    form: { ...form, element: el("div", null, form.element, caution) },
    confirm: text("Attack.Fire"),
    async submit(intent) {
      const result = resultOf(await ask(/** @type {Intent} */ ({ dice, secret, ...intent, id })));
      const shot = "shots" in intent ? intent.shots[0] : intent;
      await remember(sheet, shot.weapon, { ruleset, options: shot.options });
      return result;
    },
  });
}
