"""Reading a 'Mech from a MegaMek `.mtf` file."""

from enfilade_rules.battletech.mtf.mech import import_mech, read_mech

__all__ = ["import_mech", "read_mech"]
