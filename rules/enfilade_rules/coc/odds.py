"""The exact odds of an attack, from the same steps as the resolver."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import lcm, prod
from typing import NamedTuple

from enfilade_rules import Odds
from enfilade_rules.coc import blast, card, dive, luck, remarks, steps
from enfilade_rules.coc.damage_odds import AimedHit, Hits, of_blast, of_bullets
from enfilade_rules.coc.pool import Throw, check, damage_of, plan
from enfilade_rules.coc.sheets import Attack, Target
from enfilade_rules.coc.throws import likely_firings
from enfilade_rules.kit.weights import too_slow

MOST_DIVERS = 4
LUCK_KEPT = (
    "Where Luck may not be spent, on a fumble, a jam or for a critical, these odds count the roll as it fell."
)


class End(NamedTuple):
    """One way that an attack can turn out, before damage is rolled."""

    jammed: bool
    spent: int
    hits: Hits


Ends = Counter[End]


def odds(request: Attack) -> Odds:
    check(request)
    blast.check(request)
    damage = damage_of(request)
    luck.costs(request)
    throws = plan(request)
    luck.refuse_if_unused(request, sum(throw.pool.results for throw in throws))

    aims = Aims()
    ends = _mixed(
        [(ways, _in_turn(request, plan(request, covered), aims)) for ways, covered in _dives(request)]
    )
    total = ends.total()
    volleys: Counter[Hits] = Counter()
    for end, ways in ends.items():
        volleys[end.hits] += ways
    if request.weapon.blast_radius:
        dealt = of_blast(request, damage, volleys)
    else:
        dealt = of_bullets(request, damage, aims.targets, volleys)

    jams = 0 if request.weapon.blast_radius else sum(ways for end, ways in ends.items() if end.jammed)
    warnings = [
        card.short_magazine(request, throws[0].pool),
        card.fired_already(request),
        "" if dive.HELPLESS.isdisjoint(request.shooter.conditions) else f"{request.shooter.name} is down.",
        LUCK_KEPT if any(request.options.luck) else "",
        *map(remarks.advice, request.targets),
    ]
    return Odds(
        hit=dealt.hit,
        jam=jams / total,
        rounds=sum(ways * end.spent for end, ways in ends.items()) / total,
        hits=dealt.hits,
        damage=dealt.mean,
        plot=dealt.plot,
        warnings=list(filter(None, warnings)),
    )


class Aims:
    """Numbers each aim. Results aimed at the same defences deal the same damage, so they share a number."""

    def __init__(self) -> None:
        self.targets: list[tuple[Target, ...]] = []
        self._numbers: dict[object, int] = {}

    def number(self, targets: tuple[Target, ...]) -> int:
        defences = tuple((target.armour.formula, target.resists, target.impalable) for target in targets)
        if defences not in self._numbers:
            self._numbers[defences] = len(self.targets)
            self.targets.append(targets)
        return self._numbers[defences]


def _dives(request: Attack) -> Iterator[tuple[int, frozenset[str]]]:
    """Each set of divers that may reach cover, with its weight. A dive does not move a blast."""
    divers = [] if request.weapon.blast_radius else dive.divers(request)
    if len(divers) > MOST_DIVERS:
        raise too_slow(f"These odds would take too long to work out: more than {MOST_DIVERS} targets dive")
    for made in product([True, False], repeat=len(divers)):
        cases = list(zip(divers, made, strict=True))
        ways = prod(
            steps.passes_on(t.dodge) if dodged else 100 - steps.passes_on(t.dodge) for t, dodged in cases
        )
        yield ways, frozenset(target.id for target, dodged in cases if dodged)


def _in_turn(request: Attack, throws: list[Throw], aims: Aims) -> Ends:
    """One throw after another, until a jam."""
    ends, *later = (_of_throw(request, throw, aims) for throw in throws)
    for next_ends in later:
        before, ends = ends, Ends()
        for end, ways in before.items():
            for then, count in next_ends.items():
                both = End(then.jammed, end.spent + then.spent, tuple(sorted(end.hits + then.hits)))
                ends[end if end.jammed else both] += ways * count
    return ends


def _of_throw(request: Attack, throw: Throw, aims: Aims) -> Ends:
    # A result is aimed either at one of the divers in cover or at one of the others.
    sides = [
        [
            (covered, some)
            for covered in (False, True)
            if (some := tuple(target for target in targets if (target.id in throw.covered) == covered))
        ]
        for targets in throw.aims
    ]
    cases, spent = [], luck.spent_on(request, throw)
    for chosen in product(*sides):
        numbers, ends = [aims.number(some) for _, some in chosen], Ends()
        for firing, ways in likely_firings(request, throw.pool, spent, [covered for covered, _ in chosen]):
            hits: list[AimedHit] = [(numbers[place], firing.grades[place]) for place in firing.hits]
            ends[End(firing.jammed, firing.spent, tuple(sorted(hits)))] += ways
        cases.append((prod(len(some) for _, some in chosen), ends))
    return _mixed(cases)


def _mixed(cases: list[tuple[int, Ends]]) -> Ends:
    """One of several, each as likely as the weight that it comes with."""
    common, mixed = lcm(*(ends.total() for _, ends in cases)), Ends()
    for weight, ends in cases:
        scale = weight * common // ends.total()
        for end, ways in ends.items():
            mixed[end] += scale * ways
    return mixed
