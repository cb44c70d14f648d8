"""What a BattleTech attack needs to know: the 'Mechs, the gun, the pilot's choices and the rulings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from enfilade_rules import Choice, Flag, Named, Number, Refusal, Request, Text
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.guns import AUTOCANNONS, MODES, WEAPONS, Gun
from enfilade_rules.battletech.loading import chosen_munition
from enfilade_rules.battletech.mech import LOCATION, MOVES, UNSAID, Mech
from enfilade_rules.battletech.munitions import GUIDED, MUNITIONS, ORDINARY, loaded_with, munitions_of
from enfilade_rules.refusal import Json

SIDES = {"front": "Front", "left": "Left", "right": "Right", "rear": "Rear"}
ULTRA_JAMS = {
    "always": "In every mode",
    "rapid_fire": "On a Double Tap or Full Bore",
    "full_bore": "Only on Full Bore",
}
CLUSTER_BONUS = {"shells": "The roll for shells", "every_roll": "The rolls for shells and for pellets"}


def _of(*families: str) -> Json:
    """The `when` of an option that only these families have."""
    return {"weapon.gun": [key for key, gun in WEAPONS.items() if gun.family in families]}


MODE = Choice(
    "Fire mode",
    {key: mode.label for key, mode in MODES.items()},
    only={"double_tap": {"weapon.gun": list(AUTOCANNONS)}, "full_bore": _of("ultra")},
)
# A launcher takes its Artemis rounds by itself, so no form offers them.
MUNITION = Choice(
    "Munition",
    MUNITIONS,
    when=_of("lbx", "atm", "mml"),
    only={
        munition: {"weapon.gun": [key for key in WEAPONS if munition in {*munitions_of(key)} - {*GUIDED}]}
        for munition in MUNITIONS
        if munition != ORDINARY
    },
)
BIN = Text(
    "Bin to draw from",
    shortest=1,
    advanced=True,
    help="Its id. Leave it empty for the emptiest.",
    when={"weapon.gun": [key for key, gun in WEAPONS.items() if gun.rounds]},
)
# A move that is said on a token counts, so no form asks for it again.
SHOOTER_UNSAID, TARGET_UNSAID = {"shooter.moved": [UNSAID]}, {"target.moved": [UNSAID]}


@dataclass(frozen=True, kw_only=True)
class Weapon(Named):
    gun: Annotated[str, Choice("Gun", {key: gun.label for key, gun in WEAPONS.items()})]
    jammed: Annotated[bool, Flag("Jammed")] = False
    location: Annotated[str | None, LOCATION] = None
    rear: Annotated[bool, Flag("Faces backwards", advanced=True)] = False


@dataclass(frozen=True, kw_only=True)
class Target(Mech):
    def __post_init__(self) -> None:
        if (self.armour is None) != (self.structure is None):
            has, lacks = ("structure", "armour") if self.armour is None else ("armour", "structure")
            message = f"{self.name} has {has} but no {lacks}. A target needs both, or neither."
            shown = (
                f"{self.name}: {lacks.title()} is empty, but {has.title()} is not. Fill in both, or neither."
            )
            refusal = Refusal("invalid_request", message, "targets", shown)
            refusal.blames = lacks
            raise refusal
        super().__post_init__()


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, MODE] = "single"
    munition: Annotated[str, MUNITION] = ORDINARY
    shots: Annotated[int, Number("Shots", 1, 6, when=_of("rotary"))] = 1
    distance: Annotated[int, Number("Distance in hexes", min=1, from_map="hexes")]
    side: Annotated[str, Choice("Target's side", SIDES, from_map="side")] = "front"
    moved: Annotated[str, Choice("Attacker's move", MOVES, when=SHOOTER_UNSAID)] = "stationary"
    target_moved: Annotated[int, Number("Hexes the target moved", when=TARGET_UNSAID)] = 0
    target_jumped: Annotated[bool, Flag("Target jumped", when=TARGET_UNSAID)] = False
    partial_cover: Annotated[bool, Flag("Partial cover", help="+1 to hit, and it stops leg hits.")] = False
    modifier: Annotated[int, Number("Other modifiers", -99, 99, help="Terrain and all else.")] = 0
    bin: Annotated[str | None, BIN] = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    ultra_jams: Annotated[str, Choice("An Ultra jams on a 2", ULTRA_JAMS)] = "always"
    full_bore_bonus: Annotated[
        bool, Flag("Full Bore gets the Ultra's +1", help="On the roll for how many shells land.")
    ] = True
    cluster_bonus: Annotated[str, Choice("A cluster Double Tap's +1 applies to", CLUSTER_BONUS)] = "shells"


@dataclass(frozen=True, kw_only=True)
class Attack(Request):
    shooter: Mech
    weapon: Weapon
    targets: tuple[Target, ...]
    options: Options
    settings: Settings

    @cached_property
    def attacker(self) -> Mech:
        """The shooter as it stood when the phase began."""
        return fitness.as_phase_began(self.shooter)

    @cached_property
    def defender(self) -> Mech:
        return fitness.as_phase_began(self.targets[0])

    @cached_property
    def has_artemis(self) -> bool:
        return f"artemis:{self.weapon.id}" in fitness.working(self.attacker)

    @cached_property
    def munition(self) -> str:
        options = self.options
        return chosen_munition(
            self.attacker, self.weapon.gun, options.munition, options.bin, artemis=self.has_artemis
        )

    @cached_property
    def gun(self) -> Gun:
        """As it fires that munition."""
        return loaded_with(self.weapon.gun, self.munition)

    @property
    def by_house_rule(self) -> bool:
        return self.weapon.gun in AUTOCANNONS

    @property
    def shots(self) -> int:
        return MODES[self.options.mode].shots if self.by_house_rule else self.options.shots

    @property
    def fires_cluster(self) -> bool:
        return self.munition == "cluster"
