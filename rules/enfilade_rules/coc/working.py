"""The working, one click below a card: every die, modifier and ruling used."""

from collections.abc import Iterator, Sequence

from enfilade_rules import Line
from enfilade_rules.coc.formula import NOTHING, Formula
from enfilade_rules.coc.pool import Pool
from enfilade_rules.coc.sheets import RANGES, Attack
from enfilade_rules.coc.steps import FAILURES, Grade, Hit, Shot, ignores_armour, jams
from enfilade_rules.refusal import counted, listed

SHARE_OF_SKILL = {"long": "half", "very_long": "a fifth"}


def of_attack(request: Attack, shots: Sequence[Shot], damage: Formula, hits: Sequence[Hit]) -> list[Line]:
    lines = list(_range(request, shots[0].throw.pool, damage))
    for number, shot in enumerate(shots, 1):
        pool = shot.throw.pool
        lines += [
            _dice(pool, "Dice" if len(shots) == 1 else f"Shot {number}"),
            *([_needed(request, pool)] if number == 1 else ()),
            Line("Tens", faces=shot.tens),
            Line("Ones", faces=(shot.ones,)),
            *_dropped(shot),
            *_spread(request, shot),
            *(line for place in range(len(shot.results)) for line in _result(request, shot, place)),
        ]
    lines.append(_rounds(request, shots))
    return lines + [line for number, hit in enumerate(hits, 1) for line in _hit(request, damage, number, hit)]


def _range(request: Attack, pool: Pool, damage: Formula) -> Iterator[Line]:
    options, band = request.options, pool.band
    text = RANGES[options.range]
    scoped = options.scope and options.mode == "single"
    if band != options.range:
        aids = {"bracing": options.braced == "range", "the telescopic sight": scoped}
        text += f", counted as {RANGES[band].lower()} for {listed((a for a in aids if aids[a]), 'and')}"
    if len(request.weapon.damage.by_range) > 1:
        text += f"; the damage there is {damage}"
    yield Line("Range", text)
    if options.scope and not scoped:
        yield Line("Telescopic sight", "No help to automatic fire")


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _dice(pool: Pool, label: str) -> Line:
    causes = ", ".join(f"{_signed(dice)} {cause}" for cause, dice in pool.modifiers.items() if dice)
    total = sum(pool.modifiers.values())
    held = f" ({_signed(total)}, held at {_signed(pool.net)})" if total != pool.net else ""
    tens = counted(pool.tens_dice, "tens die", "tens dice")
    return Line(
        label, f"{causes or 'No bonus or penalty'}{held}: {tens} for {counted(pool.results, 'result')}"
    )


def _needed(request: Attack, pool: Pool) -> Line:
    weapon = request.weapon
    share = f" ({SHARE_OF_SKILL[pool.band]} of {weapon.skill})" if pool.needed != weapon.skill else ""
    extreme = f"extreme on {pool.extreme} or less" if pool.extreme > 1 else "only a critical is extreme"
    fails = "a dud" if weapon.blast_radius else "jams"
    return Line("Needed", f"{pool.needed} or less{share}; {extreme}; {fails} on {weapon.malfunction} or more")


def _dropped(shot: Shot) -> Iterator[Line]:
    dropped = [f"{number:02}" for place, number in enumerate(shot.numbers) if place not in shot.scored]
    if dropped:
        penalised = shot.throw.pool.net < 0
        why = "penalty dice keep the highest" if penalised else "ordinary bonus dice drop the highest"
        yield Line("Dropped", f"{listed(dropped, 'and')}, since {why}")


def _spread(request: Attack, shot: Shot) -> Iterator[Line]:
    options, targets = request.options, request.targets
    if len(targets) == 1 or options.mode == "single":
        return
    if options.nominate is not None:
        yield Line("Spread", "As nominated")
    elif options.spread == "random":
        yield Line("Spread", f"At random, on a d{len(targets)}", [targets.index(t) + 1 for t in shot.targets])
    else:
        yield Line("Spread", "In order")


def _result(request: Attack, shot: Shot, place: int) -> Iterator[Line]:
    result, hindered, final = shot.results[place], shot.hindered[place], shot.finals[place]
    grade, target, blast = shot.firing.grades[place], shot.targets[place], request.weapon.blast_radius
    if target.id in shot.throw.covered:
        made = "is no higher than" if hindered == result else f"makes {hindered:02} of"
        yield Line("Dive", f"The penalty die for {target.name} {made} {result:02}")
    if final != hindered:
        yield Line("Luck", f"{hindered - final} off {hindered:02}")
    text = grade.capitalize() if blast else f"{grade.capitalize()} at {target.name}"
    if jams(result, request.weapon):
        text += "; a dud" if blast else "; the weapon jams"
    elif grade is Grade.FAILURE:
        # What it would cost in Luck.
        text += f", by {final - shot.throw.pool.needed}"
    elif grade not in FAILURES and place not in shot.firing.hits:
        text += ", but the weapon jams first" if shot.firing.jammed else ", but no round is left for it"
    yield Line(f"Result {final:02}", text)


def _rounds(request: Attack, shots: Sequence[Shot]) -> Line:
    firing, volley = shots[0].firing, shots[0].throw.pool.volley
    if radius := request.weapon.blast_radius:
        reach = (
            f"Whole within {counted(radius, 'yard')}, half within {2 * radius}, a quarter within {3 * radius}"
        )
        return Line("Blast", reach)
    if request.options.mode == "single":
        return Line(
            "Rounds", "1 for a single shot" if len(shots) == 1 else f"{len(shots)}, one for each shot"
        )
    text = f"A volley of {volley}"
    if firing.jammed:
        text += ", and no more after a jam"
    elif firing.volleys > 1:
        text += f", and {volley * (firing.volleys - 1)} more for {counted(firing.volleys - 1, 'failure')}"
    if firing.spent < volley * firing.volleys:
        text += f", but only {firing.spent} loaded"
    return Line("Rounds", f"{text}: {firing.spent} spent")


def _hit(request: Attack, damage: Formula, number: int, hit: Hit) -> Iterator[Line]:
    """Damage before armour is hidden too, since beside the damage dealt it gives the armour away."""
    bullet = hit.bullet
    yield Line(f"Hit {number}", f"{hit.dealt} damage to {hit.target.name}")
    if hit.grade is Grade.SUCCESS:
        text = f"{damage} = {hit.damage.total}"
    elif bullet.rolled is not NOTHING:
        text = f"Impale: {bullet.fixed} + {damage} = {bullet.fixed + hit.damage.total}"
    else:
        text = f"The most that {damage} can deal = {bullet.fixed}"
    if hit.share > 1:
        text += f", and {hit.whole} this far out"
    if bullet.resists != "none":
        text += f", resisted to {hit.before_armour}"
    yield Line("Damage", text, hit.damage.faces, hidden=True)
    if ignores_armour(hit.grade, request.settings):
        yield Line("Armour", "Ignored by a critical", hidden=True)
    elif hit.armour.faces:
        yield Line("Armour", f"{bullet.armour} = {hit.armour.total}", hit.armour.faces, hidden=True)
    elif hit.armour.total:
        yield Line("Armour", str(hit.armour.total), hidden=True)
