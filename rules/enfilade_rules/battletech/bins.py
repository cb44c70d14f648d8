"""Feeding a gun from its 'Mech's ammunition bins."""

from enfilade_rules import Ammo
from enfilade_rules.battletech.guns import FULL_BIN, MODES
from enfilade_rules.battletech.mech import Bin, Mech
from enfilade_rules.battletech.munitions import MUNITIONS
from enfilade_rules.battletech.sheets import Attack
from enfilade_rules.refusal import Refusal, counted, listed

Rounds = dict[str, int]
"""By bin id, in the sheet's order."""


def holds(shooter: Mech, bin: Bin) -> int:
    """A bin in a destroyed location holds nothing, whatever the sheet says."""
    return 0 if shooter.has_lost(bin.location) else bin.rounds


def feed(attack: Attack, munition: str | None = None) -> Rounds:
    """What each bin of this gun and munition holds."""
    wanted = (attack.weapon.gun, munition or attack.options.munition)
    shooter = attack.shooter
    return {bin.id: holds(shooter, bin) for bin in shooter.bins if (bin.gun, bin.munition) == wanted}


def draw(attack: Attack) -> Rounds:
    """The rounds that the attack takes from each bin. It never falls back to a slower mode."""
    bins, shots, chosen = feed(attack), attack.mode.shots, attack.options.bin
    emptiest_first = sorted(bins, key=bins.__getitem__)
    if attack.gun.family == "ultra":
        drawn = _from_any_bins(bins, shots, sorted(emptiest_first, key=lambda name: name != chosen))
    else:
        enough = [name for name in ([chosen] if chosen else emptiest_first) if bins[name] >= shots]
        drawn = {enough[0]: shots} if enough else {}
    if sum(drawn.values()) < shots:
        raise Refusal("out_of_ammo", _shortage(attack, bins) if any(bins.values()) else _run_dry(attack))
    return drawn


def left_after(shooter: Mech, drawn: Rounds) -> Rounds:
    return {bin.id: holds(shooter, bin) - drawn.get(bin.id, 0) for bin in shooter.bins}


def ammo_after(attack: Attack, spent: int) -> Ammo:
    held, full = feed(attack).values(), FULL_BIN[attack.gun.damage]
    return Ammo(spent=spent, left=sum(held) - spent, capacity=sum(max(full, n) for n in held) or None)


def _from_any_bins(bins: Rounds, shots: int, order: list[str]) -> Rounds:
    drawn = {}
    for name in order:
        if taken := min(shots, bins[name]):
            drawn[name] = taken
            shots -= taken
    return drawn


def _run_dry(attack: Attack) -> str:
    shooter, munition = attack.shooter, attack.options.munition
    kind = f" {munition}" if attack.gun.family == "lbx" else ""
    said = f"{shooter.name} has no {attack.gun.label}{kind} rounds left."
    for other in MUNITIONS:
        if attack.gun.family == "lbx" and (rounds := sum(feed(attack, other).values())):
            return f"{said} Fire {other} instead: it has {counted(rounds, 'round')}."
    if not feed(attack):
        return f"{shooter.name} has no bin of {attack.gun.label}{kind} ammunition. Add one to its sheet."
    return said


def _shortage(attack: Attack, bins: Rounds) -> str:
    """The rule, what the bins hold, and what would work."""
    mode, chosen = attack.mode, attack.options.bin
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
