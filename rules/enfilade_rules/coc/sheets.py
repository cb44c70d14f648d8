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
from enfilade_rules.coc.formula import NOTHING, Formula
from enfilade_rules.coc.notation import NO_ARMOUR, Armour, Damage, parse_armour, parse_bonus, parse_damage
from enfilade_rules.kit.fields import FILLED, Numbers, TargetIds

MODES = {"single": "Single shot", "burst": "Burst", "full_auto": "Full auto"}
MODES_OF = {"none": ["single"], "burst": ["single", "burst"], "full": ["single", "burst", "full_auto"]}
RANGES = {"point_blank": "Point blank", "base": "Base range", "long": "Long", "very_long": "Very long"}
RESISTS = {
    "none": "No",
    "minimum": "Minimum damage",
    "half": "Half damage",
    "one": "1 point each",
    "immune": "Immune",
}
SITUATIONS = {
    "aimed": ("Aimed for a round", 1),
    "large": ("Large target", 1),
    "small": ("Small target", -1),
    "cover": ("Half in cover", -1),
    "fast": ("Running target", -1),
    "melee": ("Into melee", -1),
}
"""The book's usual bonus and penalty dice."""
MOST_SHOTS = 3
MOST_RESULTS = 5
SINGLE_ONLY = {"mode": ["single"]}
AUTOMATIC_ONLY = {"mode": ["burst", "full_auto"]}
BLAST_ONLY = {"weapon.blast_radius": FILLED}
NO_BLAST = {"weapon.blast_radius": [None]}
MODES_ONLY = {
    mode: {"weapon.automatic": [a for a in MODES_OF if mode in MODES_OF[a]]}
    for mode in ("burst", "full_auto")
}

MAJOR_WOUND = Condition("major_wound", "Major wound", "Falls prone, and rolls CON to stay conscious.")
CON_ROLL_DUE = Condition("con_roll_due", "CON roll due")
UNCONSCIOUS = Condition("unconscious", "Unconscious", healed_by=[("hp",)])
DYING = Condition("dying", "Dying", "Rolls CON each round to stay alive.", healed_by=[("hp",)])
DEAD = Condition("dead", "Dead", healed_by=[("hp",)])
DIVED = Condition("dived", "Dived for cover", "Loses their next attack.", wears_off=True)
CONDITIONS = (MAJOR_WOUND, DOWN, CON_ROLL_DUE, UNCONSCIOUS, DYING, DEAD, DIVED)
Conditions = Annotated[tuple[str, ...], Choices("Conditions", {c.name: c.label for c in CONDITIONS})]

QUEUES = (
    Queue("tens", "Tens dice", "0, 10 … 90 for each tens die, in the order rolled."),
    Queue("ones", "Ones die", "One face, 0 to 9."),
    Queue("spread", "Spread", "For a random spread, each result's target: 1 is the first."),
    Queue("damage", "Damage", "Hit by hit, each hit's dice from left to right.", public=False),
    Queue("armour", "Armour", "Hit by hit, when the armour is dice.", public=False, shooters=False),
    Queue("dodge", "Dodge", "1 to 100 for each target that dives for cover.", shooters=False),
)


@dataclass(frozen=True, kw_only=True)
class Shooter(Named):
    luck: Annotated[int | None, Number("Luck", help="Points left. Leave it empty to spend none.")] = None
    db: Annotated[
        Formula, Notation("Damage bonus", parse_bonus, "1d4 or -1", help="For damage that names DB.")
    ] = NOTHING
    conditions: Conditions = ()
    shots_used: Annotated[int, Number("Single shots fired this round", derived=True)] = 0


@dataclass(frozen=True, kw_only=True)
class Weapon(Gun):
    skill: Annotated[int, Number("Skill", 0, 999, help="The shooter's percentage with this weapon.")]
    damage: Annotated[
        Damage,
        Notation("Damage", parse_damage, "1d10+2", help="For one bullet. By range, write 4d6/2d6/1d6."),
    ]
    malfunction: Annotated[
        int, Number("Malfunction", 1, 100, help="A result of this or more jams the weapon.")
    ] = 100
    automatic: Annotated[
        str, Choice("Automatic fire", {"none": "None", "burst": "Burst", "full": "Burst and full auto"})
    ] = "none"
    shots_per_round: Annotated[int, Number("Shots per round", 1, MOST_SHOTS)] = 1
    bonus_dice: Annotated[
        int,
        Number("Own bonus dice", -2, 2, help="On every roll with it. Below 0, penalty dice.", advanced=True),
    ] = 0
    blast_radius: Annotated[
        int | None, Number("Blast radius", 1, 1000, help="In yards, for an explosive.", advanced=True)
    ] = None
    impales: Annotated[
        bool, Flag("Impales", help="An extreme hit adds a roll to its most damage. Buckshot does not.")
    ] = True
    jammed: Annotated[bool, Flag("Jammed")] = False


