// Declaring several weapons at once, before any die is rolled.
import { invalid } from "../core/refused.js";
import { withoutEmpty, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { lineOfFire, ownDice, secretControl } from "./attack-form.js";
import { within } from "./compound-controls.js";
import { asChoices, choiceControl, flagControl, labelled, select } from "./controls.js";
import { el, fill, fold } from "./dom.js";
import { applicable, fieldsForm, modeField } from "./fields.js";
import { chosenOdds, headline, liveOdds, mean, percent, warning } from "./odds.js";

/** @import {Field, Named, Shot} from "../core/types.js" */
/** @import {Attack} from "./attack-form.js" */
/** @import {Form, Values} from "./fields.js" */
/** @import {OddsResult} from "./odds.js" */

/**
 * The options at the top hold for every weapon, but for those that a weapon is given of its own.
 * @param {Attack} attack
 * @returns {Form<{do: "declare", shooter: string, shots: Shot[], secret?: boolean}>}
 */
export function declareForm(attack) {
  const { ruleset, shooter, weapons, targets, options = {}, gm = false } = attack;
  const fieldsOf = (/** @type {Named} */ weapon) => applicable(ruleset, { shooter: shooter.fields, weapon });
  const used = new Set(weapons.flatMap(fieldsOf).map(({ name }) => name));
  used.delete(modeField(ruleset)?.name ?? "");
  const shared = fieldsForm(ruleset.fields.options.filter((field) => used.has(field.name) && !field.when?.mode), options, {
    targets,
    onChange: () => rows.forEach((row) => row.follow()),
  });
  const rows = weapons.map((weapon) => weaponRow(attack, weapon, fieldsOf(weapon), shared));
  const secret = secretControl();

  const element = el("div", { class: "enfilade enfilade-form enfilade-declare" },
    lineOfFire(shooter.name, targets),
    shared.element,
    el("ul", { class: "enfilade-weapons" }, rows.map((row) => row.element)),
    gm && secret.element,
  );

  const read = () => {
    shared.read();
    const shots = rows.filter((row) => row.fires()).map((row) => within(row.name, row.read));
    if (shots.length === 0) throw invalid(say("ENFILADE.ui.declare.none"));
    return /** @type {const} */ ({ do: "declare", shooter: shooter.id, shots, ...withoutEmpty({ secret: secret.read() }) });
  };
  return { element, read };
}

/**
 * @param {Attack} attack
 * @param {Named} weapon
 * @param {Field[]} fields
 * @param {ReturnType<typeof fieldsForm>} shared
 */
function weaponRow({ ruleset, shooter, targets, options = {}, gm = false, dice = false, ask }, weapon, fields, shared) {
  const fires = flagControl({ name: "fires", label: weapon.name }, true);
  const described = fields.find(({ name }) => name === modeField(ruleset)?.name);
  const mode = described && choiceControl({ ...described, help: undefined }, options.mode);
  const target = select(asChoices(targets), targets[0]?.id ?? "");
  /** The options changed for this weapon alone. The others follow the shared ones. @type {Values} */
  const own = {};
  const draw = () => fieldsForm(fields.filter((field) => field !== described), { ...options, ...shared.draft(), mode: mode?.read(), ...own }, { targets });
  let form = draw();
  const holder = el("div", null, form.element);
  const odds = el("div", { class: "enfilade-weapon-odds", "aria-live": "polite" });
  const aim = el("div", { class: "enfilade-weapon-aim" },
    mode?.element,
    targets.length > 1 && labelled({ name: "target", label: say("ENFILADE.ui.attack.target"), kind: "choice" }, target),
  );
  const faces = ownDice(ruleset, gm, dice);
  const body = el("div", { class: "enfilade-stack" }, odds, el("div", { class: "enfilade-folds" }, fold(say("ENFILADE.ui.declare.own"), holder), faces.element));
  const element = el("li", { dataset: { weapon: weapon.id } }, el("div", { role: "group", "aria-label": weapon.name }, fires.element, aim, body));

  const shot = () => ({
    weapon: weapon.id,
    targets: target.value ? [target.value] : [],
    options: withoutNulls({ ...form.read(), mode: mode?.read() }),
  });
  const refresh = liveOdds({ ask, shot: () => ({ shooter: shooter.id, ...shot() }), region: odds, show: (result) => fill(odds, summary(result)) });

  function update() {
    aim.hidden = body.hidden = !fires.read();
    if (ruleset.odds && fires.read()) refresh();
  }

  function follow() {
    Object.assign(own, form.draftEdits());
    form = draw();
    fill(holder, form.element);
    update();
  }

  aim.addEventListener("input", follow);
  element.addEventListener("input", update);
  update();
  return { element, name: weapon.name, fires: fires.read, read: () => ({ ...shot(), ...withoutEmpty({ dice: faces.read() }) }), follow };
}

/** @param {OddsResult} result */
function summary(result) {
  const chosen = chosenOdds(result);
  if ("problem" in chosen) return [warning(chosen.problem)];
  const { odds, beforeArmour } = chosen;
  const parts = [
    headline(odds),
    say(beforeArmour ? "ENFILADE.ui.mode.beforeArmour" : "ENFILADE.ui.mode.damage", { damage: mean(odds.damage) }),
    odds.jam > 0 && say("ENFILADE.ui.mode.jam", { chance: percent(odds.jam) }),
  ];
  return [el("p", null, parts.filter(Boolean).join(" · ")), ...odds.warnings.map(warning)];
}
