"""Words after the figure in a damage or an armour. The rules cannot act on them, so they pass them on."""

import re

from enfilade_rules import Line
from enfilade_rules.coc.sheets import RESISTS, Target, Weapon

HINTS = {
    "minimum": r"\bminim|\bmin\b",
    "half": r"\bhal[fv]|½",
    "one": r"\b(do|does|deals?|takes?|inflicts?|only) (1|one)\b",
    "immune": r"\bimmun|\bno damage|\bimpervious|\binvulnerab|\bunharmed|\b(not|cannot) (be )?(harm|hurt)",
}


def suggested(target: Target) -> str | None:
    """The `resists` that the armour's remark seems to mean, while the sheet has none."""
    remarked = target.armour.remarked if target.resists == "none" else ""
    return next(
        (name for name in HINTS if remarked and re.search(HINTS[name], remarked, re.IGNORECASE)), None
    )


def advice(target: Target) -> str:
    """For the Keeper, if the remark may mean more than its figure does."""
    armour, guess = target.armour, suggested(target)
    if not guess and not (armour.remarked and armour.formula.most == 0 and target.resists == "none"):
        return ""
    choice = f" to “{RESISTS[guess]}”" if guess else ""
    return (
        f"{target.name}'s armour of “{armour.remarked}” counts only as {armour.formula}. "
        f"If it resists bullets, set “Resists bullets”{choice} before you apply the damage."
    )


def on_damage(weapon: Weapon, *, hit: bool) -> list[Line]:
    """Among the card's notes, which are for those who may see the shooter's numbers."""
    return [Line("Damage", weapon.damage.remarked)] if hit and weapon.damage.remarked else []


def on_armour(target: Target) -> list[Line]:
    remarked = target.armour.remarked
    return [Line("Armour", advice(target) or remarked, hidden=True)] if remarked else []
