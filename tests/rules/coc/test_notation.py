import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enfilade_rules.coc.notation import parse
from enfilade_rules.kit.dice import Dice


@pytest.mark.parametrize(
    ("typed", "notation", "most"),
    [
        ("1d10+2", "1d10+2", 12),
        (" 1D10 + 2 ", "1d10+2", 12),
        ("2D6+1D4", "2d6+1d4", 16),
        ("1W6", "1d6", 6),
        ("d6", "1d6", 6),
        ("2 d 6", "2d6", 12),
        ("+1d4", "1d4", 4),
        ("1d8−1", "1d8-1", 7),
        ("1d8\u00a0–\u00a01", "1d8-1", 7),
        ("1d8-2d4", "1d8-2d4", 6),
        ("1d4-6", "1d4-6", 0),
        ("04", "4", 4),
        ("100d1000", "100d1000", 100_000),
    ],
)
def test_dice_as_people_type_them(typed, notation, most):
    assert (str(parse(typed)), parse(typed).most) == (notation, most)


@pytest.mark.parametrize(
    "typed", ["", " ", "d", "2d", "0d6", "1d6+", "-3", "1d6++2", "1 0", "1d6*2", "1d6+db", "1.5", "1d6²", "٣"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match=r"^$"):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("1000000d6", "at most 100 dice"),
        ("60d6+41d4", "at most 100 dice"),
        ("1d0", "1 to 1000 sides"),
        ("1d1001", "1 to 1000 sides"),
        ("1000001", "no larger than 1000000"),
    ],
)
def test_a_limit_is_named(typed, limit):
    with pytest.raises(ValueError, match=limit):
        parse(typed)


@given(st.lists(st.sampled_from([*"dDw+-− 0", "1", "6", "12", "2d6", "+d4"]) | st.characters(), max_size=8))
def test_any_text_is_refused_or_rolls_within_its_bounds(pieces):
    try:
        expression = parse("".join(pieces))
    except ValueError as error:
        assert str(error) == "" or str(error).startswith(("at most", "made of"))
    else:
        assert parse(str(expression)) == expression
        assert 0 <= expression.roll(Dice(generator=random.Random(0)), "damage").total <= expression.most
