"""A small game that uses every hook. Firing heats the shooter and the target, so `heat` is in both parts."""

from dataclasses import dataclass, replace
from typing import Annotated

import enfilade_rules as rules
from enfilade_rules import Choices, Harm, Line, Named, Number, SheetAction, add, d

CRACKS, FALLS, BOILS = 5, 6, 6
"""The damage of one hit, the damage in one phase, and the heat."""


@dataclass(frozen=True, kw_only=True)
class Shooter(Named):
    heat: Annotated[int, Number("Heat")] = 0


@dataclass(frozen=True, kw_only=True)
class Target(Shooter):
    hp: Annotated[int | None, Number("Hit points", hidden=True)] = None
    max_hp: Annotated[int | None, Number("Full hit points", hidden=True)] = None
    hurt: Annotated[int, Number("Damage this phase")] = 0
    cracks: Annotated[int, Number("Checks due")] = 0
    conditions: Annotated[tuple[str, ...], Choices("Conditions", {"down": "Down", "leaking": "Leaking"})] = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    damage: Annotated[int, Number("Damage")] = 1


@dataclass(frozen=True, kw_only=True)
class Attack(rules.Request):
    shooter: Shooter
    targets: tuple[Target, ...]
    options: Options


def attack(request, _):
    damage = request.options.damage
    return rules.Outcome(
        mode="Shot",
        ammo=rules.Ammo(spent=0, left=1),
        effects=[add(request.shooter.id, "heat", by=2)],
        strikes={each.id: rules.Strike(hits=1, damage=damage, blows=[damage]) for each in request.targets},
    )


def land(target, blows):
    harm, cracks = rules.wound(target.id, target.hp, blows), sum(blow >= CRACKS for blow in blows)
    counts = {"heat": len(blows), "hurt": sum(blows), "cracks": cracks}
    effects = [*harm.effects, *(add(target.id, name, by=by) for name, by in counts.items() if by)]
    return replace(harm, effects=effects, due=["check"] if cracks else [])


def check(use, dice):
    face = dice.roll("check", d(6))
    leaks = face + use.target.heat > 6
    return Harm(
        effects=[add(use.target.id, "cracks", by=-1)],
        conditions=["leaking"] if leaks else [],
        verdict="Leaks" if leaks else "Holds",
        lines=[Line("Check", "", [face])],
    )


def phase_rolls(use, dice):
    target = use.target
    causes = {"Falls": target.hurt >= FALLS, "Boils": use.options.ends != "phase" and target.heat >= BOILS}
    blows = {cause: dice.roll("check", d(6), of=cause) for cause, holds in causes.items() if holds}
    return replace(rules.wound(target.id, target.hp, list(blows.values())), verdict=", ".join(blows))


CHECK = rules.Queue("check", "Check")
RULESET = rules.Ruleset(
    name="boilers",
    label="Boilers",
    revision=1,
    request=Attack,
    queues=[],
    attack=attack,
    land=land,
    conditions=[rules.DOWN, rules.Condition("leaking", "Leaking")],
    sheet_actions=[
        SheetAction("check", "Check the seams", check, queues=[CHECK], offered=lambda t: t.cracks > 0)
    ],
    phase_rolls=SheetAction(
        "phase_rolls", "End of phase", phase_rolls, options=rules.PhaseEnd, queues=[CHECK]
    ),
    end_phase=lambda target: [add(target.id, "hurt", by=-target.hurt)] if target.hurt else [],
    end_round=lambda shooter: [add(shooter.id, "heat", by=-min(shooter.heat, 3))] if shooter.heat else [],
)


def boiler(name, side, hp=20):
    sheet = {"id": name, "name": name.title(), "ruleset": "boilers", "side": side}
    return sheet | {"fields": {"hp": hp, "max_hp": hp}, "weapons": [{"id": "gun", "name": "Gun"}]}
