"""What bullets do to whoever they hit."""

from collections.abc import Sequence

from enfilade_rules.coc.sheets import MAJOR_WOUND, Target
from enfilade_rules.kit.outcome import Harm, Line
from enfilade_rules.kit.wounds import wound

KILLED_OUTRIGHT = Line("Killed outright", "One bullet dealt more than the target's full hit points.")


def land(target: Target, bullets: Sequence[int]) -> Harm:
    """`bullets` is the damage that each hit deals, after armour."""
    harm = wound(target.id, target.hp, bullets, max_hp=target.max_hp)
    worst = max(bullets, default=0)
    if target.max_hp is None or worst == 0 or worst < target.max_hp / 2:
        return harm
    return Harm(
        effects=harm.effects,
        conditions=[*harm.conditions, MAJOR_WOUND.name],
        lines=[*harm.lines, KILLED_OUTRIGHT] if worst > target.max_hp else harm.lines,
    )
