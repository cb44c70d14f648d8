"""Feeding a gun from its 'Mech's ammunition bins."""

from enfilade_rules import Ammo
from enfilade_rules.battletech.fitness import rounds_in
from enfilade_rules.battletech.guns import GUNS, MODES
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.munitions import MUNITIONS, ORDINARY, munitions_of
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.kit.outcome import NO_AMMO
from enfilade_rules.refusal import Refusal, counted, listed

Rounds = dict[str, int]
"""By bin id, in the sheet's order."""

SHARE_BINS = ("ultra", "rotary")


def feed(attack: Attack, munition: str | None = None) -> Rounds:
    """What each bin of this gun and munition holds."""
    wanted, mech = (attack.weapon.gun, munition or attack.munition), attack.attacker
    return {bin.id: rounds_in(mech, bin) for bin in mech.bins if (bin.gun, bin.munition) == wanted}


def draw(attack: Attack) -> Rounds:
    """The rounds that the attack takes from each bin. It never falls back to a slower mode."""
    if attack.weapon.id in attack.shooter.spent:
        raise Refusal("out_of_ammo", f"The {attack.weapon.name} fires only once, and it is spent.")
    if not attack.gun.rounds:
        return {}
    bins, shots, chosen = feed(attack), attack.shots, attack.options.bin
    emptiest_first = sorted(bins, key=bins.__getitem__)
    if attack.gun.family in SHARE_BINS:
        drawn = _from_any_bins(bins, shots, sorted(emptiest_first, key=lambda name: name != chosen))
    else:
        enough = [name for name in ([chosen] if chosen else emptiest_first) if bins[name] >= shots]
        drawn = {enough[0]: shots} if enough else {}
    if sum(drawn.values()) < shots:
        raise Refusal("out_of_ammo", _shortage(attack, bins) if any(bins.values()) else _run_dry(attack))
    return drawn


def left_after(mech: Mech, drawn: Rounds) -> Rounds:
    return {bin.id: rounds_in(mech, bin) - drawn.get(bin.id, 0) for bin in mech.bins}


def ammo_after(attack: Attack, spent: int) -> Ammo:
    if attack.gun.family == "rocket":
        return Ammo(spent=spent, left=1 - spent, capacity=1)
    if not attack.gun.rounds:
        return NO_AMMO
    held = feed(attack)
    full = [
        max(bin.capacity or attack.gun.rounds, held[bin.id]) for bin in attack.attacker.bins if bin.id in held
    ]
    return Ammo(spent=spent, left=sum(held.values()) - spent, capacity=sum(full) or None)


def rounds_called(attack: Attack) -> str:
    """`LB 10-X AC slug`, `Clan ATM 6 Extended range`, `LRM 20`."""
    if attack.by_house_rule:
        return f"{attack.gun.label} {attack.munition}"
    return label_of_rounds(attack.weapon.gun, attack.munition)


def label_of_rounds(gun: str, munition: str) -> str:
    return GUNS[gun].label + ("" if munition == ORDINARY else f" {MUNITIONS[munition]}")


def _run_dry(attack: Attack) -> str:
    name, others = attack.shooter.name, munitions_of(attack.weapon.gun)
    called = rounds_called(attack) if len(others) > 1 else attack.gun.label
    said = f"{name} has no {called} rounds left."
    for other in others:
        if rounds := sum(feed(attack, other).values()):
            instead = other if attack.by_house_rule else MUNITIONS[other]
            return f"{said} Fire {instead} instead: it has {counted(rounds, 'round')}."
    return said if feed(attack) else f"{name} has no bin of {called} ammunition. Add one to its sheet."


def _from_any_bins(bins: Rounds, shots: int, order: list[str]) -> Rounds:
    drawn = {}
    for name in order:
        if taken := min(shots, bins[name]):
            drawn[name] = taken
            shots -= taken
    return drawn


def _shortage(attack: Attack, bins: Rounds) -> str:
    """The rule, what the bins hold, and what would work."""
    mode, chosen = MODES[attack.options.mode], attack.options.bin
    if attack.gun.family == "rotary":
        most = sum(bins.values())
        return f"{attack.shots} shots need as many rounds, and {attack.shooter.name} has only {most} left. Fire fewer."
    needs = f"A {mode.label} needs {counted(mode.shots, 'round')}"
    if attack.gun.family == "ultra":
        most = sum(bins.values())
        return f"{needs}, and {attack.shooter.name} has only {most} left. Fire {_modes_within(most)}."
    looked_in = [chosen] if chosen else [name for name in bins if bins[name]]
    most = max(bins[name] for name in looked_in)
    if len(looked_in) == 1:
        found = f"bin {looked_in[0]} has {most or 'none'}"
    else:
        found = f"{listed(looked_in, 'and')} have {most} each"
    cures = [f"fire {_modes_within(most)}"] if most else []
    if enough := [name for name in bins if bins[name] >= mode.shots]:
        cures.append(f"draw from bin {listed(enough)}")
    elif not most:
        cures.append(f"fire a Single Shot from bin {listed(name for name in bins if bins[name])}")
    cure = ", or ".join(cures)
    return f"{needs}{' in one bin' if mode.shots > 1 else ''}; {found}. {cure[0].upper()}{cure[1:]}."


def _modes_within(rounds: int) -> str:
    return listed(f"a {mode.label}" for mode in reversed(MODES.values()) if mode.shots <= rounds)
