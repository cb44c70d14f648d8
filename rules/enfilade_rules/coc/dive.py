"""Diving for cover: a Dodge roll before the shot, at the price of the diver's next attack."""

from enfilade_rules import DOWN, Dice, Harm, Line, Question, Reaction, Refusal, SheetAction, Use
from enfilade_rules.coc.pool import named
from enfilade_rules.coc.sheets import DEAD, DIVED, DYING, UNCONSCIOUS, Attack, Target
from enfilade_rules.coc.steps import PERCENTILE, passes_on
from enfilade_rules.coc.wounds import lifted
from enfilade_rules.kit.outcome import SKILL

HELPLESS = frozenset(condition.name for condition in (DOWN, UNCONSCIOUS, DYING, DEAD))


def can_dive(target: Target) -> bool:
    return target.dodge is not None and HELPLESS.isdisjoint(target.conditions)


def questions(request: Attack) -> list[Question]:
    dived = request.options.dived or ()
    return [
        Question(
            target.id,
            "Dive for cover? It costs your next attack.",
            [Reaction(target.id, "Dive for cover", {"dived": [*dived, target.id]})],
            no="Stand fast",
        )
        for target in request.targets
        if can_dive(target) and target.id not in dived
    ]


def divers(request: Attack) -> list[Target]:
    """In the order of the targets."""
    if not request.options.dived:
        return []
    listed = named(request.options.dived, request.targets, "dived")
    for target in listed:
        if not can_dive(target):
            why = "has no Dodge" if target.dodge is None else "is down or unconscious"
            raise Refusal("not_allowed", f"{target.name} {why}, so cannot dive for cover.")
    return [target for target in request.targets if target in listed]


def roll_dodges(request: Attack, dice: Dice) -> dict[str, int]:
    return {target.id: dice.roll("dodge", PERCENTILE, of=target.id) for target in divers(request)}


def in_cover(request: Attack, dodges: dict[str, int]) -> frozenset[str]:
    return frozenset(t.id for t in request.targets if t.id in dodges and dodges[t.id] <= passes_on(t.dodge))


def lines(request: Attack, target: Target, rolled: int) -> list[Line]:
    gain = "one step further from the blast" if request.weapon.blast_radius else "a penalty die to hit them"
    result = f"Made the Dodge: {gain}" if rolled <= passes_on(target.dodge) else "Failed the Dodge"
    return [
        Line("Dive", result),
        Line("Rolled", f"{rolled:02}", hidden=SKILL),
        Line("Dodge", str(target.dodge), hidden=True),
    ]


def get_up(use: Use[Target, object], _: Dice) -> Harm:
    """For a table that counts no turns."""
    return Harm(effects=lifted(use.target, DIVED), verdict="Gets up, in place of an attack")


GET_UP = SheetAction(
    "get_up",
    "Get up",
    get_up,
    offered=lambda target: DIVED.name in target.conditions,
    unoffered="There is no dive to get up from.",
)
