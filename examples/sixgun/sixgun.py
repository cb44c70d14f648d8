"""Six-gun: aim one shot that hits on 3 or more, or fan three that each hit on 5 or more."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import enfilade_rules as rules

MODES = {"aimed": "Aimed shot", "fan": "Fan the hammer"}
SHOTS = {"aimed": 1, "fan": 3}
HITS_ON = {"aimed": 3, "fan": 5}


@dataclass(frozen=True, kw_only=True)
class Weapon(rules.Gun):
    damage: Annotated[int, rules.Number("Damage", 1, 20, help="For each bullet that hits.")] = 2


@dataclass(frozen=True, kw_only=True)
class Target(rules.Named):
    hp: Annotated[int | None, rules.Number("Hit points", hidden=True)] = None
    max_hp: Annotated[int | None, rules.Number("Full hit points", hidden=True)] = None
    conditions: Annotated[tuple[str, ...], rules.Choices("Conditions", {"down": "Down"})] = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, rules.Choice("Fire mode", MODES)] = "aimed"


@dataclass(frozen=True, kw_only=True)
class Attack(rules.Request):
    weapon: Weapon
    targets: tuple[Target, ...]
    options: Options


def attack(request: Attack, dice: rules.Dice) -> rules.Outcome:
    gun, mode = request.weapon, request.options.mode
    rules.refuse_if_empty(gun)
    if len(request.targets) > 1:
        raise rules.Refusal("not_allowed", "A six-gun fires at one target at a time. Choose one.")

    shots = min(SHOTS[mode], gun.loaded)
    faces = dice.roll_many("shots", rules.d(6), shots)
    bullets = [gun.damage for face in faces if face >= HITS_ON[mode]]
    return rules.Outcome(
        mode=MODES[mode],
        ammo=rules.ammo_after(gun, shots),
        effects=[rules.spend(request.shooter, gun, shots)],
        strikes={request.targets[0].id: rules.Strike(hits=len(bullets), damage=sum(bullets), blows=bullets)},
        working=[rules.Line("Shots", f"Each hits on {HITS_ON[mode]} or more", faces)],
    )


def land(target: Target, bullets: Sequence[int]) -> rules.Harm:
    return rules.wound(target.id, target.hp, bullets, max_hp=target.max_hp)


def reload(request: Attack) -> rules.Outcome:
    return rules.refill(request.shooter, request.weapon)


REVOLVER = {"id": "revolver", "name": "Revolver", "loaded": 6, "capacity": 6, "reserve": 12}
UNHURT = {"hp": 6, "max_hp": 6}

RULESET = rules.Ruleset(
    name="sixgun",
    label="Six-gun",
    request=Attack,
    queues=[rules.Queue("shots", "Shots", "A d6 for each round fired.")],
    attack=attack,
    land=land,
    reload=reload,
    conditions=[rules.DOWN],
    cast=[
        {"id": "marshal", "name": "Marshal Quill", "side": "player", "fields": UNHURT, "weapons": [REVOLVER]},
        {"id": "rustler", "name": "Rustler", "side": "foe", "fields": UNHURT},
    ],
)
