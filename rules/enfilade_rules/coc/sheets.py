"""What a Call of Cthulhu request holds."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import (
    DOWN,
    Choice,
    Choices,
    Condition,
    Flag,
    Gun,
    Named,
    Notation,
    Number,
    Queue,
    Request,
    limits,
)
from enfilade_rules.coc.notation import NOTHING, Expression, parse
from enfilade_rules.kit.fields import TargetIds

MODES = {"single": "Single shot", "burst": "Burst", "full_auto": "Full auto"}
RANGES = {"point_blank": "Point blank", "base": "Base range", "long": "Long", "very_long": "Very long"}
SINGLE_ONLY = {"mode": ["single"]}
AUTOMATIC_ONLY = {"mode": ["burst", "full_auto"]}

MAJOR_WOUND = Condition("major_wound", "Major wound", "Falls prone, and rolls CON to stay conscious.")
CONDITIONS = (MAJOR_WOUND, DOWN)

QUEUES = (
    Queue("tens", "Tens dice", "0, 10 … 90 for each tens die, in the order rolled."),
    Queue("ones", "Ones die", "One face, 0 to 9."),
    Queue("spread", "Spread", "For a random spread, each result's target: 1 is the first."),
    Queue("damage", "Damage", "Hit by hit, each hit's dice from left to right.", public=False),
    Queue("armour", "Armour", "Hit by hit, when the armour is dice.", public=False, shooters=False),
)


@dataclass(frozen=True, kw_only=True)
class Weapon(Gun):
    skill: Annotated[int, Number("Skill", 0, 999, help="The shooter's percentage with this weapon.")]
    damage: Annotated[Expression, Notation("Damage", parse, "1d10+2", help="For one bullet.")]
    malfunction: Annotated[
        int, Number("Malfunction", 1, 100, help="A result of this or more jams the weapon.")
    ] = 100
    automatic: Annotated[
        str, Choice("Automatic fire", {"none": "None", "burst": "Burst", "full": "Burst and full auto"})
    ] = "none"
    impales: Annotated[
        bool, Flag("Impales", help="An extreme hit adds a roll to its most damage. Buckshot does not.")
    ] = True
    jammed: Annotated[bool, Flag("Jammed")] = False


@dataclass(frozen=True, kw_only=True)
class Target(Named):
    hp: Annotated[int | None, Number("Hit points", -limits.COUNT, hidden=True)] = None
    max_hp: Annotated[int | None, Number("Full hit points", hidden=True)] = None
    armour: Annotated[
        Expression,
        Notation("Armour", parse, "2 or 1+1d4", help="Taken off each bullet's damage.", hidden=True),
    ] = NOTHING
    conditions: Annotated[tuple[str, ...], Choices("Conditions", {c.name: c.label for c in CONDITIONS})] = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, Choice("Fire mode", MODES)] = "single"
    range: Annotated[
        str,
        Choice("Range", RANGES, help="Long is up to twice the base range, and very long up to four times."),
    ] = "base"
    braced: Annotated[
        str, Choice("Braced", {"no": "No", "bonus": "For a bonus die", "range": "For a nearer range"})
    ] = "no"
    scope: Annotated[
        bool, Flag("Telescopic sight", help="Brings the range one band nearer.", when=SINGLE_ONLY)
    ] = False
    bonus: Annotated[int, Number("Bonus dice", 0, 9, help="For careful aim or a huge target.")] = 0
    penalty: Annotated[
        int, Number("Penalty dice", 0, 9, help="For a target that dives for cover, is hidden or is running.")
    ] = 0
    spread: Annotated[
        str,
        Choice(
            "Spread",
            {"in_order": "In order", "random": "At random"},
            help="How the results are shared among several targets.",
            when=AUTOMATIC_ONLY,
        ),
    ] = "in_order"
    nominate: Annotated[
        tuple[str, ...] | None,
        TargetIds(
            "Nominate targets",
            help="A target for each result, in place of the spread.",
            advanced=True,
            when=AUTOMATIC_ONLY,
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    extra_dice: Annotated[
        str,
        Choice(
            "Bonus dice on automatic fire",
            {"drop_worst": "Drop the worst numbers", "score": "Score results of their own"},
            help="What dice for point blank, bracing or aim do on a burst or full auto.",
        ),
    ] = "drop_worst"
    critical_ignores_armour: Annotated[bool, Flag("A critical ignores armour")] = False


@dataclass(frozen=True, kw_only=True)
class Attack(Request):
    weapon: Weapon
    targets: tuple[Target, ...]
    options: Options
    settings: Settings
