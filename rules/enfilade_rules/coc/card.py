"""The card's words: the results on its face, and the working below."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from enfilade_rules import Line
from enfilade_rules.coc.pool import Pool
from enfilade_rules.coc.sheets import MODES, RANGES, Attack, Target
from enfilade_rules.coc.steps import FAILURES, Firing, Grade, Hit, ignores_armour, jams
from enfilade_rules.refusal import counted, listed

CLEARING_A_JAM = Line("Keeper", "By the book, clearing a jam takes time and a skill roll.")
SHARE_OF_SKILL = {"long": "half", "very_long": "a fifth"}


class Shot(NamedTuple):
    """An attack as it was rolled."""

    request: Attack
    pool: Pool
    tens: Sequence[int]
    ones: int
    numbers: list[int]
    scored: list[int]
    """The places in `numbers` of the `results`."""
    results: list[int]
    targets: list[Target]
    """One for each result."""
    firing: Firing


def notes(shot: Shot) -> list[Line]:
    rolled = ", ".join(f"{result:02} {_word(shot, place)}" for place, result in enumerate(shot.results))
    lines = [Line(f"Needed {shot.pool.needed}", rolled)]
    if shot.pool.short:
        lines.append(Line("Short magazine", short_magazine(shot.request, shot.pool)))
    return lines


def impales(request: Attack, hits: Sequence[Hit]) -> list[Line]:
    """For one target's entry."""
    count = sum(hit.grade is not Grade.SUCCESS for hit in hits)
    label = "Impaled" if request.weapon.impales else "Most damage"
    return [Line(label, counted(count, "bullet"))] if count else []


def working(shot: Shot, hits: Sequence[Hit]) -> list[Line]:
    return [
        *_range(shot),
        _dice(shot.pool),
        _needed(shot),
        Line("Tens", faces=shot.tens),
        Line("Ones", faces=(shot.ones,)),
        *_dropped(shot),
        *_spread(shot),
        *(_result(shot, place) for place in range(len(shot.results))),
        _rounds(shot),
        *(line for number, hit in enumerate(hits, 1) for line in _hit(shot.request, number, hit)),
    ]


def short_magazine(request: Attack, pool: Pool) -> str:
    return (
        f"{MODES[request.options.mode]} takes {pool.volley} rounds. "
        f"With only {request.weapon.loaded} it rolls one die fewer and empties the weapon."
    )


def _word(shot: Shot, place: int) -> str:
    grade = shot.firing.grades[place]
    if place in shot.firing.hits:
        return {Grade.CRITICAL: "critical", Grade.EXTREME: "extreme"}.get(grade, "hit")
    if jams(shot.results[place], shot.request.weapon):
        return "jam"
    return {Grade.FUMBLE: "fumble", Grade.FAILURE: "miss"}.get(grade, "not fired")


def _range(shot: Shot) -> Iterator[Line]:
    options, band = shot.request.options, shot.pool.band
    text = RANGES[options.range]
    scoped = options.scope and options.mode == "single"
    if band != options.range:
        aids = {"bracing": options.braced == "range", "the telescopic sight": scoped}
        text += f", counted as {RANGES[band].lower()} for {listed((a for a in aids if aids[a]), 'and')}"
    yield Line("Range", text)
    if options.scope and not scoped:
        yield Line("Telescopic sight", "No help to automatic fire")


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _dice(pool: Pool) -> Line:
    causes = ", ".join(f"{_signed(dice)} {cause}" for cause, dice in pool.modifiers.items() if dice)
    total = sum(pool.modifiers.values())
    held = f" ({_signed(total)}, held at {_signed(pool.net)})" if total != pool.net else ""
    tens = counted(pool.tens_dice, "tens die", "tens dice")
    return Line(
        "Dice", f"{causes or 'No bonus or penalty'}{held}: {tens} for {counted(pool.results, 'result')}"
    )


def _needed(shot: Shot) -> Line:
    pool, weapon = shot.pool, shot.request.weapon
    share = f" ({SHARE_OF_SKILL[pool.band]} of {weapon.skill})" if pool.needed != weapon.skill else ""
    extreme = f"extreme on {pool.extreme} or less" if pool.extreme > 1 else "only a critical is extreme"
    return Line("Needed", f"{pool.needed} or less{share}; {extreme}; jams on {weapon.malfunction} or more")


def _dropped(shot: Shot) -> Iterator[Line]:
    dropped = [f"{number:02}" for place, number in enumerate(shot.numbers) if place not in shot.scored]
    if dropped:
        why = "penalty dice keep the highest" if shot.pool.net < 0 else "ordinary bonus dice drop the highest"
        yield Line("Dropped", f"{listed(dropped, 'and')}, since {why}")


def _spread(shot: Shot) -> Iterator[Line]:
    options, targets = shot.request.options, shot.request.targets
    if len(targets) == 1:
        return
    if options.nominate is not None:
        yield Line("Spread", "As nominated")
    elif options.spread == "random":
        yield Line("Spread", f"At random, on a d{len(targets)}", [targets.index(t) + 1 for t in shot.targets])
    else:
        yield Line("Spread", "In order")


def _result(shot: Shot, place: int) -> Line:
    result, grade = shot.results[place], shot.firing.grades[place]
    text = f"{grade.capitalize()} at {shot.targets[place].name}"
    if jams(result, shot.request.weapon):
        text += "; the weapon jams"
    elif grade is Grade.FAILURE:
        # What it would cost in Luck.
        text += f", by {result - shot.pool.needed}"
    elif grade not in FAILURES and place not in shot.firing.hits:
        text += ", but the weapon jams first" if shot.firing.jammed else ", but no round is left for it"
    return Line(f"Result {result:02}", text)


def _rounds(shot: Shot) -> Line:
    firing, volley = shot.firing, shot.pool.volley
    if shot.request.options.mode == "single":
        return Line("Rounds", "1 for a single shot")
    text = f"A volley of {volley}"
    if firing.jammed:
        text += ", and no more after a jam"
    elif firing.volleys > 1:
        text += f", and {volley * (firing.volleys - 1)} more for {counted(firing.volleys - 1, 'failure')}"
    if firing.spent < volley * firing.volleys:
        text += f", but only {firing.spent} loaded"
    return Line("Rounds", f"{text}: {firing.spent} spent")


def _hit(request: Attack, number: int, hit: Hit) -> Iterator[Line]:
    """Damage before armour is hidden too, since beside the damage dealt it gives the armour away."""
    bullet, weapon = hit.bullet, request.weapon
    yield Line(f"Hit {number}", f"{hit.dealt} damage to {hit.target.name}")
    if hit.grade is Grade.SUCCESS:
        damage = f"{weapon.damage} = {hit.damage.total}"
    elif weapon.impales:
        damage = f"Impale: {bullet.fixed} + {weapon.damage} = {bullet.fixed + hit.damage.total}"
    else:
        damage = f"The most that {weapon.damage} can deal = {bullet.fixed}"
    yield Line("Damage", damage, hit.damage.faces, hidden=True)
    if ignores_armour(hit.grade, request.settings):
        yield Line("Armour", "Ignored by a critical", hidden=True)
    elif hit.armour.faces:
        yield Line("Armour", f"{bullet.armour} = {hit.armour.total}", hit.armour.faces, hidden=True)
    elif hit.armour.total:
        yield Line("Armour", str(hit.armour.total), hidden=True)
