"""A 'Mech's record sheet."""

from collections.abc import Iterator, Sequence

from enfilade_rules.battletech import fitness, heat
from enfilade_rules.battletech.bins import label_of_rounds
from enfilade_rules.battletech.damage import CONSCIOUS_ON, called
from enfilade_rules.battletech.guns import WEAPONS
from enfilade_rules.battletech.locations import LOCATIONS
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.moves import movement_points
from enfilade_rules.battletech.munitions import loaded_with
from enfilade_rules.battletech.piloting import GYRO
from enfilade_rules.battletech.sheets import Weapon
from enfilade_rules.battletech.slots import NEVER_HIT, SYSTEMS, kind_of, location_of
from enfilade_rules.battletech.to_hit import HEAT_FROM, SENSORS
from enfilade_rules.kit.record import Fact, Mount, Record, Scale, Section, Slot, Store, Track

POINTS = {"walked": "Walking", "ran": "Running", "jumped": "Jumping"}
FRONT_LEGS = {"LA": "Front left leg", "RA": "Front right leg"}
SYSTEM_HITS = {
    "engine": [f"+{heat.ENGINE_HEAT} heat", f"+{2 * heat.ENGINE_HEAT} heat", "Destroyed"],
    "gyro": [f"+{GYRO} piloting", "Falls"],
    "sensors": [f"+{SENSORS} to hit", "Blind"],
    "life_support": ["Out"],
}


def record(mech: Mech, weapons: Sequence[Weapon]) -> Record:
    hits = fitness.hits_on(mech)
    pilot = Track("Pilot", [*(f"{roll}+" for roll in CONSCIOUS_ON.values()), "Dead"], mech.pilot_hits)
    systems = [Track(SYSTEMS[kind], boxes, hits[kind]) for kind, boxes in SYSTEM_HITS.items()]
    return Record(
        verdict=fitness.why_idle(mech),
        facts=list(_facts(mech)),
        tracks=[*systems, pilot] if mech.slots else [pilot],
        sections=[_section(mech, location) for location in LOCATIONS] if mech.slots else [],
        columns=["Weapon", "At", "Heat", "Damage", "Min", "Ranges"],
        weapons=[_mount(mech, weapon) for weapon in weapons],
        stores=[
            Store(
                f"{label_of_rounds(bin.gun, bin.munition)} ({bin.id})",
                fitness.rounds_in(mech, bin),
                max(bin.capacity or loaded_with(bin.gun, bin.munition).rounds, bin.rounds),
            )
            for bin in mech.bins
        ],
        scale=Scale("Heat", mech.heat, heat.heat_next_round(mech), heat.sum_shown(mech), _heat_marks()),
    )


def _facts(mech: Mech) -> Iterator[Fact]:
    if mech.tons:
        yield Fact("Tons", str(mech.tons))
    for way, points in movement_points(mech).items():
        if way != "jumped" or mech.jump:
            yield Fact(POINTS[way], str(points), private=True)
    yield Fact("Gunnery", str(mech.gunnery), private=True)
    yield Fact("Piloting", str(mech.piloting), private=True)
    yield Fact("Heat shed", str(fitness.heat_shed(mech)), private=True)


def _mount(mech: Mech, weapon: Weapon) -> Mount:
    gun = WEAPONS[weapon.gun]
    least, *ranges = gun.ranges
    damage = (
        f"{gun.damage}×{gun.rack}" if gun.rack else "/".join(map(str, (gun.damage, *(gun.falls_to or ()))))
    )
    at = (weapon.location or "") + (" (R)" if weapon.rear else "")
    lost = mech.has_lost(weapon.location) or f"{weapon.gun}:{weapon.id}" in fitness.broken(mech).values()
    name = gun.label + (", jammed" if weapon.jammed else ", spent" if weapon.id in mech.spent else "")
    return Mount([name, at, str(gun.heat), damage, str(least or "–"), "/".join(map(str, ranges))], lost)


def _section(mech: Mech, location: str) -> Section:
    broken = fitness.broken(mech)

    def state(slot: str, part: str) -> str:
        if kind_of(part) in NEVER_HIT:
            return "inert"
        if slot in broken:
            return "hit"
        return "out" if part in broken.values() and part not in SYSTEMS else "whole"

    there = [(slot, part) for slot, part in fitness.parts(mech).items() if location_of(slot) == location]
    label = (LOCATIONS | FRONT_LEGS if mech.quad else LOCATIONS)[location]
    slots = [Slot(called(mech, part), state(slot, part)) for slot, part in there]
    return Section(location, label, mech.has_lost(location), slots)


def _heat_marks() -> list[tuple[int, str]]:
    slowed = range(1, heat.MOST_POINTS + 1)
    return sorted(
        [
            *((points * heat.HEAT_A_POINT, f"−{points} walking") for points in slowed),
            *((at, f"+{penalty} to hit") for penalty, at in enumerate(HEAT_FROM, 1)),
            *((at, f"Shutdown, avoid on {roll}+") for at, roll in heat.SHUTDOWN.items()),
            *((at, f"Explosion, avoid on {roll}+") for at, roll in heat.EXPLOSION.items()),
            (heat.ALWAYS_SHUTS_DOWN, "Shutdown"),
        ]
    )
