// From a click to an intent: which weapon, what the map says, and whether to open the dialog first.

import { newId } from "../core/ids.js";
import { Refused } from "../core/refused.js";
import { attackForm } from "../ui/attack-form.js";
import { declareForm } from "../ui/declare-form.js";
import { warning } from "../ui/odds-view.js";
import { ask, describe, rulesetNamed } from "./ask.js";
import { lastChoices, likelyWeapon, remember } from "./choices.js";
import { fromMap } from "./map.js";
import { glanceAt } from "./sheets/index.js";
import { refusal, text } from "./text.js";
import { named } from "./tokens.js";
import { fillGaps } from "./ui/gaps.js";
import { answerTo } from "./ui/prompt.js";
import { editSheet } from "./ui/sheet.js";
import { askWhichWeapon, withWeaponPicker } from "./ui/weapon-picker.js";

/** @import {Faces, Intent, Ruleset, Sheet, Weapon} from "../core/types.js" */
/** @import {TokenDoc} from "./tokens.js" */

/**
 * A macro's arguments, checked.
 * @typedef {object} Order
 * @property {TokenDoc} token
 * @property {TokenDoc[]} targets
 * @property {Record<string, any>} options
 * @property {string} [weapon] Its name or id.
 * @property {boolean} [dialog]
 * @property {Faces} [dice]
 * @property {boolean} [secret]
 */

/** @param {Intent} intent */
async function send(intent) {
  const answer = await ask(intent);
  if (!answer.ok) throw new Refused(answer.error.code, answer.error.message);
  return answer.result;
}

/**
 * The token's sheet and ruleset. One that has no sheet is asked for it, and the click carries on.
 * @param {TokenDoc} token
 */
async function armed(token) {
  if (!glanceAt(token)) await editSheet(token);
  const sheet = glanceAt(token);
  if (!sheet?.weapons.length) throw refusal("invalid_request", "Attack.Unarmed", { name: token.name });
  return { sheet, ruleset: await rulesetNamed(sheet.ruleset) };
}

/**
 * @param {Sheet} sheet
 * @param {string} wanted
 * @returns {Weapon}
 */
function weaponCalled({ name: owner, weapons }, wanted) {
  const namesakes = weapons.filter(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase());
  const weapon = weapons.find(({ id }) => id === wanted) ?? (namesakes.length === 1 ? namesakes[0] : null);
  if (weapon) return weapon;
  const listed = namesakes.length > 1 ? namesakes.map(({ id }) => id) : weapons.map(({ name }) => name);
  const key = namesakes.length > 1 ? "Attack.TwinWeapons" : "Attack.NoSuchWeapon";
  throw refusal("invalid_request", key, { name: owner, weapon: wanted, weapons: listed.join(", ") });
}

/**
 * Fires at once if the macro names a mode and nothing is left in doubt; otherwise opens the dialog.
 * @param {Order} order
 */
export async function attack(order) {
  const { token, targets, options: given, dice, secret } = order;
  const { sheet, ruleset } = await armed(token);
  const weapon = order.weapon ? weaponCalled(sheet, order.weapon) : likelyWeapon(sheet, ruleset, given.mode);
  const withDialog = () => aim(order, sheet, ruleset, weapon ?? sheet.weapons[0]);
  if (!weapon || (order.dialog ?? !given.mode)) return withDialog();

  await fillGaps(token, weapon.id, ruleset, { action: "attack", mode: given.mode });
  const map = fromMap(ruleset, token, weapon.id, targets, given);
  const options = { ...map.options, ...given };
  if (map.warning || ruleset.fields.options.some(({ name, required }) => required && !(name in options))) return withDialog();

  const shot = { weapon: weapon.id, targets: targets.map(({ uuid }) => uuid), options };
  const result = await send({ id: newId(), do: "act", action: "attack", shooter: token.uuid, ...shot, dice, secret });
  await remember(sheet, weapon.id);
  return result;
}

/**
 * @param {Order} order
 * @param {Sheet} sheet
 * @param {Ruleset} ruleset
 * @param {Weapon} first
 */
async function aim({ token, targets, options: given, dice, secret }, sheet, ruleset, first) {
  // Says at once if there is no GM or no bridge, before the player fills anything in.
  await describe();
  const id = newId();
  const holder = document.createElement("div");
  /** @type {ReturnType<typeof attackForm>} */
  let form;

  /** The range and the last choices belong to the weapon, so each has a form of its own. @param {Weapon} weapon */
  async function draw(weapon) {
    await fillGaps(token, weapon.id, ruleset, { action: "attack", mode: given.mode });
    const map = fromMap(ruleset, token, weapon.id, targets, given);
    const options = { ...lastChoices(sheet, weapon.id), ...map.options, ...given };
    const parties = { shooter: named(token), weapons: [weapon], targets: targets.map(named) };
    form = attackForm({ ruleset, ...parties, options, gm: game.user.isGM, ask });
    holder.replaceChildren(...(map.warning ? [warning(map.warning)] : []), form.element);
  }

  await draw(first);
  return answerTo({
    title: text("Attack.Title", { name: token.name }),
    form: { element: withWeaponPicker(holder, sheet, first, draw), read: () => form.read() },
    confirm: text("Attack.Fire"),
    // The id is the dialog's, so pressing Fire again after an answer was lost cannot fire twice.
    async submit(intent) {
      const result = await send({ dice, secret, ...intent, id });
      await remember(sheet, intent.weapon, { ruleset, options: intent.options });
      return result;
    },
  });
}

/** @param {Order} order */
export async function declare({ token, targets, options: given }) {
  const { sheet, ruleset } = await armed(token);
  if (!ruleset.declares) throw refusal("not_allowed", "Attack.NoDeclaring", { ruleset: ruleset.label });
  await describe();
  const first = sheet.weapons[0].id;
  const options = { ...lastChoices(sheet, first), ...fromMap(ruleset, token, first, targets, given).options, ...given };
  const parties = { shooter: named(token), weapons: sheet.weapons, targets: targets.map(named) };
  const id = newId();
  return answerTo({
    title: text("Attack.DeclareTitle", { name: token.name }),
    form: declareForm({ ruleset, ...parties, options, gm: game.user.isGM, ask }),
    confirm: text("Attack.Fire"),
    async submit(intent) {
      const result = await send({ ...intent, id });
      await remember(sheet, intent.shots[0].weapon, { ruleset, options: intent.shots[0].options });
      return result;
    },
  });
}

/**
 * @param {"reload"|"clear_jam"} action
 * @param {Order} order
 */
export async function tend(action, { token, weapon: wanted }) {
  const { sheet, ruleset } = await armed(token);
  const inNeed = sheet.weapons.filter(({ jammed, loaded, capacity }) => (action === "reload" ? !(loaded >= capacity) : jammed));
  const candidates = { ...sheet, weapons: inNeed.length > 0 ? inNeed : sheet.weapons };
  const weapon = wanted ? weaponCalled(sheet, wanted) : (likelyWeapon(candidates, ruleset) ?? (await askWhichWeapon(candidates, action)));
  await fillGaps(token, weapon.id, ruleset, { action });
  return send({ id: newId(), do: "act", action, shooter: token.uuid, weapon: weapon.id, targets: [], options: {} });
}
