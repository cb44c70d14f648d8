// Damage by hand and the other actions that need no weapon, and applying many cards.

import { Refused } from "../../core/refused.js";
import { perform } from "../../ui/sheet-actions.js";
import { unapplied } from "../view/log.js";

/** @import {Press} from "../input.js" */

/** It starts with the button's token ticked, or else the shooter's targets. What is done to others takes its shortcuts from the shooter. @param {Press} press */
export async function takeSheetAction({ range, view, data }) {
  const { ruleset, user, aim, offered } = view;
  const action = ruleset.sheet_actions.find(({ name }) => name === data.action);
  const able = view.tokens.filter(({ id, ruleset: played }) => played === ruleset.name && offered[id]?.includes(data.action ?? ""));
  const tokens = able.filter(({ id }) => action?.many || id === data.token).map(({ id, name }) => ({ id, name }));
  if (!action || tokens.length === 0) throw new Refused("not_allowed", "No token can do that now.");
  const picked = data.token ? [data.token] : aim?.targets.map(({ id }) => id);
  const whose = action.many ? aim?.shooter.id : data.token;
  const wanted = action.shortcuts && whose && !(action.many && whose === data.token);
  const { shortcuts } = wanted ? await range.send({ type: "shortcuts", sheet: whose, action: action.name }) : { shortcuts: [] };
  return perform({ ruleset, action, tokens, picked, shortcuts, gm: user.gm, dice: view.description.settings.table.players_dice, ask: range.ask });
}

/** In the order that they were fired. @param {Press} press */
export function applyAll({ range, view }) {
  return range.send({ type: "apply_all", events: unapplied(view).map(({ card }) => card).reverse() });
}
