"""What is chosen for one attack, and what a table rules once for all."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import Choice, Flag, Notation, Number, limits
from enfilade_rules.d6.codes import NO_DICE, Code, read_modifier
from enfilade_rules.kit.fields import FILLED, TargetIds

MODES = {"single": "Single shot", "burst": "Burst", "autofire": "Autofire"}
RANGES = {"point_blank": "Point blank", "short": "Short", "medium": "Medium", "long": "Long"}
COVERS = {"none": "None", "quarter": "A quarter", "half": "Half", "three_quarters": "Three quarters"}
MOST_POINTS_ON_ATTACK = 2

ONE_ACTION = {"mode": ["single", "burst"]}
AUTOMATIC = {"mode": ["burst", "autofire"]}
MODES_ONLY = {mode: {"weapon.automatic": [True]} for mode in AUTOMATIC["mode"]}


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, Choice("Fire mode", MODES, only=MODES_ONLY)] = "single"
    shots: Annotated[int, Number("Shots", 2, when={"mode": ["burst"]}, help="+1D for every 3.")] = 3
    suppress: Annotated[
        bool,
        Flag(
            "Suppressing fire", when=AUTOMATIC, help="Attack their Willpower. Only a stray hit does damage."
        ),
    ] = False
    range: Annotated[
        str | None, Choice("Range", RANGES, help="If none is chosen, it goes by the distance, or is short.")
    ] = None
    cover: Annotated[str, Choice("Cover", COVERS)] = "none"
    modifier: Annotated[
        Code, Notation("Modifier", read_modifier, "-1D", help="For aiming, darkness or a called shot.")
    ] = NO_DICE
    declared_actions: Annotated[
        int,
        Number("Actions this round", 1, 3, when=ONE_ACTION, help="−1D for each after the first."),
    ] = 1
    force_point: Annotated[
        bool,
        Flag(
            "Spend a Force Point",
            once=True,
            when={"shooter.force_points": FILLED},
            help="Doubles the skill. Never in a round with Character Points.",
        ),
    ] = False
    character_points: Annotated[
        int,
        Number(
            "Character Points",
            0,
            MOST_POINTS_ON_ATTACK,
            once=True,
            advanced=True,
            when={"shooter.character_points": FILLED},
            help="Each adds a die. The card also offers them after the roll.",
        ),
    ] = 0
    distance: Annotated[
        int | None,
        Number(
            "Distance in metres",
            advanced=True,
            from_map="metres",
            when={"weapon.long_range": FILLED, "range": [None]},
        ),
    ] = None
    # No mode hides these two: one that bars them must refuse, and never fire without them.
    called_shot: Annotated[
        bool,
        Flag("Called shot", advanced=True, help="Put its penalty in the modifier."),
    ] = False
    stun: Annotated[
        bool,
        Flag("Set to stun", advanced=True, when={"weapon.stun_only": [False]}, help="Single shots only."),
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
    # A target is listed once for each Character Point.
    defence_points: Annotated[
        tuple[str, ...], TargetIds("Character Points on Dodge or Willpower", reaction=True)
    ] = ()
    resist_points: Annotated[
        tuple[str, ...], TargetIds("Character Points on resisting damage", reaction=True)
    ] = ()
    defence_force: Annotated[tuple[str, ...], TargetIds("Spends a Force Point", reaction=True)] = ()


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
