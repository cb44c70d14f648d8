// Declaring several weapons at once, before any die is rolled.
import { invalid } from "../core/refused.js";
import { withoutEmpty, withoutNulls } from "../core/values.js";
import { say } from "../core/words.js";
import { askOrThrow } from "./asking.js";
import { lineOfFire, ownDice, secretControl } from "./attack-form.js";
import { within } from "./compound-controls.js";
import { asChoices, labelled, select } from "./controls.js";
import { domId, el, fill, fold } from "./dom.js";
import { applicable, fieldsForm, modeField } from "./fields.js";
import { headline, liveAnswer, mean, percent, reason, warning } from "./odds.js";

/** @import {Field, Forecast, Named, Ruleset, Shot, Weapon} from "../core/types.js" */
/** @import {Attack, Target} from "./attack-form.js" */
/** @import {Form, Values} from "./fields.js" */

/**
 * @typedef {object} Declaring
 * @property {Target[]} [others] Those that a weapon may be turned on, besides the targets.
 * @property {(target: string) => Values} [optionsAt] Stands in for `options` if they depend on the target.
 * @property {Record<string, Values|undefined>} [weaponOptions] What each weapon's own options start as, by its id.
 */

/** Whether an option is chosen for each weapon. The rest hold for every shot at one target. @type {(ruleset: Ruleset, field: Field) => boolean} */
export const isPerWeapon = (ruleset, { name, when = {} }) =>
  name === modeField(ruleset)?.name || Object.keys(when).some((path) => path === "mode" || path.startsWith("weapon."));

/**
 * @param {Attack & Declaring} attack
 * @returns {Form<{do: "declare", shooter: string, shots: Shot[], secret?: boolean}>}
 */
export function declareForm(attack) {
  const { ruleset, shooter, weapons, targets, others = [], gm = false, ask } = attack;
  const everyone = [...targets, ...others];
  const aims = (everyone.length > 0 ? everyone : [undefined]).map((target) => aimBlock(attack, target));
  const rows = weapons.map((weapon) => weaponRow(attack, weapon, everyone));
  const aimOf = (/** @type {Row} */ row) => aims.find(({ id }) => id === row.target()) ?? aims[0];
  const totals = el("section", { class: "enfilade-totals", "aria-label": say("ENFILADE.ui.declare.totals"), "aria-live": "polite", hidden: !ruleset.odds });
  const secret = secretControl();
  const choices = el("div", { class: "enfilade-stack" }, aims.map((aim) => aim.element), el("ul", { class: "enfilade-weapons" }, rows.map((row) => row.element)));

  /** Until a target's needed options are given, the least of each still shows which weapons cannot fire at all. */
  async function forecast() {
    const lacking = rows.map((row) => aimOf(row).lacking());
    const shots = rows.map((row) => row.shot(aimOf(row).guess()));
    const holding = rows.filter((row) => row.holds()).map(({ id }) => id);
    return { lacking, forecast: /** @type {Forecast} */ (await askOrThrow(ask, { do: "forecast", shooter: shooter.id, shots, holding })) };
  }

  const live = liveAnswer(forecast, totals, (result) => {
    if ("problem" in result) return fill(totals, warning(result.problem));
    const { lacking, forecast: found } = result.answer;
    rows.forEach((row, place) => row.show(found.weapons[place], found.before_armour, Boolean(lacking[place])));
    const lack = lacking.find(Boolean);
    return fill(totals, lack ? el("p", { class: "enfilade-help" }, lack) : totalsView(found, rows), found.note && el("small", { class: "enfilade-help" }, found.note));
  });

  function update() {
    for (const aim of aims) aim.element.hidden = !rows.some((row) => aimOf(row) === aim);
    if (ruleset.odds) live.refresh();
  }

  function read() {
    const shots = rows.filter((row) => row.fires()).map((row) => {
      const options = aimOf(row).read();
      return within(row.name, () => ({ ...row.shot(options), ...withoutEmpty({ dice: row.dice() }) }));
    });
    if (shots.length === 0) throw invalid(say("ENFILADE.ui.declare.none"));
    return /** @type {const} */ ({ do: "declare", shooter: shooter.id, shots, ...withoutEmpty({ secret: secret.read() }) });
  }

  choices.addEventListener("input", update);
  update();
  return { element: el("div", { class: "enfilade enfilade-form enfilade-declare" }, choices, gm && secret.element, totals), read, settled: live.settled, refresh: update };
}

/**
 * What holds for every shot at one target.
 * @param {Attack & Declaring} attack
 * @param {Target} [target]
 */
