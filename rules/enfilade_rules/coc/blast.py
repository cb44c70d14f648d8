"""A blast: one roll to place it and one for damage, of which each target takes a share."""

from enfilade_rules import Refusal
from enfilade_rules.coc.pool import named
from enfilade_rules.coc.sheets import Attack, Target

SHARES = (1, 2, 4)
"""What the damage is divided by, within once, twice and three times the radius."""


def check(request: Attack) -> None:
    options, weapon = request.options, request.weapon
    half = named(options.half_blast, request.targets, "half_blast")
    quarter = named(options.quarter_blast, request.targets, "quarter_blast")
    if (half or quarter) and not weapon.blast_radius:
        raise Refusal(
            "not_allowed", f"The {weapon.name} has no blast radius, so nobody takes a share of a blast."
        )
    for target in half:
        if target in quarter:
            raise Refusal("not_allowed", f"{target.name} is at both half and quarter damage. Choose one.")


def share(request: Attack, target: Target, *, covered: bool) -> int | None:
    """None if a dive has taken the target out of reach."""
    options = request.options
    step = 2 if target.id in (options.quarter_blast or ()) else int(target.id in (options.half_blast or ()))
    return SHARES[step + covered] if step + covered < len(SHARES) else None
