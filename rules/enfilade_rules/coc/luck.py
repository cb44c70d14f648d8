"""Spending Luck on a result, and offering to."""

from collections.abc import Iterator, Sequence

from enfilade_rules import Purse, Reaction, Refusal, pay
from enfilade_rules.coc import steps
from enfilade_rules.coc.pool import Pool, Throw
from enfilade_rules.coc.sheets import Attack
from enfilade_rules.kit.reactions import Cost
from enfilade_rules.refusal import counted

LUCK = Purse("luck", "Luck", "Luck")


def costs(request: Attack) -> list[Cost]:
    return pay(request.shooter, LUCK, sum(request.options.luck)) if request.options.luck else []


def spent_on(request: Attack, throw: Throw) -> list[int]:
    """For each of its results."""
    spent = request.options.luck[throw.first : throw.first + throw.pool.results]
    return [*spent, *[0] * (throw.pool.results - len(spent))]


def forbids(request: Attack, pool: Pool, result: int, number: int, points: int) -> str:
    """Why these points cannot be taken off `number`, which was rolled as `result`. Empty if they can."""
    if not points:
        return ""
    if steps.jams(result, request.weapon):
        return f"Luck cannot buy off a jam, and {result:02} jams the {request.weapon.name}."
    if steps.grade(number, pool) is steps.Grade.FUMBLE:
        return f"Luck cannot buy off a fumble, and {number:02} is one."
    if number - points <= steps.CRITICAL_ON:
        return f"Luck cannot make a critical, so it cannot take {points} off {number:02}."
    return ""


def lowered(request: Attack, throw: Throw, results: Sequence[int], numbers: Sequence[int]) -> list[int]:
    spent = spent_on(request, throw)
    for result, number, points in zip(results, numbers, spent, strict=True):
        if why := forbids(request, throw.pool, result, number, points):
            raise Refusal("not_allowed", why)
    return [number - points for number, points in zip(numbers, spent, strict=True)]


def refuse_if_unused(request: Attack, results: int) -> None:
    if any(request.options.luck[results:]):
        raise Refusal(
            "not_allowed",
            f"This attack has {counted(results, 'result')}, and Luck is spent on {len(request.options.luck)}.",
        )


def offers(request: Attack, shots: Sequence[steps.Shot]) -> list[Reaction]:
    """Each miss that the shooter can afford to make a hit. Of those that read alike, the first."""
    shooter, spent = request.shooter, request.options.luck
    if not shooter.luck:
        return []
    results = sum(len(shot.results) for shot in shots)
    found: dict[str, Reaction] = {}
    for shot in shots:
        for place, points in _prices(request, shot):
            luck = [*spent[:results], *[0] * (results - len(spent))]
            luck[shot.throw.first + place] += points
            one_target = len(request.targets) == 1 or request.weapon.blast_radius
            label = f"Spend {points} Luck to hit" + ("" if one_target else f" {shot.targets[place].name}")
            if sum(luck) <= shooter.luck:
                found.setdefault(label, Reaction(shooter.id, label, {"luck": luck}))
    return list(found.values())


def _prices(request: Attack, shot: steps.Shot) -> Iterator[tuple[int, int]]:
    pool = shot.throw.pool
    for place, (result, number) in enumerate(zip(shot.results, shot.finals, strict=True)):
        points = number - pool.needed
        if points > 0 and not forbids(request, pool, result, number, points):
            finals = [*shot.finals[:place], pool.needed, *shot.finals[place + 1 :]]
            # A jam or an empty magazine would waste the points.
            if len(steps.fire(request, pool, shot.results, finals).hits) > len(shot.firing.hits):
                yield place, points
