"""Importing a file over a stored 'Mech: the file says how it is built, and its sheet what it has been through."""

from collections.abc import Iterator, Mapping, Sequence

from enfilade_rules import schema
from enfilade_rules.battletech import fitness
from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.mech import DOWN, Mech, sheet_of
from enfilade_rules.battletech.mtf.notes import NO_PILOT
from enfilade_rules.battletech.sheets import Weapon
from enfilade_rules.kit.fields import Rows
from enfilade_rules.refusal import Json, counted, listed
from enfilade_rules.ruleset import Imported
from enfilade_rules.sheet import part

FROM_FILE = ("tons", "walk", "jump", "quad", "clan_case", "heat_shed", "full_armour", "slots")

# What a stored row must share with one of the file's to be the same thing, from the surest sign down.
SAME_WEAPON = (("gun", "id"), ("gun", "location"), ("gun",))
SAME_BIN = (("gun", "munition", "id"), ("gun", "munition", "location"), ("gun", "munition"), ("gun", "id"))
WEAPON_ROWS = Rows("Weapons", Weapon)


def refit(file: Imported, stored: Json) -> Imported:
    """A weapon or bin that it had keeps its id, which its macros and cards know."""
    fields = _filled(stored.get("fields"))
    # Its slots may be what the import is to mend, so they are not checked.
    was = sheet_of(_mech({name: value for name, value in fields.items() if name != "slots"}))
    rows = stored.get("weapons", [])
    had = [_filled(schema.dump(weapon)) for weapon in schema.read(WEAPON_ROWS, rows, "sheet.weapons")]
    built, whole = file.fields, _filled(stored.get("full"))
    if "full_armour" in was:
        whole["armour"] = was["full_armour"]

    weapons, spare_weapons = _matched(file.weapons, had, SAME_WEAPON, keep=("name", "jammed"))
    bins, spare_bins = _matched(built["bins"], was["bins"], SAME_BIN, keep=("rounds", "munition", "capacity"))
    renamed = {f"bin:{a['id']}": f"bin:{b['id']}" for a, b in zip(built["bins"], bins, strict=True)}
    for a, b in zip(file.weapons, weapons, strict=True):
        renamed |= {f"{kind}:{a['id']}": f"{kind}:{b['id']}" for kind in (a["gun"], "artemis")}
    slots = {place: [renamed.get(text, text) for text in texts] for place, texts in built["slots"].items()}
    hit = [slot for slot in was["criticals"] if _unchanged(slot, fields.get("slots"), slots)]

    mech = _mech(
        was
        | {name: built.get(name) for name in FROM_FILE}
        | {name: _worn(built[name], was.get(name), whole.get(name)) for name in ("armour", "structure")}
        | {"slots": slots, "bins": bins, "criticals": hit}
    )
    dropped = [
        *(weapon["name"] for weapon in spare_weapons),
        *(f"{GUNS[bin['gun']].label} bin {bin['id']}" for bin in spare_bins),
        *(f"the critical hit on {slot}" for slot in was["criticals"] if slot not in hit),
    ]
    notes = [*_changes(mech, was, whole, built, dropped), *(n for n in file.notes if n != NO_PILOT)]
    return Imported(file.name, sheet_of(mech), weapons, notes)


def _filled(values: object) -> Json:
    return {k: v for k, v in values.items() if v is not None} if isinstance(values, dict) else {}


def _mech(fields: Json) -> Mech:
    return schema.load(Mech, part(Mech, _filled(fields)) | {"id": "sheet", "name": "It"}, "sheet.fields")


def _matched(
    new: Sequence[Json], old: Sequence[Json], signs: Sequence[Sequence[str]], keep: Sequence[str]
) -> tuple[list[Json], list[Json]]:
    """The file's rows with what is kept of their stored selves, and the stored rows that the file lacks."""
    rows, spare, taken = list(new), list(old), {row["id"] for row in new}
    for shared in signs:
        for place, row in enumerate(new):
            alike = (other for other in spare if all(other.get(key) == row[key] for key in shared))
            if rows[place] is row and (same := next(alike, None)):
                spare.remove(same)
                kept = keep if same["id"] in taken else (*keep, "id")
                # `jammed: false` is left out, as the file leaves it out, but 0 rounds are kept.
                rows[place] = row | {key: same[key] for key in kept if same.get(key, False) is not False}
    return rows, spare


def _worn(new: Mapping[str, int], left: Mapping[str, int] | None, whole: object) -> Json:
    """The file's points, less those that it has lost. What was stripped or destroyed stays so."""
    points, full = dict(new), _filled(whole)
    for place, now in (left or {}).items():
        before = full[place] if type(full.get(place)) is int else new[place]
        points[place] = 0 if now == 0 < before else max(min(1, new[place]), new[place] - max(0, before - now))
    return points


def _unchanged(slot: str, old: object, new: Mapping[str, list[str]]) -> bool:
    """Whether a slot that was hit still holds the same thing. With no slots before, it need only be there."""
    location, _, number = slot.partition("-")
    if number not in map(str, range(1, len(new[location]) + 1)):
        return False
    before, at = _filled(old).get(location), slice(int(number) - 1, int(number))
    return not isinstance(before, list) or before[at] == new[location][at]


def _changes(mech: Mech, was: Json, whole: Json, built: Json, dropped: list[str]) -> Iterator[str]:
    pilot = f"Gunnery {mech.gunnery} and Piloting {mech.piloting}"
    if not ("armour" in was or was["bins"] or dropped):
        yield f"A file holds no pilot, so the sheet keeps {pilot}."
        return
    yield f"It keeps its damage, ammunition spent, heat and pilot, with {pilot}."
    for name in ("armour", "structure"):
        if name in was and whole.get(name, built[name]) != built[name]:
            lost = sum(built[name].values()) - sum(getattr(mech, name).values())
            yield f"Its {name} when whole was not the file's. It now has the file's, less {counted(lost, 'point')} lost."
    if was["heat_shed"] != mech.heat_shed:
        yield f"It now sheds {mech.heat_shed} heat, as the file says, and not {was['heat_shed']}."
    if dropped:
        yield f"Taken off its sheet, as the file has no such thing: {listed(dropped, 'and')}."
    if (cause := fitness.why_destroyed(mech)) and DOWN.name not in was["conditions"]:
        yield f"With that damage it is destroyed: {cause}."
