"""What a D6 request holds."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import Choice, Choices, Flag, Gun, Named, Notation, Number, Request, Text, limits
from enfilade_rules.d6.codes import NO_DICE, Code, read_code
from enfilade_rules.d6.conditions import CONDITIONS
from enfilade_rules.d6.options import Options, Settings
from enfilade_rules.kit.fields import Group, OtherToken, Rows, TargetIds

SCALES = {
    "character": "Character",
    "speeder": "Speeder",
    "walker": "Walker",
    "starfighter": "Starfighter",
    "capital": "Capital",
    "death_star": "Death Star",
}
UNTRAINED = Code(2)

Conditions = Annotated[tuple[str, ...], Choices("Conditions", {c.name: c.label for c in CONDITIONS})]


@dataclass(frozen=True, kw_only=True)
class Character(Named):
    """Someone whose actions are counted."""

    rapid_shot: Annotated[bool, Flag("Rapid Shot", help="Three actions a round in place of two.")] = False
    conditions: Conditions = ()
    actions_used: Annotated[int, Number("Actions used this round", derived=True)] = 0


@dataclass(frozen=True, kw_only=True)
class Spender(Named):
    """Someone who may have points to spend."""

    character_points: Annotated[int | None, Number("Character Points", hidden=True)] = None
    force_points: Annotated[int | None, Number("Force Points", hidden=True)] = None
    points_used: Annotated[bool, Flag("Has spent a Character Point this round", derived=True)] = False
    force_used: Annotated[bool, Flag("Has spent a Force Point this round", derived=True)] = False


@dataclass(frozen=True, kw_only=True)
class Shooter(Spender, Character):
    last_target: Annotated[str | None, Text("Last target this round", shortest=1, derived=True)] = None


@dataclass(frozen=True, kw_only=True)
class Leader(Character):
    command: Annotated[
        Code | None,
        Notation(
            "Command", read_code, "3D", help="A leader rolls this to rally a squad under fire.", skill=True
        ),
    ] = None
    leadership: Annotated[
        Code,
        Notation(
            "Leadership", read_code, "1D", help="A leader adds this to the squad's Willpower.", skill=True
        ),
    ] = NO_DICE


@dataclass(frozen=True, kw_only=True)
class SquadLeader(Leader):
    targets: Annotated[tuple[str, ...], TargetIds("Leads")]


@dataclass(frozen=True, kw_only=True)
class Weapon(Gun):
    reserve: Annotated[int | None, Number("Spare shots", help="Leave it empty to keep no count.")] = None
    skill: Annotated[Code, Notation("Skill", read_code, "4D+2", help="Blaster, Firearms or the like.")]
    damage: Annotated[Code, Notation("Damage", read_code, "5D")]
    damage_type: Annotated[str, Choice("Damage type", {"energy": "Energy", "physical": "Physical"})] = (
        "energy"
    )
    automatic: Annotated[bool, Flag("Automatic", help="Can fire bursts and autofire.")] = False
    stun_damage: Annotated[
        Code | None,
        Notation("Stun damage", read_code, "4D", advanced=True, help="If it differs from the damage."),
    ] = None
    stun_only: Annotated[bool, Flag("Only stuns", advanced=True)] = False
    scale: Annotated[
        str | None, Choice("Scale", SCALES, advanced=True, help="With none, scale changes no dice.")
    ] = None
    short_range: Annotated[int | None, Number("Short range, in metres", 1, advanced=True)] = None
    medium_range: Annotated[int | None, Number("Medium range, in metres", 1, advanced=True)] = None
    long_range: Annotated[int | None, Number("Long range, in metres", 1, advanced=True)] = None


@dataclass(frozen=True, kw_only=True)
class Armour:
    energy: Annotated[Code, Notation("Energy", read_code, "1D+2")] = NO_DICE
    physical: Annotated[Code, Notation("Physical", read_code, "1D+2")] = NO_DICE


UNARMOURED = Armour()


@dataclass(frozen=True, kw_only=True)
class Target(Spender):
    hp: Annotated[
        int | None,
        Number(
            "Hit points", -limits.COUNT, hidden=True, help="Leave it empty for wound levels, or for no count."
        ),
    ] = None
    strength: Annotated[
        Code | None,
        Notation(
            "Strength",
            read_code,
            "3D",
            hidden=True,
            help="With this and no hit points, it takes wound levels.",
        ),
    ] = None
    dodge: Annotated[Code, Notation("Dodge", read_code, "4D", skill=True)] = UNTRAINED
    willpower: Annotated[Code, Notation("Willpower", read_code, "2D+1", skill=True)] = UNTRAINED
    armour: Annotated[Armour, Group("Armour", Armour, hidden=True)] = UNARMOURED
    scale: Annotated[
        str,
        Choice("Scale", SCALES, advanced=True, help="A burst can be a called shot from speeder scale up."),
    ] = "character"
    conditions: Conditions = ()

    @property
    def takes_wounds(self) -> bool:
        return self.strength is not None and self.hp is None


@dataclass(frozen=True, kw_only=True)
class Scene:
    leader: Annotated[
        Leader | None,
        OtherToken("Leader", Leader, each="leaders", help="Who rallies this token under suppressing fire."),
    ] = None
    leaders: Annotated[
        tuple[SquadLeader, ...], Rows("Leaders", SquadLeader, limits.TARGETS, derived=True)
    ] = ()


@dataclass(frozen=True, kw_only=True)
class Attack(Request):
    shooter: Shooter
    weapon: Weapon
    targets: tuple[Target, ...]
    scene: Scene
    options: Options
    settings: Settings

    @property
    def stuns(self) -> bool:
        return self.options.stun or self.weapon.stun_only
