"""The lines of a BattleTech card."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from enfilade_rules import Effect, Line
from enfilade_rules.battletech import bins, steps
from enfilade_rules.battletech.locations import FACINGS, HEAD, LOCATIONS, facing
from enfilade_rules.battletech.rolls import ClusterRoll, LocationRoll, Rolls
from enfilade_rules.battletech.sheets import CLUSTER_BONUS, ULTRA_JAMS, Attack
from enfilade_rules.battletech.to_hit import BEST_ROLL, range_band
from enfilade_rules.refusal import counted, listed


def mode(attack: Attack) -> str:
    """Only an LB-X has a munition worth naming."""
    label = attack.mode.label
    return f"{label}, {attack.options.munition}" if attack.gun.family == "lbx" else label


def notes(attack: Attack, aim: steps.Aim, rolls: Rolls) -> list[Line]:
    return [
        Line("To hit", f"needed {aim.to_hit.number}, rolled {sum(rolls.attack)}"),
        Line("Heat", f"+{aim.heat}, making {attack.shooter.heat_made + aim.heat} this round"),
    ]


def strike_lines(attack: Attack, rolls: Rolls) -> list[Line]:
    """Where the hits landed, and what the table must now resolve. None of it depends on the armour."""
    lines = []
    hits, each = rolls.hits, steps.damage_of_each_hit(attack)
    if hits:
        places = [f"{_facing(attack, at)} {each * len(there)}" for at, there in _by_location(hits).items()]
        lines.append(Line("Damage", ", ".join(places)))
    if covered := len(rolls.locations) - len(hits):
        lines.append(
            Line("Cover", f"stopped {counted(covered, 'pellet' if attack.fires_cluster else 'slug')}")
        )
    if lucky := Counter(hit.location for hit in hits if sum(hit.faces) == steps.CRITICAL_ROLL):
        lines.append(Line("Critical check", f"{_checks(lucky)}, for a location roll of 2"))
    if on_head := sum(hit.location == HEAD for hit in hits):
        lines.append(Line("Head hit", f"the pilot takes {counted(on_head, 'hit')}"))
    if each * len(hits) >= steps.PILOTING_DAMAGE:
        lines.append(Line("Piloting roll", f"for {steps.PILOTING_DAMAGE} damage or more"))
    return lines


def harm_lines(
    losses: Sequence[Effect], destroyed: Sequence[str], criticals: Mapping[str, int]
) -> list[Line]:
    """All hidden: even that structure was reached tells how little armour there was."""
    texts = {
        "Armour": _points_lost(losses, "armour"),
        "Structure": _points_lost(losses, "structure"),
        "Destroyed": ", ".join(LOCATIONS[location] for location in destroyed),
        "Critical check": f"{_checks(criticals)}, for damaged structure" if criticals else "",
    }
    return [Line(label, text, hidden=True) for label, text in texts.items() if text]


def working(attack: Attack, aim: steps.Aim, rolls: Rolls) -> list[Line]:
    gun, distance, roll = attack.gun, attack.options.distance, sum(rolls.attack)
    minimum = f", minimum {gun.ranges[0]}" if gun.ranges[0] else ""
    held = bins.feed(attack)
    return [
        Line(attack.mode.label, f"{counted(attack.mode.shots, 'shot')} of {gun.label}, {gun.heat} heat each"),
        *(Line(f"Bin {name}", f"{held[name]} → {held[name] - n}") for name, n in aim.drawn.items()),
        Line(
            "Range",
            f"{counted(distance, 'hex', 'hexes')} is {range_band(gun, distance)} "
            f"({gun.ranges[1]}/{gun.ranges[2]}/{gun.ranges[3]}{minimum})",
        ),
        Line("To hit", f"{aim.to_hit.sum_shown()} = {aim.to_hit.number}".replace("-", "−")),
        Line("Attack roll", f"{roll} is a {'hit' if steps.hits(aim, roll) else 'miss'}", rolls.attack),
        *([_cluster_line("Shells", rolls.shells)] if rolls.shells else []),
        *(_cluster_line(f"Pellets of shell {n}", shell) for n, shell in enumerate(rolls.pellets, 1)),
        *(_pellet_locations if attack.fires_cluster else _slug_locations)(attack, rolls.locations),
        *(Line("Ruling", ruling) for ruling in _rulings(attack, rolls)),
    ]


def _cluster_line(label: str, roll: ClusterRoll) -> Line:
    total = sum(roll.faces) + roll.bonus
    read = f"{sum(roll.faces)} + {roll.bonus} = {total}" if roll.bonus else str(total)
    capped = f", read as {BEST_ROLL}," if total > BEST_ROLL else ""
    return Line(label, f"{read}{capped} on column {roll.column} lands {roll.landed}", roll.faces)


def _slug_locations(attack: Attack, rolls: Sequence[LocationRoll]) -> Iterator[Line]:
    for roll in rolls:
        where = f"{sum(roll.faces)} from the {attack.options.side}: {_facing(attack, roll.location).lower()}"
        yield Line("Location", where + _behind_cover(roll), roll.faces)


def _pellet_locations(attack: Attack, rolls: Sequence[LocationRoll]) -> Iterator[Line]:
    if rolls:
        yield Line("Locations", f"{counted(len(rolls), 'pellet')} from the {attack.options.side}")
    for location, there in _by_location(rolls).items():
        totals = sorted(Counter(sum(roll.faces) for roll in there).items())
        rolled = listed((_times(str(total), n) for total, n in totals), "and")
        text = f"{counted(len(there), 'pellet')}, on {rolled}{_behind_cover(there[0])}"
        yield Line(_facing(attack, location), text)


def _rulings(attack: Attack, rolls: Rolls) -> Iterator[str]:
    """Those that bore on this attack."""
    settings, ultra = attack.settings, attack.gun.family == "ultra"
    if attack.weapon.gun.startswith("lac") and attack.mode.shots > 1:
        yield "A light autocannon counts as standard."
    if ultra and sum(rolls.attack) == steps.JAM_ROLL:
        yield f"An Ultra jams on a 2 {_in_sentence(ULTRA_JAMS[settings.ultra_jams])}."
    if rolls.shells and attack.options.mode == "full_bore":
        yield f"Full Bore {'gets' if settings.full_bore_bonus else 'does not get'} the Ultra's +1."
    if rolls.pellets:
        yield "Each cluster shell rolls for its own pellets."
    if rolls.pellets and rolls.shells:
        yield f"A cluster Double Tap's +1 applies to {_in_sentence(CLUSTER_BONUS[settings.cluster_bonus])}."


def _in_sentence(label: str) -> str:
    return label[0].lower() + label[1:]


def _by_location(rolls: Sequence[LocationRoll]) -> dict[str, list[LocationRoll]]:
    """In the record sheet's order."""
    groups: dict[str, list[LocationRoll]] = {location: [] for location in LOCATIONS}
    for roll in rolls:
        groups[roll.location].append(roll)
    return {location: there for location, there in groups.items() if there}


def _points_lost(losses: Sequence[Effect], layer: str) -> str:
    mine = (loss for loss in losses if loss.path[0] == layer)
    return ", ".join(f"{loss.path[1]} {loss.was} → {loss.result(loss.was)}" for loss in mine)


def _checks(counts: Mapping[str, int]) -> str:
    return ", ".join(_times(name, counts[at]) for at, name in LOCATIONS.items() if at in counts)


def _times(text: str, count: int) -> str:
    return text if count == 1 else f"{text} ×{count}"


def _facing(attack: Attack, location: str) -> str:
    return FACINGS[facing(location, rear=attack.options.side == "rear")]


def _behind_cover(roll: LocationRoll) -> str:
    return ", behind the cover" if roll.covered else ""