@dataclass(frozen=True, kw_only=True)
class Target(Named):
    hp: Annotated[int | None, Number("Hit points", -limits.COUNT, hidden=True)] = None
    max_hp: Annotated[int | None, Number("Full hit points", hidden=True)] = None
    armour: Annotated[
        Armour,
        Notation("Armour", parse_armour, "2 or 1+1d4", help="Taken off each bullet's damage.", hidden=True),
    ] = NO_ARMOUR
    resists: Annotated[
        str, Choice("Resists bullets", RESISTS, help="What each deals before armour.", hidden=True)
    ] = "none"
    impalable: Annotated[bool, Flag("Can be impaled", hidden=True)] = True
    con: Annotated[
        int | None, Number("CON", 0, 999, help="For CON rolls, unconsciousness and dying.", hidden=True)
    ] = None
    dodge: Annotated[int | None, Number("Dodge", 0, 999, help="For diving for cover.", hidden=True)] = None
    lethal: Annotated[
        int | None,
        Number("Lethal blow", 1, help="If empty, more than full hit points.", hidden=True, advanced=True),
    ] = None
    pulp: Annotated[bool, Flag("Pulp", help="Takes no major wounds.", hidden=True, advanced=True)] = False
    conditions: Conditions = ()


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, Choice("Fire mode", MODES, only=MODES_ONLY)] = "single"
    range: Annotated[
        str,
        Choice("Range", RANGES, help="Long is up to twice the base range, and very long up to four times."),
    ] = "base"
    shots: Annotated[
        int,
        Number(
            "Shots",
            1,
            MOST_SHOTS,
            help="With more than one, each takes a penalty die.",
            once=True,
            when={**SINGLE_ONLY, **NO_BLAST, "weapon.shots_per_round": FILLED},
        ),
    ] = 1
    braced: Annotated[
        str,
        Choice(
            "Braced", {"no": "No", "bonus": "For a bonus die", "range": "For a nearer range"}, when=NO_BLAST
        ),
    ] = "no"
    situation: Annotated[
        tuple[str, ...],
        Choices(
            "Situation",
            {
                name: f"{label} ({'+' if dice > 0 else '−'}{abs(dice)})"
                for name, (label, dice) in SITUATIONS.items()
            },
        ),
    ] = ()
    scope: Annotated[
        bool,
        Flag("Telescopic sight", help="Brings the range one band nearer.", when={**SINGLE_ONLY, **NO_BLAST}),
    ] = False
    half_blast: Annotated[
        tuple[str, ...] | None,
        TargetIds("Half damage", help="Targets within twice the blast radius.", when=BLAST_ONLY),
    ] = None
    quarter_blast: Annotated[
        tuple[str, ...] | None,
        TargetIds("Quarter damage", help="Targets within three times the radius.", when=BLAST_ONLY),
    ] = None
    bonus: Annotated[int, Number("Bonus dice", 0, 9, help="For any other cause.")] = 0
    penalty: Annotated[int, Number("Penalty dice", 0, 9, help="For any other cause.")] = 0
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
    dived: Annotated[
        tuple[str, ...] | None,
        TargetIds("Dives for cover", help="Each rolls Dodge.", advanced=True, reaction=True),
    ] = None
    luck: Annotated[
        tuple[int, ...],
        Numbers(
            "Luck spent",
            0,
            limits.COUNT,
            MOST_RESULTS,
            help="The points for each result in order, such as 0, 27.",
            advanced=True,
            reaction=True,
            when={"shooter.luck": FILLED},
        ),
    ] = ()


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
    pulp: Annotated[bool, Flag("Pulp Cthulhu", help="No major wounds.")] = False


@dataclass(frozen=True, kw_only=True)
class Attack(Request):
    shooter: Shooter
    weapon: Weapon
    targets: tuple[Target, ...]
    options: Options
    settings: Settings
