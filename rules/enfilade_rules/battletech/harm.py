"""Landing blows on a 'Mech, and turning what became of it into effects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from enfilade_rules import Dice, Effect, Harm, add
from enfilade_rules.battletech import fitness, report
from enfilade_rules.battletech.blows import Blow, Toll
from enfilade_rules.battletech.damage import Damage
from enfilade_rules.battletech.locations import LOCATIONS, VITALS, facings_lost_with
from enfilade_rules.battletech.mech import DOWN, FATAL_HITS, PRONE, SHUT_DOWN, UNCONSCIOUS, Mech, sheet_of
from enfilade_rules.kit.effects import CONDITIONS
from enfilade_rules.kit.refunds import Edit, Refund
from enfilade_rules.refusal import Json

LAYERS = ("armour", "structure")
COUNTS = ("pilot_hits", "heat", "heat_made", "hexes", "phase_damage")
LISTS = ("criticals", "spent", "phase_losses")
VALUES = ("moved", "knocked_out")

CONDITION_BEGINS = {
    SHUT_DOWN.name: "shuts down",
    PRONE.name: "falls",
    UNCONSCIOUS.name: "pilot knocked out",
    DOWN.name: "destroyed",
}
CONDITION_ENDS = {PRONE.name: "stands up", SHUT_DOWN.name: "restarts", UNCONSCIOUS.name: "pilot wakes"}


def land(target: Mech, blows: Sequence[Blow | Toll], dice: Dice | None = None) -> Harm:
    """With dice, it rolls the checks that fall due."""
    damage = Damage(target, dice)
    hit_numbers = count()
    for blow in blows:
        if "heat" in blow:
            damage.pay(blow)
        elif target.structure is not None:
            damage.purpose = next(hit_numbers)
            damage.take(blow)
    return harm_of(damage, in_phase=True)


def harm_of(damage: Damage, *, in_phase: bool = False) -> Harm:
    """What is done `in_phase` waits for the phase's end: the 'Mech fires without it, and then rolls for it."""
    before = damage.before
    if down := _destroys(before, damage.mech):
        damage.mark(DOWN)
    brought = [
        name
        for name in damage.mech.conditions
        if name not in before.conditions or (down and name == DOWN.name)
    ]
    if in_phase and before.slots:
        losses = dict.fromkeys([*damage.mech.phase_losses, *losses_between(before, damage.mech), *brought])
        damage.change(phase_losses=tuple(losses), phase_damage=before.phase_damage + damage.points)
    after = damage.mech
    extra: Json = {layer: getattr(after, layer) for layer in LAYERS if after.structure is not None}
    if after.slots:
        extra |= {"sheet": sheet_of(emptied(after)), "down": down}
    effects = list(changes(before, after))
    return Harm(effects=effects, conditions=brought, lines=report.lines(damage, effects), extra=extra)


def with_verdict(damage: Damage, otherwise: str) -> Harm:
    """Its verdict says what anyone on the field would see."""
    harm, before, after = harm_of(damage), damage.before.conditions, damage.mech.conditions
    news = ["ammunition explodes"] if any(line.label == "Explosion" for line in damage.lines) else []
    news += [words for name, words in CONDITION_BEGINS.items() if name in after and name not in before]
    news += [words for name, words in CONDITION_ENDS.items() if name in before and name not in after]
    return replace(harm, verdict=", ".join(news).capitalize() or otherwise)


def losses_between(before: Mech, after: Mech) -> list[str]:
    """The slots that were hit and the locations that were destroyed."""
    slots = [slot for slot in after.criticals if slot not in before.criticals]
    return slots + [place for place in LOCATIONS if after.has_lost(place) and not before.has_lost(place)]


def emptied(mech: Mech) -> Mech:
    """With no rounds in a bin that was hit. Until the phase ends it keeps them, since it may still fire them."""
    hit = {fitness.parts(mech).get(slot) for slot in mech.criticals}
    return replace(mech, bins=tuple(replace(b, rounds=0) if f"bin:{b.id}" in hit else b for b in mech.bins))


def changes(before: Mech, after: Mech) -> Iterator[Effect]:
    """All but new conditions, which a `Harm` lists by name."""
    token = before.id
    counts = [
        *(
            ((layer, at), was, getattr(after, layer)[at])
            for layer in LAYERS
            for at, was in (getattr(before, layer) or {}).items()
        ),
        *(
            (("bins", was.id, "rounds"), was.rounds, now.rounds)
            for was, now in zip(before.bins, after.bins, strict=True)
        ),
        *(((name,), getattr(before, name), getattr(after, name)) for name in COUNTS),
    ]
    yield from (add(token, *path, by=now - was, was=was) for path, was, now in counts if now != was)
    for name in LISTS:
        was, now = getattr(before, name), getattr(after, name)
        yield from (Effect(token, (name,), "mark", item, was=0) for item in now if item not in was)
        yield from (Effect(token, (name,), "unmark", item) for item in was if item not in now)
    for name in VALUES:
        if getattr(before, name) != getattr(after, name):
            yield Effect(token, (name,), "set", getattr(after, name))
    yield from (
        Effect(token, CONDITIONS, "unmark", c) for c in before.conditions if c not in after.conditions
    )


def _destroys(before: Mech, after: Mech) -> bool:
    if before.slots:
        return bool(fitness.why_destroyed(after)) and not fitness.why_destroyed(before)
    killed = before.pilot_hits < FATAL_HITS <= after.pilot_hits
    return killed or any(after.has_lost(vital) and not before.has_lost(vital) for vital in VITALS)


class Wreckage(Refund):
    """A location that was destroyed by hand gets nothing back, and nor does its arm."""

    def after_edit(self, sheet: Json, edit: Edit) -> Json:
        if not all(each.get(layer) for each in (*edit, sheet) for layer in LAYERS):
            return sheet
        wrecked = [
            place for place in LOCATIONS if edit.was["structure"][place] > edit.now["structure"][place] == 0
        ]
        lost = {side for place in wrecked for side in facings_lost_with(place)}
        return sheet | {
            layer: sheet[layer] | {side: left for side, left in edit.now[layer].items() if side in lost}
            for layer in LAYERS
        }
