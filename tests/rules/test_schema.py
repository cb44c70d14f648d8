from dataclasses import dataclass
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from enfilade_rules import schema
from enfilade_rules.coc.notation import parse_bonus as parse
from enfilade_rules.kit.fields import Choice, Choices, Flag, Notation, Number, Points, Rows, TargetIds
from enfilade_rules.kit.sheets import Named
from enfilade_rules.refusal import Refusal

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)
ONE_DIE = parse("d6")
SIDES = {"port": "Port", "starboard": "Starboard"}


@dataclass(frozen=True, kw_only=True)
class Keg(Named):
    powder: Annotated[int, Number("Powder", 0, 9)] = 1


@dataclass(frozen=True, kw_only=True)
class Ship(Named):
    crew: Annotated[int, Number("Crew", 1, 99, help="Fit to fight.")]
    gold: Annotated[int | None, Number("Gold", hidden=True)] = None
    afloat: Annotated[bool, Flag("Afloat")] = True
    side: Annotated[str, Choice("Side", SIDES, when={"afloat": [True]})] = "port"
    holed: Annotated[tuple[str, ...], Choices("Holed", SIDES)] = ()
    broadside: Annotated[object, Notation("Broadside", parse, "2d6")] = ONE_DIE
    hull: Annotated[dict | None, Points("Hull", SIDES, 20)] = None
    kegs: Annotated[tuple[Keg, ...], Rows("Kegs", Keg, 2)] = ()
    chasing: Annotated[tuple[str, ...], TargetIds("Chasing")] = ()


PETREL = {"id": "p", "name": "Petrel", "crew": 12}
KEG = {"id": "k", "name": "Fore keg"}


def refusal_of(data):
    with pytest.raises(Refusal) as caught:
        schema.load(Ship, data, "ship")
    assert caught.value.code == "invalid_request"
    return caught.value


def test_values_are_loaded_and_dumped_again():
    data = {"crew": 12.0, "holed": ["port", "port"], "broadside": 4.0, "hull": {"port": 3, "starboard": 0}}
    ship = schema.load(Ship, PETREL | data | {"kegs": [KEG], "gold": None}, "ship")
    assert (repr(ship.crew), ship.holed, ship.broadside, ship.afloat) == ("12", ("port",), parse("4"), True)
    assert (ship.hull, ship.kegs) == (data["hull"], (Keg(id="k", name="Fore keg", powder=1),))
    assert schema.load(Ship, schema.dump(ship), "ship") == ship


@pytest.mark.parametrize(
    ("change", "field", "complaint"),
    [
        ({"crew": 0}, "crew", "is 0, but it must be a whole number from 1 to 99."),
        ({"crew": "12"}, "crew", 'is "12", but it must be a whole number'),
        ({"crew": 1.5}, "crew", "is 1.5, but"),
        ({"crew": True}, "crew", "is true, but"),
        ({"crew": float("inf")}, "crew", "is Infinity, but"),
        ({"crew": None}, "crew", "is null, but it must be a whole number"),
        ({"afloat": 1}, "afloat", "is 1, but it must be true or false."),
        ({"afloat": None}, "afloat", "is null, but it must be true or false."),
        ({"side": "aft"}, "side", 'is "aft", but it must be port or starboard.'),
        ({"side": ["port"]}, "side", 'is ["port"], but'),
        ({"holed": "port"}, "holed", 'is "port", but it must be a list of any of port and starboard.'),
        ({"holed": [{}]}, "holed", "is [{}], but"),
        ({"broadside": "lots"}, "broadside", 'is "lots", but it must be dice, such as 2d6.'),
        ({"broadside": True}, "broadside", "is true, but it must be dice"),
        ({"broadside": "999d6"}, "broadside", 'is "999d6", but it must be at most 100 dice.'),
        ({"broadside": "1+" * 50 + "1"}, "broadside", "…, but it must be dice in at most 100 characters"),
        ({"hull": {"port": 3}}, "hull.starboard", "is missing. It must be a whole number from 0 to 20."),
        ({"hull": {"port": 3, "starboard": 21}}, "hull.starboard", "is 21, but"),
        ({"kegs": {}}, "kegs", "is {}, but it must be a list of up to 2 objects."),
        ({"kegs": [KEG] * 3}, "kegs", "has 3 entries, but it may have at most 2."),
        ({"kegs": [None]}, "kegs[0]", "is null, but it must be an object."),
        ({"chasing": [""]}, "chasing", "must be a list of up to 50 target ids."),
        ({"id": ""}, "id", 'is "", but it must be text of 1 to 200 characters.'),
        ({"id": 7}, "id", "is 7, but it must be text"),
        ({"glod": 3}, "glod", "is not a known field. Did you mean gold? The fields here are id, name, crew"),
        ({"_schema": 3}, "_schema", "is not a known field."),
    ],
)
def test_a_refusal_names_the_owner_the_field_the_value_and_what_is_allowed(change, field, complaint):
    refusal = refusal_of(PETREL | change)
    assert refusal.field == f"ship.{field}"
    assert refusal.message.startswith(f"Petrel: ship.{field} ")
    assert complaint in refusal.message


