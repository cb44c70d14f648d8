"""The steps before the roll: whether the weapon can fire, how many dice it rolls, and at whom."""

from typing import NamedTuple

from enfilade_rules import refuse_if_empty
from enfilade_rules.coc.sheets import MODES, Attack, Options, Target, Weapon
from enfilade_rules.refusal import Refusal, counted, listed, quoted

MODES_OF = {"none": ["single"], "burst": ["single", "burst"], "full": ["single", "burst", "full_auto"]}
VOLLEY = {"single": 1, "burst": 5, "full_auto": 10}
MODE_DICE = {"single": 0, "burst": 1, "full_auto": 2}
MOST_EXTRA_DICE = 2

ONE_BAND_NEARER = {"very_long": "long", "long": "base"}
RANGE_DICE = {"long": -1, "very_long": -2}
SKILL_DIVISOR = {"long": 2, "very_long": 5}
EXTREME_DIVISOR = 5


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


def check_weapon(weapon: Weapon, mode: str) -> None:
    if weapon.jammed:
        raise Refusal("jammed", f"The {weapon.name} is jammed. Clear the jam first.")
    refuse_if_empty(weapon)
    modes = MODES_OF[weapon.automatic]
    if mode not in modes:
        raise Refusal(
            "not_allowed",
            f"The {weapon.name} has no {MODES[mode].lower()} mode. "
            f"Choose {listed(MODES[other].lower() for other in modes)}, "
            "or change the weapon's automatic fire on its sheet.",
        )


def gather_pool(request: Attack) -> Pool:
    weapon, options = request.weapon, request.options
    single = options.mode == "single"
    volley = VOLLEY[options.mode]
    short = weapon.loaded < volley
    mode_dice = MODE_DICE[options.mode] - short
    band = range_band(options)
    modifiers = {
        MODES[options.mode].lower(): MODE_DICE[options.mode],
        "short magazine": -short,
        "point blank": int(band == "point_blank"),
        "braced": int(options.braced == "bonus"),
        "range": 0 if single else RANGE_DICE.get(band, 0),
        "bonus": options.bonus,
        "penalty": -options.penalty,
    }
    net = max(-MOST_EXTRA_DICE, min(sum(modifiers.values()), mode_dice + MOST_EXTRA_DICE))
    all_score = not single and request.settings.extra_dice == "score"
    return Pool(
        volley=volley,
        short=short,
        band=band,
        modifiers=modifiers,
        net=net,
        results=1 + max(0, net if all_score else min(net, mode_dice)),
        needed=weapon.skill // SKILL_DIVISOR.get(band, 1) if single else weapon.skill,
        extreme=0 if single and band == "very_long" else weapon.skill // EXTREME_DIVISOR,
    )


def range_band(options: Options) -> str:
    band = options.range
    if options.braced == "range":
        band = ONE_BAND_NEARER.get(band, band)
    if options.scope and options.mode == "single":
        band = ONE_BAND_NEARER.get(band, band)
    return band


def aim(request: Attack, results: int) -> list[tuple[Target, ...]]:
    """For each result, its target, or the several among which a die chooses."""
    targets, options = request.targets, request.options
    if options.mode == "single" and len(targets) > 1:
        raise Refusal(
            "not_allowed", f"A single shot can hit only 1 target, and {len(targets)} are chosen. Choose one."
        )
    if options.nominate is not None:
        return [(target,) for target in _nominated(options.nominate, targets, results)]
    if options.spread == "random":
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
    by_id = {target.id: target for target in targets}
    for nominee in ids:
        if nominee not in by_id:
            raise Refusal(
                "not_allowed",
                f"nominate names {quoted(nominee)}, but it must name one of this attack's targets: "
                f"{listed(map(quoted, by_id))}.",
                shown=f"“Nominate targets” may name only {listed(target.name for target in targets)}.",
            )
    return [by_id[nominee] for nominee in ids]
