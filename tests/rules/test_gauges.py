from enfilade_rules import battletech, coc, d6
from enfilade_rules.kit.gauges import describe_gauges


def test_an_investigator_has_hit_points_and_a_magazine_and_armour_is_no_bar():
    gauges = coc.RULESET.description["gauges"]
    assert [bar["fields"] for bar in gauges["health"]] == [["hp"]]
    assert gauges["magazine"]["counts"] == {"loaded": "Loaded", "reserve": "Spare"}
    assert (gauges["layers"], gauges["feed"], gauges["worn"]) == ([], None, ["hp"])


def test_armour_that_is_dice_is_no_layer():
    assert d6.RULESET.description["gauges"]["layers"] == []


def test_a_mech_has_locations_bins_and_heat():
    gauges = battletech.RULESET.description["gauges"]
    assert gauges["health"] == [
        {"label": "Hull", "title": "armour and structure", "fields": ["armour", "structure"]}
    ]
    assert (gauges["magazine"], gauges["feed"]["rows"], gauges["vital"]) == (None, "bins", "structure")
    assert [reading["field"] for reading in gauges["readings"]] == ["heat"]
    assert gauges["worn"] == ["armour", "structure", "bins"]


def test_a_ruleset_with_none_of_the_names_has_no_gauges():
    assert not any(describe_gauges({"sheet": [{"name": "nerve", "kind": "number"}], "weapon": []}).values())
