"""The lines of an attack's card. What it does to the target's sheet is in `report`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from enfilade_rules import Line
from enfilade_rules.battletech import bins, steps
from enfilade_rules.battletech.guns import MODES
from enfilade_rules.battletech.locations import CRITICAL_ROLL, FACINGS, HEAD, LOCATIONS, facing
from enfilade_rules.battletech.munitions import MUNITIONS, ORDINARY
from enfilade_rules.battletech.piloting import PILOTING_DAMAGE
from enfilade_rules.battletech.report import by_location, times
from enfilade_rules.battletech.rolls import ClusterRoll, LocationRoll, Rolls, signed
from enfilade_rules.battletech.sheets import CLUSTER_BONUS, ULTRA_JAMS, Attack
from enfilade_rules.battletech.to_hit import BEST_ROLL, range_band
from enfilade_rules.refusal import counted, listed


def mode(attack: Attack) -> str:
    """Of the autocannons, only an LB-X has a munition worth naming."""
    label = _mode_label(attack)
    if attack.gun.family == "lbx":
        return f"{label}, {attack.munition}"
    return label if attack.munition == ORDINARY else f"{label}, {MUNITIONS[attack.munition]}"


def notes(attack: Attack, aim: steps.Aim, rolls: Rolls, heat: int) -> list[Line]:
    made = f"+{heat}, making {attack.shooter.heat_made + heat} this round"
    held = attack.gun.family == "streak" and not rolls.locations
    return [
        Line("To hit", f"needed {aim.to_hit.number}, rolled {sum(rolls.attack)}"),
        *([Line("Heat", made)] if heat else []),
        *([Line("No lock", "it holds its fire, and makes no heat")] if held else []),
    ]


def strike_lines(attack: Attack, aim: steps.Aim, rolls: Rolls) -> list[Line]:
    """Where the hits landed, and what follows from that alone. None of it depends on the armour."""
    lines, hits = [], rolls.hits
    if attack.gun.rack and rolls.scatters:
        thinned = ", past an anti-missile system" if aim.defence else ""
        lines.append(Line(_scattered(attack), f"{rolls.scatters[0].landed} of {attack.gun.rack}{thinned}"))
    if hits:
        sums = {at: sum(hit.damage for hit in there) for at, there in _by_location(hits).items()}
        lines.append(Line("Damage", ", ".join(f"{_facing(attack, at)} {n}" for at, n in sums.items())))
    if covered := len(rolls.locations) - len(hits):
        noun = "pellet" if attack.fires_cluster else "slug" if attack.by_house_rule else "hit"
        lines.append(Line("Cover", f"stopped {counted(covered, noun)}"))
    if rolls.heat:
        lines.append(Line("Plasma", f"{rolls.heat} heat", [rolls.heat]))
    if lucky := Counter(hit.location for hit in hits if sum(hit.faces) == CRITICAL_ROLL):
        lines.append(Line("Critical check", f"{by_location(lucky)}, for a location roll of 2"))
    if on_head := sum(hit.location == HEAD for hit in hits):
        lines.append(Line("Head hit", f"the pilot takes {counted(on_head, 'hit')}"))
    # A 'Mech with slots adds up the whole phase's damage instead.
    if sum(hit.damage for hit in hits) >= PILOTING_DAMAGE and not attack.defender.slots:
        lines.append(Line("Piloting roll", f"for {PILOTING_DAMAGE} damage or more"))
    return lines


def working(attack: Attack, aim: steps.Aim, rolls: Rolls) -> list[Line]:
    gun, distance, roll = attack.gun, attack.options.distance, sum(rolls.attack)
    minimum, *reaches = gun.ranges
    ranges = "/".join(map(str, reaches)) + (f", minimum {minimum}" if minimum else "")
    held = bins.feed(attack)
    return [
        Line(_mode_label(attack), f"{counted(attack.shots, 'shot')} of {gun.label}, {gun.heat} heat each"),
        *(Line(f"Bin {name}", f"{held[name]} → {held[name] - n}") for name, n in aim.drawn.items()),
        Line("Range", f"{counted(distance, 'hex', 'hexes')} is {range_band(gun, distance)} ({ranges})"),
        Line("To hit", f"{aim.to_hit.sum_shown()} = {aim.to_hit.number}".replace("-", "−")),
        Line("Attack roll", f"{roll} is a {'hit' if steps.hits(aim, roll) else 'miss'}", rolls.attack),
        *([_cluster_line("Shells", rolls.shells)] if rolls.shells else []),
        *_scatter_lines(attack, aim, rolls),
        *(_pellet_locations if attack.fires_cluster else _slug_locations)(attack, rolls.locations),
        *(Line("Ruling", ruling) for ruling in _rulings(attack, rolls)),
    ]


def _mode_label(attack: Attack) -> str:
    return f"Burst of {attack.shots}" if attack.options.shots > 1 else MODES[attack.options.mode].label


def _scattered(attack: Attack) -> str:
    return "Slugs" if attack.gun.family == "hag" else "Missiles"


def _scatter_lines(attack: Attack, aim: steps.Aim, rolls: Rolls) -> Iterator[Line]:
    for number, roll in enumerate(rolls.scatters, 1):
        if attack.fires_cluster:
            yield _cluster_line(f"Pellets of shell {number}", roll)
        elif roll.faces or roll.bonus:
            terms = [signed(n, cause) for cause, n in steps.scatter_bonuses(attack, aim).items()]
            yield _cluster_line(_scattered(attack), roll, terms)


def _cluster_line(label: str, roll: ClusterRoll, terms: Sequence[str] = ()) -> Line:
    total, terms = roll.roll + roll.bonus, terms or ([signed(roll.bonus)] if roll.bonus else [])
    read = f"{roll.roll} {' '.join(terms)} = {total}".replace("= -", "= −") if terms else str(total)
    within = min(max(total, steps.WORST_ROLL), BEST_ROLL)
    capped = f", read as {within}," if total != within else ""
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
        rolled = listed((times(str(total), n) for total, n in totals), "and")
        text = f"{counted(len(there), 'pellet')}, on {rolled}{_behind_cover(there[0])}"
        yield Line(_facing(attack, location), text)


def _rulings(attack: Attack, rolls: Rolls) -> Iterator[str]:
    """Those that bore on this attack."""
    settings, ultra = attack.settings, attack.gun.family == "ultra"
    if attack.weapon.gun.startswith("lac") and attack.shots > 1:
        yield "A light autocannon counts as standard."
    if ultra and sum(rolls.attack) == steps.JAM_ROLL:
        yield f"An Ultra jams on a 2 {_in_sentence(ULTRA_JAMS[settings.ultra_jams])}."
    if rolls.shells and attack.options.mode == "full_bore":
        yield f"Full Bore {'gets' if settings.full_bore_bonus else 'does not get'} the Ultra's +1."
    if attack.fires_cluster and rolls.scatters:
        yield "Each cluster shell rolls for its own pellets."
    if rolls.scatters and rolls.shells:
        yield f"A cluster Double Tap's +1 applies to {_in_sentence(CLUSTER_BONUS[settings.cluster_bonus])}."


def _in_sentence(label: str) -> str:
    return label[0].lower() + label[1:]


def _by_location(rolls: Sequence[LocationRoll]) -> dict[str, list[LocationRoll]]:
    """In the record sheet's order."""
    groups: dict[str, list[LocationRoll]] = {location: [] for location in LOCATIONS}
    for roll in rolls:
        groups[roll.location].append(roll)
    return {location: there for location, there in groups.items() if there}


def _facing(attack: Attack, location: str) -> str:
    return FACINGS[facing(location, rear=attack.options.side == "rear")]


def _behind_cover(roll: LocationRoll) -> str:
    return ", behind the cover" if roll.covered else ""
