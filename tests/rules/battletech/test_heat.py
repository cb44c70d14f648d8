import pytest

from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.mech import Mech


@pytest.mark.parametrize(
    ("heat", "made", "changes"),
    [
        (0, 0, []),
        (3, 14, [("heat", 4, 3), ("heat_made", -14, 14)]),
        (15, 0, [("heat", -10, 15)]),
        (2, 3, [("heat", -2, 2), ("heat_made", -3, 3)]),
        (0, 7, [("heat_made", -7, 7)]),
        (5, 10, [("heat_made", -10, 10)]),
    ],
)
def test_the_round_ends(heat, made, changes):
    effects = RULESET.end_round(Mech(id="mortar", name="Mortar", heat=heat, heat_made=made, heat_shed=10))
    assert [(*effect.path, effect.value, effect.was) for effect in effects] == changes
