"""The steps before the roll: whether the weapon can fire, how many dice it rolls, and at whom."""

from typing import NamedTuple

from enfilade_rules import refuse_if_empty, schema
from enfilade_rules.coc.formula import Formula
from enfilade_rules.coc.sheets import (
    DIVED,
    MODES,
    MODES_OF,
    RANGES,
    SITUATIONS,
    Attack,
    Options,
    Target,
    Weapon,
)
from enfilade_rules.refusal import Refusal, counted, listed, quoted

VOLLEY = {"single": 1, "burst": 5, "full_auto": 10}
MODE_DICE = {"single": 0, "burst": 1, "full_auto": 2}
MOST_EXTRA_DICE = 2

ONE_BAND_NEARER = {"very_long": "long", "long": "base"}
RANGE_DICE = {"long": -1, "very_long": -2}
SKILL_DIVISOR = {"long": 2, "very_long": 5}
EXTREME_DIVISOR = 5
DAMAGE_COLUMN = {"point_blank": 0, "base": 0, "long": 1, "very_long": 2}


class Pool(NamedTuple):
    """All that is known before the dice are thrown."""

    volley: int
    short: bool
    """The magazine holds less than a volley."""
    band: str
    """The range, after bracing and a scope."""
    modifiers: dict[str, int]
    """Bonus dice (above 0) and penalty dice (below), by their cause."""
    net: int
    results: int
    needed: int
    extreme: int
    """The highest result that is an extreme success, or 0 if none is."""

    @property
    def tens_dice(self) -> int:
        return 1 + abs(self.net)


class Throw(NamedTuple):
    """One roll of the dice: a burst, or one of several single shots."""

    pool: Pool
    aims: list[tuple[Target, ...]]
    """For each result, its target, or the several among which a die chooses."""
    first: int = 0
    """How many of the attack's results come before its own."""
    covered: frozenset[str] = frozenset()
    """Divers among several targets. A result aimed at one rolls a penalty die of its own."""


def check(request: Attack) -> None:
    shooter, weapon, options = request.shooter, request.weapon, request.options
    _check_weapon(weapon, options.mode)
    if DIVED.name in shooter.conditions:
        raise Refusal(
            "not_allowed",
            f"{shooter.name} dived for cover, and loses this attack. Get up, or wait for the turn to end.",
        )
    if options.shots > 1 and not fires_single_shots(request):
        raise Refusal(
            "not_allowed", f"Only single bullets can be fired {options.shots} together. Choose 1 shot."
        )
    if options.shots > weapon.shots_per_round:
        raise Refusal(
            "not_allowed",
            f"The {weapon.name} fires at most {counted(weapon.shots_per_round, 'shot')} in a round, "
            f"and {options.shots} are chosen.",
        )
    if (earlier := earlier_shots(request)) + shots_fired(request) > weapon.shots_per_round:
        left = weapon.shots_per_round - earlier
        cure = f"Choose {counted(left, 'shot')}, or wait" if left > 0 else "Wait"
        raise Refusal(
            "not_allowed",
            f"The {weapon.name} fires at most {weapon.shots_per_round} shots in a round, "
            f"and {shooter.name} has fired {earlier}. {cure} for the next round.",
        )


def fires_single_shots(request: Attack) -> bool:
    return request.options.mode == "single" and not request.weapon.blast_radius


def earlier_shots(request: Attack) -> int:
    """Those of this round that count against it. One shot a round is the default, so it sets no limit."""
    limited = fires_single_shots(request) and request.weapon.shots_per_round > 1
    return request.shooter.shots_used if limited else 0


def unit(weapon: Weapon) -> str:
    return "charge" if weapon.blast_radius else "round"


def _check_weapon(weapon: Weapon, mode: str) -> None:
    if weapon.jammed:
        raise Refusal("jammed", f"The {weapon.name} is jammed. Clear the jam first.")
    refuse_if_empty(weapon, unit(weapon))
    modes = MODES_OF["none" if weapon.blast_radius else weapon.automatic]
    if mode not in modes:
        raise Refusal(
            "not_allowed",
            f"The {weapon.name} has no {MODES[mode].lower()} mode. "
            f"Choose {listed(MODES[other].lower() for other in modes)}, "
            "or change the weapon's automatic fire on its sheet.",
        )


def damage_of(request: Attack) -> Formula:
    """At the true range, since neither a sight nor a brace keeps buckshot together."""
    weapon, band = request.weapon, request.options.range
    by_range = weapon.damage.by_range
    column = DAMAGE_COLUMN[band] if len(by_range) > 1 else 0
    if column >= len(by_range):
        raise Refusal(
            "not_allowed", f"The {weapon.name} does no damage at {RANGES[band].lower()} range. Get closer."
        )
    try:
        return by_range[column].with_bonus(request.shooter.db)
    except ValueError as limit:
        message = f"With the damage bonus, the {weapon.name}'s damage must still be {limit}."
        raise Refusal("invalid_request", message, "weapon.damage") from None


