"""A small game with reactions. A d6 hits on 4; each point of the shooter's grit adds 1, and a duck takes 2 off.

A hit deals a d6, and each point of the target's grit takes a further d6 off that. A duck costs 1 grit.
"""

from dataclasses import dataclass
from typing import Annotated

import enfilade_rules as rules
from enfilade_rules.kit.fields import TargetIds

GRIT = rules.Purse("grit", "Grit", "Grit")


@dataclass(frozen=True, kw_only=True)
class Shooter(rules.Named):
    grit: Annotated[int | None, rules.Number("Grit")] = None
    fanned: Annotated[bool, rules.Flag("Has fanned", derived=True)] = False


@dataclass(frozen=True, kw_only=True)
class Target(rules.Named):
    hp: Annotated[int | None, rules.Number("Hit points", hidden=True)] = None
    grit: Annotated[int | None, rules.Number("Grit", hidden=True)] = None
    nimble: Annotated[bool, rules.Flag("Nimble")] = False
    conditions: Annotated[tuple[str, ...], rules.Choices("Conditions", {"down": "Down"})] = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    fan: Annotated[bool, rules.Flag("Fan")] = False
    grit: Annotated[int, rules.Number("Grit spent", reaction=True)] = 0
    ducked: Annotated[tuple[str, ...], TargetIds("Ducked", reaction=True)] = ()
    braced: Annotated[tuple[str, ...], TargetIds("Braced", reaction=True)] = ()


@dataclass(frozen=True, kw_only=True)
class Attack(rules.Request):
    shooter: Shooter
    weapon: rules.Gun
    targets: tuple[Target, ...]
    options: Options


def attack(request, dice):
    shooter, gun, options = request.shooter, request.weapon, request.options
    rules.refuse_if_empty(gun)
    costs, offers, strikes = rules.pay(shooter, GRIT, options.grit), [], {}
    total = dice.roll("shot", rules.d(6)) + options.grit
    for target in request.targets:
        ducks, braces = options.ducked.count(target.id), options.braced.count(target.id)
        costs += rules.pay(target, GRIT, {"ducking": ducks, "bracing": braces})
        if total - 2 * ducks >= 4:
            rolled = dice.roll("damage", rules.d(6), of=target.id)
            damage = max(0, rolled - sum(dice.roll_many("brace", rules.d(6), braces, of=target.id)))
            strikes[target.id] = rules.Strike(hits=1, damage=damage, blows=[damage])
            if (target.grit or 0) > ducks + braces:
                offers.append(rules.Reaction(target.id, "Brace", {"braced": [*options.braced, target.id]}))
    if total < 4 and (shooter.grit or 0) >= options.grit + 4 - total:
        label, unless = f"Spend {4 - total} Grit to hit", {"fanned": "No grit in a round of fanning."}
        offers.append(rules.Reaction(shooter.id, label, {"grit": options.grit + 4 - total}, unless=unless))
    return rules.Outcome(
        mode="Shot",
        ammo=rules.ammo_after(gun, 1),
        effects=[rules.spend(shooter, gun, 1)],
        tally=[rules.Effect(shooter.id, ("fanned",), "set", True)] if options.fan else [],
        strikes=strikes,
        costs=costs,
        offers=offers,
    )


def questions(request):
    ducked = request.options.ducked
    return [
        rules.Question(t.id, "Duck?", [rules.Reaction(t.id, "Duck", {"ducked": [*ducked, t.id]})], no="Stand")
        for t in request.targets
        if t.nimble and t.grit and t.id not in ducked
    ]


RULESET = rules.Ruleset(
    name="duel",
    label="Duel",
    revision=1,
    request=Attack,
    queues=[rules.Queue(name, name.title()) for name in ("shot", "damage", "brace")],
    attack=attack,
    questions=questions,
    land=lambda target, blows: rules.wound(target.id, target.hp, blows),
    conditions=[rules.DOWN],
)


def sheet(name, side, **fields):
    gun = {"id": "gun", "name": "Gun", "loaded": 6, "capacity": 6}
    return {"id": name.lower(), "name": name, "ruleset": "duel", "side": side} | {
        "fields": {"hp": 20, "grit": 3, "nimble": True, "conditions": []} | fields,
        "weapons": [gun],
    }


CAST = [sheet("Ann", "player"), sheet("Bo", "player"), sheet("Rat", "foe")]
