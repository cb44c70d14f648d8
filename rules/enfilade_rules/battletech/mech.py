"""A 'Mech's record sheet. One sheet serves as a shooter and as a target."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import Choice, Choices, Condition, Flag, Named, Number, Refusal, schema
from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import FACINGS, LOCATIONS
from enfilade_rules.battletech.munitions import MUNITIONS, ORDINARY
from enfilade_rules.battletech.slots import NAMES, Slots
from enfilade_rules.kit.fields import ID, Group, Points, Rows, Words
from enfilade_rules.refusal import Json

DOWN = Condition("down", "Down", "It is destroyed.", lifted_by=[("structure", "HD"), ("structure", "CT")])
PRONE = Condition("prone", "Prone", "+2 to its shots. Shots at it are −2 when adjacent, and +1 otherwise.")
SHUT_DOWN = Condition("shut_down", "Shut down", "It cannot move or fire. Shots at it are −4.")
UNCONSCIOUS = Condition("unconscious", "Pilot unconscious", "It cannot move or fire. Shots at it are −4.")
CONDITIONS = [DOWN, PRONE, SHUT_DOWN, UNCONSCIOUS]

MOVES = {"stationary": "Stood still", "walked": "Walked", "ran": "Ran", "jumped": "Jumped"}
UNSAID = "unsaid"
FATAL_HITS = 6

LOCATION = Choice("Location", LOCATIONS, help="It is lost when this location is destroyed.")
MORE: Json = {"hidden": True, "advanced": True}
PUBLIC: Json = {"public": True, "advanced": True}


@dataclass(frozen=True, kw_only=True)
class Bin:
    id: Annotated[str, ID]
    gun: Annotated[str, Choice("Gun", {key: gun.label for key, gun in GUNS.items() if gun.rounds})]
    rounds: Annotated[int, Number("Rounds")]
    munition: Annotated[str, Choice("Munition", MUNITIONS)] = ORDINARY
    location: Annotated[str | None, LOCATION] = None
    capacity: Annotated[int | None, Number("Holds", advanced=True, help="If that is not a full bin.")] = None


@dataclass(frozen=True, kw_only=True)
class Mech(Named):
    gunnery: Annotated[int, Number("Gunnery", max=99)] = 4
    piloting: Annotated[int, Number("Piloting", max=99)] = 5
    pilot_hits: Annotated[int, Number("Hits on the pilot", max=99, hidden=True, help="Six kill.")] = 0
    heat: Annotated[int, Number("Heat", help="As the round began.")] = 0
    heat_made: Annotated[int, Number("Heat made", help="So far this round.")] = 0
    heat_shed: Annotated[int, Number("Heat shed", help="Each round, with every sink whole.")] = 10
    armour: Annotated[
        dict[str, int] | None,
        Points("Armour", FACINGS, hidden=True, help="Without armour and structure, hits are only listed."),
    ] = None
    structure: Annotated[dict[str, int] | None, Points("Structure", LOCATIONS, hidden=True)] = None
    bins: Annotated[tuple[Bin, ...], Rows("Ammunition bins", Bin)] = ()
    conditions: Annotated[tuple[str, ...], Choices("Conditions", {c.name: c.label for c in CONDITIONS})] = ()

    # As it was built.
    tons: Annotated[int | None, Number("Tons", 10, 100, **MORE)] = None
    walk: Annotated[int | None, Number("Walking points", max=99, **MORE)] = None
    jump: Annotated[int, Number("Jumping points", max=99, **MORE)] = 0
    quad: Annotated[bool, Flag("Four legs", advanced=True)] = False
    clan_case: Annotated[bool, Flag("CASE everywhere", help="As a Clan 'Mech has.", **MORE)] = False
    full_armour: Annotated[dict[str, int] | None, Points("Armour when repaired", FACINGS, **MORE)] = None
    slots: Annotated[
        Slots | None, Group("Critical slots", Slots, help="Import them from its file.", **MORE)
    ] = None

    # This battle.
    criticals: Annotated[tuple[str, ...], Words("Slots hit", kinds=NAMES, help="Such as RT-7.", **MORE)] = ()
    spent: Annotated[tuple[str, ...], Words("One-shot weapons fired", help="Their ids.", **MORE)] = ()

    # This turn.
    moved: Annotated[str, Choice("Move this turn", {UNSAID: "Not said"} | MOVES, **PUBLIC)] = UNSAID
    hexes: Annotated[int, Number("Hexes moved", max=99, **PUBLIC)] = 0
    knocked_out: Annotated[bool, Flag("Pilot knocked out this turn", **MORE)] = False
    fired: Annotated[tuple[str, ...], Words("Weapons fired this turn", derived=True)] = ()
    under_fire: Annotated[bool, Flag("Hit this turn, before it was Down", derived=True)] = False
    in_combat: Annotated[bool, Flag("In a combat", derived=True)] = False

    # This phase.
    phase_damage: Annotated[int, Number("Damage this phase", **MORE)] = 0
    phase_losses: Annotated[
        tuple[str, ...], Words("Lost this phase", help="Slots, locations and conditions.", advanced=True)
    ] = ()

    def __post_init__(self) -> None:
        lacks = [field for field in ("structure", "tons") if getattr(self, field) is None]
        if self.slots and lacks:
            message = (
                f"{self.name} has critical slots but no {lacks[0]}. Fill that in, or import its file again."
            )
            refusal = Refusal("invalid_request", message)
            refusal.blames = lacks[0]
            raise refusal

    def has_lost(self, location: str | None) -> bool:
        return location is not None and self.structure is not None and self.structure[location] == 0


def sheet_of(mech: Mech) -> Json:
    """All that its token holds but an id and a name, with nothing that is empty or that the bridge counts."""
    kinds = schema.slots(Mech)
    sheet = {
        name: value
        for name, value in schema.dump(mech).items()
        if name not in ("id", "name") and value is not None and not kinds[name].kind.derived
    }
    return sheet | {"bins": [{k: v for k, v in bin.items() if v is not None} for bin in sheet["bins"]]}