function aimBlock({ ruleset, shooter, options = {}, optionsAt = () => options }, target) {
  const fields = applicable(ruleset, { shooter: shooter.fields, target: target?.fields }).filter((field) => !isPerWeapon(ruleset, field));
  const aimedAt = target ? [target] : [];
  const form = fieldsForm(fields, optionsAt(target?.id ?? ""), { targets: aimedAt });
  const needed = fields.filter(({ required }) => required);
  return {
    id: target?.id,
    element: el("div", { class: "enfilade-stack", role: "group", "aria-label": target?.name }, lineOfFire(shooter.name, aimedAt), form.element),
    read: form.read,
    guess: () => ({ ...Object.fromEntries(needed.map(({ name, min, choices }) => [name, min ?? choices?.[0].value])), ...form.draft() }),
    lacking: form.problem,
  };
}

/** @typedef {ReturnType<typeof weaponRow>} Row */

/**
 * Until somebody ticks or unticks it, a weapon fires if it can.
 * @param {Attack & Declaring} attack
 * @param {Weapon} weapon
 * @param {Named[]} everyone
 */
function weaponRow({ ruleset, shooter, targets, options = {}, weaponOptions = {}, gm = false, dice = false }, weapon, everyone) {
  const { mount, rear } = ruleset.gauges;
  const backwards = rear && weapon[rear.field] === true && rear.label;
  /** @type {boolean|undefined} */
  let chosen = backwards ? false : undefined;
  const tick = el("input", { type: "checkbox", id: domId(), checked: !backwards, "aria-label": weapon.name });
  tick.addEventListener("input", () => (chosen = tick.checked));

  const own = applicable(ruleset, { shooter: shooter.fields, weapon }).filter((field) => isPerWeapon(ruleset, field) && field.choices?.length !== 1);
  const [form, seldom] = [false, true].map((folded) =>
    fieldsForm(own.filter(({ advanced = false }) => advanced === folded).map((field) => ({ ...field, advanced: false })), { ...options, ...weaponOptions[weapon.id] }));
  const target = select(asChoices(everyone), everyone[0]?.id ?? "");
  const picker = everyone.length > 1 && labelled({ name: "target", label: say("ENFILADE.ui.attack.target"), kind: "choice" }, target);
  const faces = ownDice(ruleset, gm, dice);
  const odds = el("div", { class: "enfilade-weapon-odds" });
  const more = fold(say("ENFILADE.ui.declare.more"), targets.length <= 1 && picker, seldom.element, faces.element);
  for (const inner of more.querySelectorAll("details")) inner.open = true;
  more.hidden = !more.querySelector("input, select");

  const element = el("li", { dataset: { weapon: weapon.id } }, el("div", { role: "group", "aria-label": weapon.name },
    el("label", { class: "enfilade-weapon-name" }, tick, el("b", null, weapon.name),
      mount && !weapon.name.includes(`(${weapon[mount]}`) && el("small", null, weapon[mount]), backwards && el("span", { class: "enfilade-chip" }, backwards)),
    el("div", { class: "enfilade-weapon-aim" }, targets.length > 1 && picker, form.element),
    odds,
    more,
  ));

  return {
    id: weapon.id,
    name: weapon.name,
    element,
    target: () => target.value,
    fires: () => tick.checked,
    holds: () => chosen === false,
    dice: faces.read,
    shot: (/** @type {Values} */ shared) =>
      ({ weapon: weapon.id, targets: target.value ? [target.value] : [], options: withoutNulls({ ...shared, ...form.read(), ...seldom.read() }) }),

    /** @type {(found: Forecast["weapons"][number], blind: boolean, guessed: boolean) => void} */
    show({ odds: chances, error, brief, working }, blind, guessed) {
      tick.checked = chosen ?? !error;
      element.toggleAttribute("data-refused", Boolean(error));
      if (!chances) return fill(odds, el("p", null, reason(error)));
      const parts = [
        target.selectedIndex > 0 && targets.length <= 1 && `${say("ENFILADE.ui.attack.at")} ${everyone[target.selectedIndex].name}`,
        brief,
        headline(chances),
        say(blind && !brief ? "ENFILADE.ui.mode.beforeArmour" : "ENFILADE.ui.mode.damage", { damage: mean(chances.damage) }),
        chances.jam > 0 && say("ENFILADE.ui.mode.jam", { chance: percent(chances.jam) }),
      ];
      return fill(odds, !guessed && [el("p", { title: working }, parts.filter(Boolean).join(" · ")), ...chances.warnings.map(warning)]);
    },
  };
}

/** @type {(forecast: Forecast, rows: Row[]) => HTMLElement[]} */
function totalsView({ weapons, totals, warnings }, rows) {
  const firing = weapons.flatMap(({ odds }, place) => (odds && rows[place].fires() ? [odds] : []));
  const damage = mean(firing.reduce((sum, odds) => sum + odds.damage, 0));
  const lines = [[say("ENFILADE.ui.declare.firing"), say("ENFILADE.ui.declare.count", { firing: firing.length, all: rows.length, damage })], ...totals];
  const list = el("dl", null, lines.map(([label, text]) => el("div", null, el("dt", null, label), el("dd", null, text))));
  return warnings.length > 0 ? [list, warning(warnings.join(" "))] : [list];
}
