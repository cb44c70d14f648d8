"""Which munition a weapon fires."""

from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.guns import AUTOCANNONS
from enfilade_rules.battletech.mech import Mech
from enfilade_rules.battletech.munitions import GUIDED, ORDINARY, munitions_of


def chosen_munition(mech: Mech, gun: str, asked: str, bin_id: str | None, *, artemis: bool) -> str:
    """An autocannon fires just what was asked for. A launcher's named bin decides, and else what it has left."""
    if gun in AUTOCANNONS or asked not in munitions_of(gun):
        return asked
    bins = [bin for bin in mech.bins if bin.gun == gun and bin.munition in munitions_of(gun)]
    alike = [bin for bin in bins if asked in (bin.munition, GUIDED.get(bin.munition))]
    allowed = bins if asked == ORDINARY else alike
    if bin_id is not None:
        return next((bin.munition for bin in allowed if bin.id == bin_id), asked)
    stocked = [bin for bin in allowed if fitness.rounds_in(mech, bin)]
    stocked.sort(key=lambda bin: (bin not in alike, (bin.munition in GUIDED) != artemis))
    return stocked[0].munition if stocked else asked
