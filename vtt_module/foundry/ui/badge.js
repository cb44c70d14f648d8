// A token's bars can show only the game system's own data, so ammunition gets a label above the token.

import { ammunition, feedOf } from "../../core/gauges.js";
import { oneAtATime } from "../../ui/asking.js";
import { ask, whenHosted } from "../ask.js";
import { session } from "../session.js";
import { adapterFor, prepareSheet, sheetSummary } from "../sheets/index.js";
import { GAUGES } from "../sheets/profiles.js";
import { text } from "../text.js";
import { leaderOf, tokensHere } from "../tokens.js";

/** @import {Sheet, Weapon} from "../../core/types.js" */
/** @import {ItemDoc} from "../sheets/index.js" */
/** @import {TokenDoc} from "../tokens.js" */
/** @typedef {foundry.canvas.placeables.Token} Placed */

const MOST_LINES = 4;
const FONT_SIZE = 18;

/** @type {WeakMap<Placed, foundry.canvas.containers.PreciseText>} */
const badges = new WeakMap();

/** Empty for a weapon that has no magazine and no bin, such as a laser. @type {(sheet: Sheet, weapon: Weapon) => string} */
export function roundsLeft(sheet, weapon) {
  const { left = "–", full, stopped } = ammunition(sheet, weapon, GAUGES) ?? {};
  if (weapon.gun && !stopped && feedOf(sheet.fields, weapon, GAUGES).length === 0) return "";
  const rounds = full ? `${left}/${full}` : String(left);
  return stopped ? text("Badge.Jammed", { rounds }) : rounds;
}

/** There is room for few, so twins that share their bins have one line, and a jam comes first. @param {Sheet} sheet */
function gunLines(sheet) {
  const sharesLine = (/** @type {Weapon} */ { gun, jammed }, /** @type {number} */ place) =>
    gun && !jammed && sheet.weapons.slice(0, place).some((twin) => twin.gun === gun && !twin.jammed);
  const guns = sheet.weapons.filter((weapon, place) => roundsLeft(sheet, weapon) && !sharesLine(weapon, place));
  if (guns.length > MOST_LINES) guns.sort((one, other) => Number(other.jammed === true) - Number(one.jammed === true));
  return guns.slice(0, MOST_LINES).map((weapon) => `${sheet.weapons.length > 1 ? `${weapon.name} ` : ""}${roundsLeft(sheet, weapon)}`);
}

/** Only a token's owners see its ammunition. @param {TokenDoc} token */
export function linesFor(token) {
  if (!token.isOwner) return [];
  try {
    const sheet = sheetSummary(token);
    const guns = sheet ? gunLines(sheet) : [];
    return leaderOf(token) === token ? [text("Badge.Leader"), ...guns] : guns;
  } catch {
    // Firing from it will say what is wrong with the sheet.
    return ["?"];
  }
}

/** @param {Placed} token */
function draw(token) {
  const label = linesFor(token.document).join("\n");
  let badge = badges.get(token);
  if (!badge || badge.destroyed) {
    if (!label) return;
    const style = Object.assign(CONFIG.canvasTextStyle.clone(), { fontSize: FONT_SIZE });
    badge = token.addChild(new foundry.canvas.containers.PreciseText(label, style));
    badge.anchor.set(0.5, 1);
    badges.set(token, badge);
  }
  badge.text = label;
  badge.position.set(token.w / 2, 0);
}

/** Some sheets' weapons are known only once the bridge has been asked. */
const drawUnknown = oneAtATime(async () => {
  if (!game.ready) return;
  for (const { uuid, isOwner, actor } of tokensHere()) {
    if (!isOwner || !adapterFor(actor)?.prepare) continue;
    // If the GM or the bridge is away, a click on a weapon says so.
    if (!(await prepareSheet(uuid, ask).then(() => true, () => false))) return;
    canvas.tokens?.placeables.filter((token) => token.document.uuid === uuid).forEach(draw);
  }
});

export function showBadges() {
  Hooks.on("drawToken", draw);
  const drawAll = () => canvas.tokens?.placeables.forEach(draw);
  for (const hook of /** @type {const} */ (["updateActor", "updateToken"])) Hooks.on(hook, drawAll);
  // A compendium's import creates thousands of items that belong to no actor.
  for (const hook of /** @type {const} */ (["createItem", "updateItem", "deleteItem"])) Hooks.on(hook, (/** @type {ItemDoc} */ item) => void (item.actor && drawAll()));

  for (const hook of /** @type {const} */ (["canvasReady", "createToken", "updateActor"])) Hooks.on(hook, () => void drawUnknown());
  session.on("description", drawUnknown);
  Hooks.once("ready", () => {
    whenHosted(drawUnknown);
    drawUnknown();
  });
}
