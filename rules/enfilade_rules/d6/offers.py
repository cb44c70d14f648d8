"""The points that a character's owner is asked about before the roll, or offered after it."""

from collections.abc import Iterator, Sequence

from enfilade_rules import Question, Reaction
from enfilade_rules.d6 import points, steps, wounds
from enfilade_rules.d6.conditions import ROUTED
from enfilade_rules.d6.points import Spending
from enfilade_rules.d6.results import Result
from enfilade_rules.d6.sheets import Attack, Target
from enfilade_rules.refusal import Json, listed

WIDEST_MARGIN = steps.DAMAGE_BONUSES[0][0]


def questions(attack: Attack) -> list[Question]:
    """A Force Point must be spent before the dice fall."""
    return [
        Question(
            target.id,
            f"Spend a Force Point to double {listed(doubles, 'and')}?",
            [
                Reaction(
                    target.id,
                    "Spend a Force Point",
                    {"defence_force": [*attack.options.defence_force, target.id]},
                )
            ],
            no="Keep it",
        )
        for target in attack.targets
        if target.force_points and (doubles := _force_would_double(attack, target))
    ]


def offers(attack: Attack, results: Sequence[Result], shots: int) -> list[Reaction]:
    """One Character Point at a time, on any roll where it could still change something."""
    options, found = attack.options, list[Reaction]()
    if attack.shooter.character_points and any(_could_be_worse(attack, each, shots) for each in results):
        found += _one_more(
            points.of_shooter(attack), points.ATTACK, {"character_points": options.character_points + 1}
        )
    for target, defence, _, hit, condition in results:
        if not target.character_points or wounds.is_out(target.conditions):
            continue
        spending = points.of_target(attack, target)
        if defence and (condition if options.suppress else hit):
            more = {"defence_points": [*options.defence_points, target.id]}
            found += _one_more(spending, points.defence_of(attack), more)
        if hit and hit.taken:
            more = {"resist_points": [*options.resist_points, target.id]}
            found += _one_more(spending, points.RESISTING, more)
    return found


def _force_would_double(attack: Attack, target: Target) -> list[str]:
    spending, options = points.of_target(attack, target), attack.options
    if spending.doubled or spending.total or target.points_used or wounds.is_out(target.conditions):
        return []
    rolled = {
        points.defence_of(attack): options.suppress or options.difficulty is None,
        "Strength": target.takes_wounds,
    }
    return [name for name, rolls in rolled.items() if rolls]


def _could_be_worse(attack: Attack, result: Result, shots: int) -> bool:
    if attack.options.suppress:
        return result.condition != ROUTED.name
    return not result.hit or result.hit.bonus != steps.damage_bonus(WIDEST_MARGIN, shots)


def _one_more(spending: Spending, roll: str, options: Json) -> Iterator[Reaction]:
    token = spending.token
    affordable = spending.total < (token.character_points or 0)
    if affordable and not spending.doubled and spending.points[roll] < points.MOST[roll]:
        label = f"Spend a Character Point on {roll}"
        yield Reaction(token.id, label, options, unless={"force_used": points.never_both(token)})
