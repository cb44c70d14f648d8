"""Landing a hit on a target as it stands."""

from collections.abc import Sequence

from enfilade_rules.d6.sheets import Target
from enfilade_rules.kit.outcome import Harm
from enfilade_rules.kit.wounds import wound


def land(target: Target, blows: Sequence[int]) -> Harm:
    """A blow is the damage that got past the armour, which was rolled with the attack."""
    return wound(target.id, target.hp, blows)
