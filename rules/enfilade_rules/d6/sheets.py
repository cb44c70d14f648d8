"""What a D6 request holds."""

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
    Request,
    Text,
    limits,
)
from enfilade_rules.d6.codes import NO_DICE, Code, read_code, read_modifier
from enfilade_rules.kit.fields import Group, OtherToken

SUPPRESSED = Condition("suppressed", "Suppressed", "Loses 1 action.", wears_off=True)
PINNED = Condition(
    "pinned", "Pinned", "Loses 2 actions, cannot attack, and moves at a fifth.", wears_off=True
)
ROUTED = Condition("routed", "Routed", "Does nothing but run, and loses 2D of Dodge.", wears_off=True)
CONDITIONS = (SUPPRESSED, PINNED, ROUTED, DOWN)

MODES = {"single": "Single shot", "burst": "Burst", "autofire": "Autofire"}
SCALES = {
    "character": "Character",
    "speeder": "Speeder",
    "walker": "Walker",
    "starfighter": "Starfighter",
    "capital": "Capital",
    "death_star": "Death Star",
}
UNTRAINED = Code(2)
ONE_ACTION = {"mode": ["single", "burst"]}
AUTOMATIC = {"mode": ["burst", "autofire"]}

Conditions = Annotated[tuple[str, ...], Choices("Conditions", {c.name: c.label for c in CONDITIONS})]


@dataclass(frozen=True, kw_only=True)
class Character(Named):
    """Someone whose actions are counted."""

    rapid_shot: Annotated[bool, Flag("Rapid Shot", help="Three actions a round in place of two.")] = False
    conditions: Conditions = ()
    actions_used: Annotated[int, Number("Actions used this round", derived=True)] = 0


@dataclass(frozen=True, kw_only=True)
class Shooter(Character):
    last_target: Annotated[str | None, Text("Last target this round", shortest=1, derived=True)] = None


@dataclass(frozen=True, kw_only=True)
class Leader(Character):
    command: Annotated[
        Code,
        Notation(
            "Command", read_code, "3D", help="A leader rolls this to rally a squad under fire.", skill=True
        ),
    ]
    leadership: Annotated[
        Code,
        Notation(
            "Leadership", read_code, "1D", help="A leader adds this to the squad's Willpower.", skill=True
        ),
    ] = NO_DICE


@dataclass(frozen=True, kw_only=True)
class Weapon(Gun):
    reserve: Annotated[int | None, Number("Spare shots", help="Leave it empty to keep no count.")] = None
    skill: Annotated[Code, Notation("Skill", read_code, "4D+2", help="Blaster, Firearms or the like.")]
    damage: Annotated[Code, Notation("Damage", read_code, "5D")]
    damage_type: Annotated[str, Choice("Damage type", {"energy": "Energy", "physical": "Physical"})] = (
        "energy"
    )
    automatic: Annotated[bool, Flag("Automatic", help="Can fire bursts and autofire.")] = False


@dataclass(frozen=True, kw_only=True)
class Armour:
    energy: Annotated[Code, Notation("Energy", read_code, "1D+2")] = NO_DICE
    physical: Annotated[Code, Notation("Physical", read_code, "1D+2")] = NO_DICE


UNARMOURED = Armour()


@dataclass(frozen=True, kw_only=True)
class Target(Named):
    hp: Annotated[
        int | None, Number("Hit points", -limits.COUNT, hidden=True, help="Leave it empty to keep no count.")
    ] = None
    dodge: Annotated[Code, Notation("Dodge", read_code, "4D", skill=True)] = UNTRAINED
    willpower: Annotated[Code, Notation("Willpower", read_code, "2D+1", skill=True)] = UNTRAINED
    armour: Annotated[Armour, Group("Armour", Armour, hidden=True)] = UNARMOURED
    scale: Annotated[
        str,
        Choice("Scale", SCALES, advanced=True, help="A burst can be a called shot from speeder scale up."),
    ] = "character"
    conditions: Conditions = ()


@dataclass(frozen=True, kw_only=True)
class Scene:
    leader: Annotated[
        Leader | None, OtherToken("Leader", Leader, help="Who rallies this token under suppressing fire.")
    ] = None


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, Choice("Fire mode", MODES)] = "single"
    shots: Annotated[int, Number("Shots", 2, when={"mode": ["burst"]}, help="+1D for every 3.")] = 3
    suppress: Annotated[
        bool,
        Flag(
            "Suppressing fire", when=AUTOMATIC, help="Attack their Willpower. Only a stray hit does damage."
        ),
    ] = False
    modifier: Annotated[
        Code, Notation("Modifier", read_modifier, "-1D", help="For range, cover or a called shot.")
    ] = NO_DICE
    declared_actions: Annotated[
        int,
        Number("Actions this round", 1, 3, when=ONE_ACTION, help="−1D for each after the first."),
    ] = 1
    # These two have no `when`: a mode that bars them must refuse, and never fire without them.
    called_shot: Annotated[
        bool,
        Flag("Called shot", advanced=True, help="Put its penalty in the modifier."),
    ] = False
    stun: Annotated[
        bool,
        Flag("Set to stun", advanced=True, help="Single shots only. The GM judges the damage."),
    ] = False
    difficulty: Annotated[
        int | None,
        Number(
            "Fixed difficulty",
            advanced=True,
            when={"suppress": [False]},
            help="In place of Dodge, for a target that does not dodge.",
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    autofire_share: Annotated[
        str, Choice("Autofire spends a third of", {"capacity": "A full load", "loaded": "What is loaded"})
    ] = "capacity"
    max_burst: Annotated[
        int | None, Number("Longest burst", 1, help="In shots; 1 forbids bursts. Leave it empty for no cap.")
    ] = None
    ties_hit: Annotated[bool, Flag("A tie hits")] = True
    switch_penalty: Annotated[int, Number("Dice lost for switching targets", 0, limits.DICE_IN_NOTATION)] = 1
    complication_on: Annotated[
        str,
        Choice(
            "A complication comes on",
            {"any_one": "Any wild 1", "reroll_six": "A wild 1 followed by a 6"},
            help="Under suppressing fire, a target's complication is a stray hit.",
        ),
    ] = "any_one"
    count_actions: Annotated[
        bool, Flag("Count actions", help="Refuse what a shooter has too few actions left for.")
    ] = True


@dataclass(frozen=True, kw_only=True)
class Attack(Request):
    shooter: Shooter
    weapon: Weapon
    targets: tuple[Target, ...]
    scene: Scene
    options: Options
    settings: Settings
