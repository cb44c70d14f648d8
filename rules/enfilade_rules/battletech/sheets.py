"""What a BattleTech attack needs to know: the 'Mechs, the gun, the pilot's choices and the rulings."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import Choice, Flag, Named, Number, Refusal, Request, Text
from enfilade_rules.battletech.guns import MODES, WEAPONS, Gun, Mode
from enfilade_rules.battletech.mech import LOCATION, MOVES, Mech
from enfilade_rules.battletech.munitions import MUNITIONS

SIDES = {"front": "Front", "left": "Left", "right": "Right", "rear": "Rear"}
ULTRA_JAMS = {
    "always": "In every mode",
    "rapid_fire": "On a Double Tap or Full Bore",
    "full_bore": "Only on Full Bore",
}
CLUSTER_BONUS = {"shells": "The roll for shells", "every_roll": "The rolls for shells and for pellets"}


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


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Annotated[str, Choice("Fire mode", {key: mode.label for key, mode in MODES.items()})] = "single"
    munition: Annotated[str, Choice("Munition", MUNITIONS, help="Only an LB-X fires cluster.")] = "slug"
    distance: Annotated[int, Number("Distance in hexes", min=1, from_map="hexes")]
    side: Annotated[str, Choice("Target's side", SIDES, from_map="side")] = "front"
    moved: Annotated[str, Choice("Attacker's move", MOVES)] = "stationary"
    target_moved: Annotated[int, Number("Hexes the target moved")] = 0
    target_jumped: Annotated[bool, Flag("Target jumped")] = False
    partial_cover: Annotated[bool, Flag("Partial cover", help="+1 to hit, and it stops leg hits.")] = False
    modifier: Annotated[int, Number("Other modifiers", -99, 99, help="Terrain and all else.")] = 0
    bin: Annotated[
        str | None,
        Text("Bin to draw from", shortest=1, advanced=True, help="Its id. Leave it empty for the emptiest."),
    ] = None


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

    @property
    def gun(self) -> Gun:
        return WEAPONS[self.weapon.gun]

    @property
    def mode(self) -> Mode:
        return MODES[self.options.mode]

    @property
    def fires_cluster(self) -> bool:
        return self.options.munition == "cluster"