def shots_fired(request: Attack) -> int:
    return min(request.options.shots, request.weapon.loaded)


def plan(request: Attack, covered: frozenset[str] = frozenset()) -> list[Throw]:
    """The attack's rolls. `covered` are the targets that dived for cover and made their Dodge."""
    targets = request.targets
    if request.weapon.blast_radius:
        return [Throw(gather_pool(request), [targets[:1]])]
    if request.options.mode == "single":
        aims = _aim(request, request.options.shots)[: shots_fired(request)]
        return [
            Throw(gather_pool(request, shot=shot, dived=target.id in covered), [(target,)], shot)
            for shot, (target,) in enumerate(aims)
        ]
    pool = gather_pool(request)
    aims = _aim(request, pool.results)
    if covered and len(targets) == 1:
        pool = gather_pool(request, dived=True)
        return [Throw(pool, aims[: pool.results])]
    return [Throw(pool, aims, covered=covered)]


def gather_pool(request: Attack, *, shot: int = 0, dived: bool = False) -> Pool:
    weapon, options = request.weapon, request.options
    single = options.mode == "single"
    volley = VOLLEY[options.mode]
    short = weapon.loaded < volley
    mode_dice = MODE_DICE[options.mode] - short
    band, earlier = range_band(options), earlier_shots(request)
    modifiers = {
        MODES[options.mode].lower(): MODE_DICE[options.mode],
        "short magazine": -short,
        "point blank": int(band == "point_blank"),
        "braced": int(options.braced == "bonus"),
        "range": 0 if single else RANGE_DICE.get(band, 0),
        "several shots": -(earlier + shots_fired(request) > 1),
        # The first shot spoils the aim.
        **{
            SITUATIONS[n][0].lower(): SITUATIONS[n][1]
            for n in options.situation
            if n != "aimed" or earlier + shot == 0
        },
        "dived for cover": -dived,
        "weapon or skill": weapon.bonus_dice,
        "bonus": options.bonus,
        "penalty": -options.penalty,
    }
    net = max(-MOST_EXTRA_DICE, min(sum(modifiers.values()), mode_dice + MOST_EXTRA_DICE))
    all_score = not single and request.settings.extra_dice == "score"
    whole_skill = not single or len(weapon.damage.by_range) > 1
    return Pool(
        volley=volley,
        short=short,
        band=band,
        modifiers=modifiers,
        net=net,
        results=1 + max(0, net if all_score else min(net, mode_dice)),
        needed=weapon.skill if whole_skill else weapon.skill // SKILL_DIVISOR.get(band, 1),
        extreme=0 if single and band == "very_long" else weapon.skill // EXTREME_DIVISOR,
    )


def range_band(options: Options) -> str:
    band = options.range
    if options.braced == "range":
        band = ONE_BAND_NEARER.get(band, band)
    if options.scope and options.mode == "single":
        band = ONE_BAND_NEARER.get(band, band)
    return band


def _aim(request: Attack, results: int) -> list[tuple[Target, ...]]:
    targets, options = request.targets, request.options
    single = options.mode == "single"
    if single and len(targets) > results:
        shots, cure = ("A single shot", "one") if results == 1 else (f"{results} shots", "fewer")
        raise Refusal(
            "not_allowed",
            f"{shots} can hit only {counted(results, 'target')}, and {len(targets)} are chosen. Choose {cure}.",
        )
    if options.nominate is not None:
        return [(target,) for target in _nominated(options.nominate, targets, results)]
    if options.spread == "random" and not single:
        return [targets] * results
    if len(targets) > results:
        raise Refusal(
            "not_allowed",
            f"This roll scores {counted(results, 'result')}, so it can hit only "
            f"{counted(results, 'target')}, and {len(targets)} are chosen. "
            "Choose fewer, or spread the fire at random.",
        )
    return [(targets[place % len(targets)],) for place in range(results)]


def _nominated(ids: tuple[str, ...], targets: tuple[Target, ...], results: int) -> list[Target]:
    if len(ids) != results:
        message = (
            f"This roll scores {counted(results, 'result')}, so nominate must name "
            f"{counted(results, 'target')}, and it names {len(ids)}. A target may be named more than once."
        )
        raise Refusal("not_allowed", message, shown=message.replace("nominate", "“Nominate targets”"))
    return named(ids, targets, "nominate")


def named(ids: tuple[str, ...] | None, targets: tuple[Target, ...], option: str) -> list[Target]:
    """The targets that an option lists."""
    by_id = {target.id: target for target in targets}
    for nominee in ids or ():
        if nominee not in by_id:
            label = schema.slots(Options)[option].kind.label
            raise Refusal(
                "not_allowed",
                f"{option} names {quoted(nominee)}, but it must name one of this attack's targets: "
                f"{listed(map(quoted, by_id))}.",
                shown=f"“{label}” may name only {listed(target.name for target in targets)}.",
            )
    return [by_id[nominee] for nominee in ids or ()]
