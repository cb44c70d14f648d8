from tests.rules.battletech.table import ARMOUR, armoured, fire


def lines(shot):
    _, strike, harm = shot.targets[0]
    return [*shot.outcome.notes, *strike.lines, *harm.lines, *shot.outcome.working]


def said(shot, label, *, hidden=False):
    return [line.text for line in lines(shot) if (line.label, line.hidden) == (label, hidden)]


def test_forty_pellets_are_grouped_by_location():
    rolls = {"attack": [9], "cluster": [9, 12, 12], "location": [7] * 25 + [10] * 9 + [11] * 6}
    shot = fire("lbx20", mode="double_tap", munition="cluster", rolls=rolls)
    assert shot.outcome.mode == "Double Tap, cluster"
    assert said(shot, "Damage") == ["Centre torso 25, Left arm 15"]
    assert said(shot, "Left arm") == ["15 pellets, on 10 ×9 and 11 ×6"]
    assert len(lines(shot)) < 20


def test_the_table_is_told_what_to_resolve():
    rolls = {"attack": [9], "cluster": [9], "location": [2, 12]}
    shot = fire("ac10", mode="double_tap", side="left", rolls=rolls)
    assert said(shot, "Critical check") == ["Left torso, for a location roll of 2"]
    assert said(shot, "Head hit") == ["the pilot takes 1 hit"]
    assert said(shot, "Piloting roll") == ["for 20 damage or more"]


def test_an_ordinary_hit_calls_for_nothing():
    shot = fire("ac10", target=armoured(), rolls={"attack": [9], "location": [7]})
    assert not {"Critical check", "Head hit", "Piloting roll"} & {line.label for line in lines(shot)}


def test_only_the_gm_learns_that_structure_was_reached():
    def shot_at(target):
        return fire("ac20", target=target, rolls={"attack": [9], "location": [3]})

    thin, thick = shot_at(armoured({"RT": 1})), shot_at(armoured(dict.fromkeys(ARMOUR, 40)))
    assert said(thin, "Critical check", hidden=True) == ["Right torso, Right arm, for damaged structure"]
    assert said(thin, "Destroyed", hidden=True) == ["Right arm"]
    assert said(thin, "Structure", hidden=True) == ["RT 11 → 10, RA 7 → 0"]
    public = [[line for line in lines(shot) if not line.hidden] for shot in (thin, thick, shot_at({}))]
    assert public[0] == public[1] == public[2]


def test_a_slug_in_the_cover_is_not_called_a_miss():
    shot = fire("ac20", partial_cover=True, rolls={"attack": [9], "location": [5]})
    assert shot.targets[0][1].verdict == "Struck the cover"
    assert not said(shot, "Piloting roll")


def test_the_working_gives_each_roll_and_the_ruling_used():
    shot = fire(
        "uac5", mode="full_bore", side="rear", rolls={"attack": [9], "cluster": [12], "location": [7] * 3}
    )
    assert said(shot, "Shells") == ["12 + 1 = 13, read as 12, on column 3 lands 3"]
    assert said(shot, "Location") == ["7 from the rear: centre torso (rear)"] * 3
    assert said(shot, "Ruling") == ["Full Bore gets the Ultra's +1."]
