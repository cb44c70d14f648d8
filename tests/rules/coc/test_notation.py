import random
from collections import Counter

import pytest

from enfilade_rules.coc.formula import chances
from enfilade_rules.coc.notation import parse_armour, parse_bonus, parse_damage
from enfilade_rules.kit.dice import Dice
from tests.rules.coc.table import every_way


def damage(typed, bonus="0"):
    [formula] = parse_damage(typed).by_range
    return formula.with_bonus(parse_bonus(bonus))


@pytest.mark.parametrize(
    ("typed", "notation", "least", "most"),
    [
        ("1d10+2", "1d10+2", 3, 12),
        (" 1D10 + 2 ", "1d10+2", 3, 12),
        ("2D6+1D4", "2d6+1d4", 3, 16),
        ("1W6", "1d6", 1, 6),
        ("d6", "1d6", 1, 6),
        ("2 d 6", "2d6", 2, 12),
        ("+1d4", "1d4", 1, 4),
        ("1d8−1", "1d8-1", 0, 7),
        ("1d8\u00a0–\u00a01", "1d8-1", 0, 7),
        ("1d8-2d4", "1d8-2d4", 0, 6),
        ("1d4-6", "1d4-6", 0, 0),
        ("04", "4", 4, 4),
        ("100d1000", "100d1000", 100, 100_000),
        ("1D6+1D4/2", "1d6+1d4/2", 1, 8),
        ("(1D6+1)*2", "(1d6+1)*2", 4, 14),
        ("1d6+1×2", "1d6+1*2", 3, 8),
        ("2d6 x 10", "2d6*10", 20, 120),
        ("max(1D4-2,1)", "max(1d4-2,1)", 1, 2),
        ("MIN(2d6, 9, 1d20)", "min(min(2d6,9),1d20)", 1, 9),
        ("10-(1d4-1)", "10-(1d4-1)", 7, 10),
        ("4d6/12", "4d6/12", 0, 2),
        ("1d6 plus 2", "1d6+2", 3, 8),
    ],
)
def test_dice_as_people_type_them(typed, notation, least, most):
    formula = damage(typed)
    assert (str(formula), formula.least, formula.most) == (notation, least, most)
    assert parse_damage(typed).remarked == ""


@pytest.mark.parametrize(
    ("typed", "bonus", "notation", "least", "most"),
    [
        ("1D4+DB", "+1D4", "1d4+1d4", 2, 8),
        ("1D4+db", "-1", "1d4+(-1)", 0, 3),
        ("1d4 + damage bonus", "none", "1d4+0", 1, 4),
        ("1D6+half DB", "1D4", "1d6+1d4/2", 1, 8),
        ("1d6+½db", "1d6+1", "1d6+(1d6+1)/2", 2, 9),
        ("1d6+1/2 DB", "2d6", "1d6+2d6/2", 2, 12),
        ("1d6+DB/2", "−1", "1d6+(-1)/2", 0, 5),
        ("1d6", "2d6", "1d6", 1, 6),
    ],
)
def test_the_damage_bonus_goes_where_it_is_named(typed, bonus, notation, least, most):
    formula = damage(typed, bonus)
    assert (str(formula), formula.least, formula.most) == (notation, least, most)


@pytest.mark.parametrize(
    ("typed", "ranges"),
    [
        ("4D6/2D6/1D6", ["4d6", "2d6", "1d6"]),
        ("4d6+2 / 12d2 / d6/2", ["4d6+2", "12d2", "1d6/2"]),
        ("4D6/1D6/", ["4d6", "1d6"]),
        ("4D6/1D6/–", ["4d6", "1d6"]),
        ("4D6/2D6 (buckshot)", ["4d6", "2d6"]),
        ("4D6/2", ["4d6/2"]),
    ],
)
def test_a_slash_before_dice_starts_the_next_range(typed, ranges):
    assert list(map(str, parse_damage(typed).by_range)) == ranges


@pytest.mark.parametrize(
    ("typed", "figure"),
    [
        ("2D6+burn", "2d6"),
        ("2D6 plus burn", "2d6"),
        ("2-point skin", "2"),
        ("2 Punkte, zäh", "2"),
        ("1d4+1(thick hide)", "1d4+1"),
        ("0 (firearms do minimum damage)", "0"),
        ("0, half damage from bullets", "0"),
        ("None, but heals 2 each round", "0"),
        ("3 (+1d4 against fire)", "3"),
    ],
)
def test_a_remark_is_kept_and_counts_for_nothing(typed, figure):
    armour = parse_armour(typed)
    assert (str(armour.formula), armour.remarked) == (figure, typed)


