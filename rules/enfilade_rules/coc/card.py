"""The words on the face of a card."""

from collections.abc import Sequence
from itertools import groupby

from enfilade_rules import Line
from enfilade_rules.coc.pool import Pool, earlier_shots, fires_single_shots, shots_fired
from enfilade_rules.coc.sheets import MODES, RESISTS, Attack, Target
from enfilade_rules.coc.steps import Grade, Hit, Shot, impales, jams
from enfilade_rules.refusal import counted

CLEARING_A_JAM = Line("Keeper", "By the book, clearing a jam takes time and a skill roll.")
HIT_AN_ALLY = Line("Keeper", "By the book, a fumble into melee hits the ally with the least Luck.")
WENT_WIDE = Line("Keeper", "It goes off somewhere else. Enter any damage that it does there by hand.")
SHARES = {2: "Half damage", 4: "Quarter damage"}


def mode(request: Attack) -> str:
    if request.weapon.blast_radius:
        return "Blast"
    shots = shots_fired(request)
    return f"{shots} shots" if shots > 1 else MODES[request.options.mode]


def notes(request: Attack, shots: Sequence[Shot]) -> list[Line]:
    pool, last = shots[0].throw.pool, shots[-1].firing
    rolled = ", ".join(_result(request, shot, place) for shot in shots for place in range(len(shot.results)))
    lines = [Line(f"Needed {pool.needed}", rolled)]
    if warning := short_magazine(request, pool):
        lines.append(Line("Short magazine", warning))
    if warning := fired_already(request):
        lines.append(Line("This round", warning))
    if unfired := shots_fired(request) - len(shots):
        lines.append(Line("Not fired", f"{counted(unfired, 'shot')}, after the jam"))
    if request.weapon.blast_radius and not last.hits and not last.jammed:
        lines.append(WENT_WIDE)
    elif "melee" in request.options.situation and any(Grade.FUMBLE in shot.firing.grades for shot in shots):
        lines.append(HIT_AN_ALLY)
    return lines


def on_target(request: Attack, target: Target, hits: Sequence[Hit]) -> list[Line]:
    """What players see of these says nothing of the target's defences."""
    lines = [Line("Blast", SHARES[hit.share]) for hit in hits if hit.share in SHARES]
    if count := sum(hit.grade is not Grade.SUCCESS for hit in hits):
        label = "Impaling" if impales(request.weapon) else "Most damage"
        lines.append(Line(label, counted(count, "blast" if request.weapon.blast_radius else "bullet")))
        if impales(request.weapon) and not target.impalable:
            lines.append(Line("Cannot be impaled", "No extra roll", hidden=True))
    if hits and target.resists != "none":
        text = "No help against a blast" if request.weapon.blast_radius else RESISTS[target.resists]
        lines.append(Line("Resists bullets", text, hidden=True))
    return lines


def short_magazine(request: Attack, pool: Pool) -> str:
    """Empty if enough is loaded."""
    loaded, options = request.weapon.loaded, request.options
    if loaded < options.shots:
        return f"With only {loaded} loaded, it fires {counted(loaded, 'shot')} of the {options.shots}."
    if not pool.short:
        return ""
    return (
        f"{MODES[options.mode]} takes {pool.volley} rounds. "
        f"With only {loaded} it rolls one die fewer and empties the weapon."
    )


def fired_already(request: Attack) -> str:
    """Empty for the round's first shot."""
    fired = request.shooter.shots_used
    if not (fired and fires_single_shots(request)):
        return ""
    before = f"{request.shooter.name} has already fired {counted(fired, 'shot')}"
    if earlier_shots(request):
        return f"{before}, so each further one takes a penalty die."
    return f"{before}, and the {request.weapon.name}'s sheet gives it 1 a round."


def _result(request: Attack, shot: Shot, place: int) -> str:
    """Such as `82 → 55 hit`, with an arrow wherever a dive or Luck changed it."""
    numbers = [n for n, _ in groupby([shot.results[place], shot.hindered[place], shot.finals[place]])]
    return f"{' → '.join(f'{number:02}' for number in numbers)} {_word(request, shot, place)}"


def _word(request: Attack, shot: Shot, place: int) -> str:
    grade = shot.firing.grades[place]
    if place in shot.firing.hits:
        return {Grade.CRITICAL: "critical", Grade.EXTREME: "extreme"}.get(grade, "hit")
    if jams(shot.results[place], request.weapon):
        return "dud" if request.weapon.blast_radius else "jam"
    return {Grade.FUMBLE: "fumble", Grade.FAILURE: "miss"}.get(grade, "not fired")
