from base64 import b64encode

from enfilade_bridge.engine.queries import AskImport, import_file
from enfilade_rules.battletech.mtf import read_mech
from tests.bridge.kept.local import Person
from tests.rules.battletech.mech_files import bombard

FILE = {"name": "bombard.mtf", "data": b64encode(bombard().encode()).decode()}


def test_a_shot_from_before_a_mech_had_slots_is_undone_after_it_takes_them():
    mech = read_mech(bombard().encode())
    fields = {name: mech[name] for name in ("heat_shed", "bins", "armour", "structure")}
    stored = {"ruleset": "battletech", "side": "player", "fields": fields, "weapons": mech["weapons"]}
    gm = Person.gm(*(stored | {"id": name, "name": name} for name in ("ann", "bob")))
    dice = {"attack": [6, 6], "location": [3, 4]}
    card = gm("act", shooter="ann", weapon="ac20-la", targets=["bob"], options={"distance": 2}, dice=dice)[
        "seq"
    ]
    gm("apply", event=card)

    def counts():
        return sum(bin["rounds"] for bin in gm["ann"]["fields"]["bins"]), gm["bob"]["fields"]["armour"]["CT"]

    for name in ("ann", "bob"):
        base = gm[name]
        filled = import_file(gm.table(), AskImport(id="file", **FILE, sheet=base))["sheet"]
        gm("put_sheet", sheet=base | filled | {"name": name}, base=base)
    assert counts() == (99, 10)
    gm("undo", event=card)
    assert counts() == (100, 30)
    assert gm["bob"]["fields"]["slots"] == mech["sheet"]["slots"]
    assert gm.findings() == []
