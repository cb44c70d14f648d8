"""Reading a 'Mech from a MegaMek `.mtf` file."""

from enfilade_rules.battletech.mtf.mech import import_mech, read_mech
from enfilade_rules.battletech.mtf.refit import refit

__all__ = ["import_mech", "read_mech", "refit"]
