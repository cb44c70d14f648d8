import pytest

from enfilade_rules.kit.magazine import refill, refuse_if_empty
from enfilade_rules.kit.sheets import Gun, Named
from enfilade_rules.refusal import Refusal

ROOK = Named(id="rook", name="Rook")


def sten(loaded, reserve=None):
    return Gun(id="sten", name="Sten", loaded=loaded, capacity=32, reserve=reserve)


@pytest.mark.parametrize(
    ("gun", "left", "reserve", "deltas"),
    [
        (sten(5), 32, None, {"loaded": 27}),
        (sten(5, 100), 32, 73, {"loaded": 27, "reserve": -27}),
        (sten(0, 32), 32, 0, {"loaded": 32, "reserve": -32}),
        (sten(5, 4), 9, 0, {"loaded": 4, "reserve": -4}),
    ],
)
def test_a_reload_fills_as_far_as_the_reserve_allows(gun, left, reserve, deltas):
    outcome = refill(ROOK, gun)
    assert (outcome.ammo.spent, outcome.ammo.left, outcome.ammo.reserve) == (0, left, reserve)
    assert {effect.path[0]: effect.value for effect in outcome.effects} == deltas
    assert all(effect.was == getattr(gun, effect.path[0]) for effect in outcome.effects)


@pytest.mark.parametrize(
    ("gun", "words"), [(sten(32), "already full"), (sten(33, 9), "33 of 32"), (sten(5, 0), "no spare rounds")]
)
def test_a_reload_that_would_add_nothing_is_refused(gun, words):
    with pytest.raises(Refusal, match=words) as caught:
        refill(ROOK, gun)
    assert caught.value.code == "not_allowed"


@pytest.mark.parametrize(("reserve", "cure"), [(None, "Reload it"), (3, "Reload it"), (0, "no spare rounds")])
def test_an_empty_gun_is_told_to_reload_only_if_it_can(reserve, cure):
    refuse_if_empty(sten(1, reserve))
    with pytest.raises(Refusal, match=cure) as caught:
        refuse_if_empty(sten(0, reserve))
    assert caught.value.code == "out_of_ammo"