def test_a_fault_in_a_row_names_that_row():
    assert refusal_of(PETREL | {"kegs": [KEG, KEG]}).message == (
        'Fore keg: ship.kegs[1].id is "k", but it must be an id that no other entry has.'
    )


def test_a_misspelt_field_is_reported_before_the_one_that_it_leaves_missing():
    assert refusal_of({"id": "p", "name": "Petrel", "crw": 12}).field == "ship.crw"
    assert "ship.crew is missing" in refusal_of({"id": "p", "name": "Petrel"}).message


@pytest.mark.parametrize(
    "change", [{"name": "x" * 5000}, {"x" * 5000: 1}, {"name": "a\ud83d"}, {"\ud83d\n": 1}]
)
def test_a_refusal_stays_one_short_line_of_whole_characters(change):
    message = refusal_of(PETREL | change).message
    assert len(message.encode()) < 300 and "\n" not in message


def test_a_partial_load_leaves_required_fields_empty():
    assert schema.load(Ship, {"side": "starboard"}, "ship", partial=True).crew is None


def test_fields_describe_themselves():
    fields = {field.pop("name"): field for field in schema.describe(Ship)}
    assert list(fields)[:2] == ["crew", "gold"]
    assert fields["crew"] == {
        "kind": "number",
        "label": "Crew",
        "required": True,
        "help": "Fit to fight.",
        "min": 1,
        "max": 99,
    }
    assert (fields["gold"]["default"], fields["gold"]["hidden"]) == (None, True)
    assert (fields["broadside"]["default"], fields["holed"]["default"]) == ("1d6", [])
    assert fields["side"]["when"] == {"afloat": [True]}
    assert [field["name"] for field in fields["kegs"]["fields"]] == ["name", "powder"]


def test_a_field_without_a_kind_is_the_rulesets_mistake():
    @dataclass
    class Raft:
        logs: int

    with pytest.raises(TypeError, match=r"Raft\.logs needs a kind"):
        schema.describe(Raft)


def test_a_hidden_field_without_a_default_is_the_rulesets_mistake():
    @dataclass
    class Raft:
        logs: Annotated[int, Number("Logs", hidden=True)]

    with pytest.raises(TypeError, match=r"Raft\.logs is hidden, so it needs a default"):
        schema.describe(Raft)


@pytest.mark.parametrize("field", schema.slots(Ship))
@settings(max_examples=25)
@given(value=ANY_JSON)
def test_any_value_is_refused_by_its_field_or_loads_stably(field, value):
    try:
        ship = schema.load(Ship, PETREL | {field: value}, "ship")
    except Refusal as refusal:
        assert refusal.field.startswith(f"ship.{field}")
    else:
        assert schema.load(Ship, schema.dump(ship), "ship") == ship
