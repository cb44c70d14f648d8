// Ready macros. The host makes a set for each ruleset in play, and each user's browser puts a set in its hotbar the
// first time that they select a token which can use it. Neither happens twice, so what somebody removes stays removed.

import { SerialQueue } from "../core/timing.js";
import { attempt } from "../core/values.js";
import { modeField } from "../ui/fields.js";
import { iconAt } from "./icons.js";
import { session } from "./session.js";
import { adapterFor, sheetSummary } from "./sheets/index.js";
import { MODULE, flag, idFor, readFlag, readSetting, writeSetting } from "./stored.js";
import { text, warnOnFailure } from "./text.js";
import { allTokens, selected } from "./tokens.js";

/** @import {Ruleset} from "../core/types.js" */
/** @import {ActorDoc} from "./sheets/index.js" */
/** @import {TokenDoc} from "./tokens.js" */

const SLOTS = Array.from({ length: 50 }, (_, index) => index + 1);

/** @param {Ruleset} ruleset */
function macrosFor(ruleset) {
  // A declaration's modes are chosen gun by gun, in its dialog.
  const modes = ruleset.declares ? [] : (modeField(ruleset)?.choices ?? []);
  const upkeep = ruleset.actions.filter(({ upkeep, gm_only }) => upkeep && !gm_only);
  return [
    { name: text("Macro.Attack"), icon: "aim", call: "attack()" },
    ...(ruleset.declares ? [{ name: text("Macro.Declare"), icon: "rounds-3", call: "declare()" }] : []),
    ...modes.map(({ value, label }, place) => {
      return { name: label, icon: `rounds-${Math.min(place + 1, 3)}`, call: `attack({ mode: ${JSON.stringify(value)} })` };
    }),
    ...upkeep.map(({ name, label }) => ({ name: label, icon: name, call: `act({ action: ${JSON.stringify(name)} })` })),
  ];
}

/** @param {TokenDoc[]} tokens */
function rulesetsOf(tokens) {
  return tokens.flatMap((token) => {
    // An unreadable sheet is reported when somebody fires from it.
    const sheet = attempt(() => sheetSummary(token));
    // Some weapons are known only once the bridge has been asked.
    return sheet && (sheet.weapons.length > 0 || adapterFor(token.actor)?.prepare) ? [sheet.ruleset] : [];
  });
}

/** @param {() => TokenDoc[]} changed The tokens that may have brought a ruleset into play. Only the host looks for them. */
async function makeMacros(changed) {
  if (session.status?.state !== "host") return;
  const made = readSetting("macros")?.rulesets ?? [];
  const unmade = session.host?.description?.rulesets.filter(({ name }) => !made.includes(name)) ?? [];
  const inPlay = rulesetsOf(changed());
  for (const ruleset of unmade.filter(({ name }) => inPlay.includes(name))) {
    for (const [place, { name, icon, call }] of macrosFor(ruleset).entries()) {
      const _id = idFor(`${ruleset.name}/${call}`);
      if (game.macros.has(_id)) continue;
      const command = `await game.modules.get("${MODULE}").api.${call};`;
      const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
      const marked = flag("macro", { ruleset: ruleset.name, place });
      await Macro.create({ _id, name, type: "script", command, img: iconAt(icon), ownership, ...marked }, { keepId: true });
    }
    made.push(ruleset.name);
    await writeSetting("macros", { rulesets: made });
  }
}

async function fillHotbar() {
  const given = readFlag(game.user, "hotbar")?.rulesets ?? [];
  const ruleset = rulesetsOf(selected()).find((name) => readSetting("macros")?.rulesets.includes(name) && !given.includes(name));
  if (!ruleset) return;
  const macros = game.macros
    .filter((macro) => readFlag(macro, "macro")?.ruleset === ruleset)
    .sort((one, other) => readFlag(one, "macro")?.place - readFlag(other, "macro")?.place);
  const free = SLOTS.filter((slot) => !(slot in game.user.hotbar));
  const slots = macros.slice(0, free.length).map((macro, place) => [`hotbar.${free[place]}`, macro.id]);
  await game.user.update({ ...Object.fromEntries(slots), ...flag("hotbar", { rulesets: [...given, ruleset] }) });
}

export function provideMacros() {
  const queue = new SerialQueue();
  const inTurn = (/** @type {() => unknown} */ work) => void queue.run(() => warnOnFailure(work));
  const make = (/** @type {() => TokenDoc[]} */ changed) => inTurn(() => makeMacros(changed));
  const makeFor = (/** @type {ActorDoc} */ actor) => make(() => allTokens().filter(({ actorId }) => actorId === actor.id));
  const fill = () => inTurn(fillHotbar);

  session.on("status", () => make(allTokens));
  session.on("description", () => make(allTokens));
  // An import creates thousands of documents, so each reads only the sheets that it touches.
  Hooks.on("createToken", (token) => make(() => [token]));
  Hooks.on("createItem", ({ actor }) => void (actor && makeFor(actor)));
  for (const hook of /** @type {const} */ (["controlToken", "createSetting", "updateSetting"])) Hooks.on(hook, fill);
  Hooks.on("updateActor", (actor, changes) => {
    // A profile saved from its form, which unlike a shot brings no stamp.
    const changed = (/** @type {string} */ key) => foundry.utils.getProperty(changes, `flags.${MODULE}.${key}`);
    if (!changed("profile") || changed("stamp")) return;
    makeFor(actor);
    fill();
  });
  fill();
}
