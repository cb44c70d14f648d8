// A token's bars can show only the game system's own data, so ammunition gets a label above the token.

import { ammunition } from "../../core/gauges.js";
import { sheetSummary } from "../sheets/index.js";
import { GAUGES } from "../sheets/profiles.js";
import { text } from "../text.js";
import { leaderOf } from "../tokens.js";

/** @import {Sheet, Weapon} from "../../core/types.js" */
/** @import {TokenDoc} from "../tokens.js" */
/** @typedef {foundry.canvas.placeables.Token} Placed */

const MOST_LINES = 4;
const FONT_SIZE = 18;
const CHANGES = /** @type {const} */ (["updateActor", "updateToken", "createItem", "updateItem", "deleteItem"]);

/** @type {WeakMap<Placed, foundry.canvas.containers.PreciseText>} */
const badges = new WeakMap();

/**
 * @param {Sheet} sheet
 * @param {Weapon} weapon
 */
export function roundsLeft(sheet, weapon) {
  const { left = "–", full, stopped } = ammunition(sheet, weapon, GAUGES) ?? {};
  const rounds = full ? `${left}/${full}` : String(left);
  return stopped ? text("Badge.Jammed", { rounds }) : rounds;
}

/** Only a token's owners see its ammunition. @param {TokenDoc} token */
function linesFor(token) {
  if (!token.isOwner) return [];
  try {
    const sheet = sheetSummary(token);
    const weapons = sheet?.weapons.slice(0, MOST_LINES) ?? [];
    const guns = sheet ? weapons.map((weapon) => `${weapons.length > 1 ? `${weapon.name} ` : ""}${roundsLeft(sheet, weapon)}`) : [];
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

export function showBadges() {
  Hooks.on("drawToken", draw);
  for (const hook of CHANGES) Hooks.on(hook, () => canvas.tokens?.placeables.forEach(draw));
}
