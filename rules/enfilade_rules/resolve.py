"""Running a request through its ruleset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from enfilade_rules import schema
from enfilade_rules.kit.dice import Dice
from enfilade_rules.kit.effects import CONDITIONS, Effect
from enfilade_rules.kit.fields import Choice
from enfilade_rules.kit.outcome import NO_AMMO, Harm, Odds, Outcome, Strike
from enfilade_rules.kit.sheet_actions import SheetAction, Use
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import ParsedRequest
from enfilade_rules.ruleset import ATTACK, Ruleset

MISS = Strike()


@dataclass(frozen=True)
class Resolution:
    parsed: ParsedRequest
    outcome: Outcome
    dice: Dice
    targets: Sequence[tuple[Any, Strike, Harm]]
    """Each target in the request's order, with what was thrown at it and what that would do."""

    def to_json(self) -> Json:
        """The contract's outcome, but for its card."""
        ammo = self.outcome.ammo
        reserve = {} if ammo.reserve is None else {"reserve": ammo.reserve}
        return {
            "ammo": {"spent": ammo.spent, "left": ammo.left, **reserve},
            "jammed": self.outcome.jammed,
            "targets": [
                {"id": target.id, "hits": strike.hits, "damage": strike.damage}
                | {"conditions": list(harm.conditions), **harm.extra}
                for target, strike, harm in self.targets
            ],
            **self.outcome.extra,
            "dice": self.dice.faces,
        }


def resolve(parsed: ParsedRequest, dice: Dice | None = None, *, final: bool = False) -> Resolution:
    """Resolve with the request's own hand-rolled dice, unless others are passed in.

    It is `final` if nobody will apply its damage later, so the dice that wait for that are rolled now.
    """
    ruleset, dice = parsed.ruleset, dice or Dice(parsed.dice)
    try:
        if isinstance(parsed.action, SheetAction):
            return _performed(parsed, parsed.action, dice)
        outcome = parsed.action.resolve(parsed.request, dice)
        late = dice if final and any(queue.on_applying for queue in ruleset.queues) else None
        strikes = [(target, outcome.strikes.get(target.id, MISS)) for target in parsed.request.targets]
        targets = [(target, s, land(ruleset, target, s.blows, s.conditions, late)) for target, s in strikes]
        dice.finish()
    except Refusal as refusal:
        ruleset.label_dice(refusal, parsed.action.name)
        raise
    return Resolution(parsed, outcome, dice, targets)


def land(
    ruleset: Ruleset[Any],
    target: Any,
    blows: Sequence[Any],
    conditions: Sequence[str],
    dice: Dice | None = None,
) -> Harm:
    """What a strike does to this target, with an effect for each condition that it brings. A preview has no dice."""
    harm = ruleset.apply(target, blows, dice) if dice and ruleset.apply else ruleset.land(target, blows)
    return _with_marks(target, harm, conditions)


def perform(action: SheetAction, use: Use[Any, Any], dice: Dice) -> Harm:
    """What a sheet action does to one token."""
    if not action.is_offered(use.target):
        why = action.unoffered or f"“{action.label}” is not called for now."
        raise Refusal("not_allowed", f"{use.target.name}: {why}")
    dice.whose = f"{use.target.id}/"
    return _with_marks(use.target, action.run(use, dice), ())


def _performed(parsed: ParsedRequest, action: SheetAction, dice: Dice) -> Resolution:
    (targets, options, settings), rows = parsed.request, []
    for target in targets:
        harm = perform(action, Use(target, options, settings), dice)
        damage = harm.damage or 0
        rows.append(
            (target, Strike(hits=int(damage > 0), damage=damage, verdict=harm.verdict or "Done"), harm)
        )
    dice.finish()
    mode = schema.slots(action.options).get("mode")
    heading = mode.kind.choices[options.mode] if mode and isinstance(mode.kind, Choice) else action.label
    return Resolution(parsed, Outcome(mode=heading, ammo=NO_AMMO), dice, rows)


def _with_marks(target: Any, harm: Harm, conditions: Sequence[str]) -> Harm:
    brought = list(dict.fromkeys([*harm.conditions, *conditions]))
    if not brought:
        return harm
    held = getattr(target, "conditions", ())
    marks = [Effect(target.id, CONDITIONS, "mark", name, was=int(name in held)) for name in brought]
    return replace(harm, effects=[*harm.effects, *marks], conditions=brought)


def odds(parsed: ParsedRequest) -> Json:
    return odds_json(weigh(parsed))


def weigh(parsed: ParsedRequest) -> Odds:
    if parsed.action.name != ATTACK:
        raise Refusal(
            "not_allowed", f"Only an attack has odds, and this request's action is {parsed.action.name}."
        )
    if parsed.ruleset.odds is None:
        raise Refusal("not_allowed", f"{parsed.ruleset.label} does not work out odds.")
    return parsed.ruleset.odds(parsed.request)


def odds_json(found: Odds) -> Json:
    return {
        **{name: float(getattr(found, name)) for name in ("hit", "jam", "rounds", "hits", "damage")},
        "plot": [[damage, float(chance)] for damage, chance in sorted(found.plot.items()) if chance],
        "conditions": {name: float(chance) for name, chance in found.conditions.items()},
        "warnings": list(found.warnings),
        **({"goal": {"label": found.goal[0], "chance": float(found.goal[1])}} if found.goal else {}),
    }