@pytest.mark.parametrize(
    "typed",
    [
        *[
            "",
            " ",
            "d",
            "2d",
            "0d6",
            "1d6+",
            "-3",
            "1d6++2",
            "1 0",
            "1.5",
            "1d6²",
            "٣",
            "burn",
            "1d6+d",
            "1O",
        ],
        *["(1d6", "1d6)", "2(1d6+1)", "2(1d6+half db)", "1d6 db", "1d6+max(1d4", "max(1d4)", "4d6//1d6"],
        *["1d6*", "(1d6+burn)", "1d6+2dx", "2d6 bu\x00rn", "2d6 burn \ud800"],
    ],
    ids=ascii,
)
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match=r"^$"):
        parse_damage(typed)


@pytest.mark.parametrize(
    ("parse", "typed", "limit"),
    [
        (parse_damage, "1000000d6", "at most 100 dice"),
        (parse_damage, "60d6+41d4", "at most 100 dice"),
        (parse_damage, "1d0", "1 to 1000 sides"),
        (parse_damage, "1d1001", "1 to 1000 sides"),
        (parse_damage, "1000001", "no larger than 1000000"),
        (parse_damage, "1d1000*1001", "products no larger than 1000000"),
        (parse_damage, "(" * 11 + "1" + ")" * 11, "10 brackets deep"),
        (parse_damage, "1d6/0", "above 0"),
        (parse_damage, "4d6/3d6/2d6/1d6", "at most 3 ranges"),
        (parse_damage, "4D10/3 yards", "blast radius"),
        (parse_damage, "1d6+burn+2", "remark last"),
        (parse_armour, "2-point skin + 1d4", "remark last"),
        (parse_armour, "1+DB", "only a weapon's damage"),
        (parse_armour, "2d6/1d6", "^$"),
        (parse_armour, "thick hide", "^$"),
        (parse_bonus, "DB", "only a weapon's damage"),
        (parse_bonus, "1d4 or so", "^$"),
    ],
)
def test_a_limit_is_named(parse, typed, limit):
    with pytest.raises(ValueError, match=limit):
        parse(typed)


def test_any_text_is_refused_or_rolls_within_its_bounds():
    chance, read = random.Random(12), 0
    pieces = [
        *"dDw++-−*/((),) 0½İ",
        "1",
        "6",
        "12",
        "999999",
        "2d6",
        "+d4",
        "db",
        "half ",
        "max(",
        " burn",
        "none",
    ]
    for _ in range(20_000):
        typed = "".join(
            chance.choice(pieces) if chance.random() < 0.97 else chr(chance.randrange(0x11000))
            for _ in range(chance.randint(1, 7))
        )
        try:
            formulas = parse_damage(typed).by_range
        except ValueError as error:
            assert str(error) == "" or str(error).startswith(
                ("at most", "made of", "for at", "written", "divided")
            )
            continue
        read += 1
        for formula in formulas:
            assert parse_damage(str(formula)).by_range == (formula,), typed
            assert formula.least <= formula.roll(Dice(generator=chance), "damage").total <= formula.most
    assert read > 500


def test_a_formula_comes_to_what_python_makes_of_it():
    chance = random.Random(7)

    def written(depth):
        if depth == 0:
            return chance.choice(["1d3", "1d2", "2", "5"])
        shape = chance.choice(
            ["{}+{}", "{}-{}", "{}*{}", "({}-{})", "({}-{})/2", "{}/3+{}", "max({},{})", "min({},{})"]
        )
        return shape.format(written(depth - 1), written(chance.randrange(depth)))

    for _ in range(150):
        typed = written(chance.randint(1, 3))
        formula, totals = damage(typed), Counter()
        for roll, likelihood in every_way(lambda dice, formula=formula: formula.roll(dice, "damage")):
            python = typed.replace("1d3", "{}").replace("1d2", "{}").replace("/", "//").format(*roll.faces)
            assert roll.total == max(0, eval(python)), typed
            totals[roll.total] += likelihood
        assert (formula.least, formula.most) == (min(totals), max(totals))
        assert chances(formula).chances() == pytest.approx(totals)
