"""Two tokens whose bars are linked to one character's attributes."""

import json
import re
from base64 import urlsafe_b64decode

from tests.browser.roll20.scene import BURST, token

RELOAD = "/w gm enfilade reload -twin"


def link(roll20, original, bar, count):
    """Links a token's bar to an attribute, and puts a copy of the token beside it."""
    attribute = {"id": "-count", "characterid": "-vex-sheet", "name": "count"}
    roll20.game["attributes"].append(attribute | {"current": str(count), "max": str(count)})
    linked = {f"bar{bar}_link": "-count", f"bar{bar}_value": str(count), f"bar{bar}_max": str(count)}
    original.update(linked, represents="-vex-sheet")
    roll20.game["tokens"].append(original | {"id": "-twin"})


def attribute_is(roll20, count):
    roll20.until(lambda: roll20.server.evaluate("game.attributes[0].current"), str(count))


def spare(roll20, token_id):
    note = re.search(r"v1\.([\w-]+)", roll20.token(token_id)["gmnotes"])[1]
    return json.loads(urlsafe_b64decode(note + "=="))["profile"]["weapons"][0]["reserve"]


def test_fire_from_one_token_and_reload_from_the_other(roll20):
    link(roll20, roll20.planned("-vex"), 2, 30)
    gm, blue = roll20.start()
    blue.say(BURST)
    attribute_is(roll20, 27)
    blue.say(RELOAD)
    attribute_is(roll20, 30)
    roll20.until(lambda: [spare(roll20, each) for each in ("-vex", "-twin")], [57, 57])
    blue.say(BURST.replace("-vex", "-twin"))
    attribute_is(roll20, 27)

    gm.say("/w gm enfilade undo 1")
    roll20.until(lambda: [spare(roll20, each) for each in ("-vex", "-twin")], [60, 60])
    attribute_is(roll20, 27)
    moves = roll20.ask_bridge(type="ledger")["result"]["moves"]
    assert len({move["account"] for move in moves}) == 2, "one for the magazine, and one for the spare rounds"

    roll20.settle(gm)
    roll20.server.evaluate("remove('-twin')")
    gm.say("/w gm enfilade undo 3")
    attribute_is(roll20, 30)
    roll20.shows("-vex", bar2_value=30)
    # A save to the token that has gone fails the test, but only once it has reached the server.
    roll20.settle(gm)


def test_undoing_a_hit_on_one_token_keeps_the_hit_that_felled_the_other(roll20):
    roll20.game["tokens"].append(ogre := token("-ogre", "Ogre"))
    link(roll20, ogre, 1, 1)
    gm, blue = roll20.start()
    roll20.change_settings(apply_at_once=True)
    blue.say(BURST.replace("-trooper", "-ogre"))
    roll20.shows("-twin", bar1_value=0, statusmarkers="dead")
    blue.say(BURST.replace("-trooper", "-twin"))
    roll20.shows("-vex", bar2_value=24)
    first, second = (event["card"] for event in roll20.events() if event["kind"] == "resolved")

    gm.say(f"/w gm enfilade undo {first}")
    roll20.shows("-vex", bar2_value=27)
    roll20.settle(gm)
    roll20.shows("-ogre", bar1_value=0, statusmarkers="dead")
    gm.say(f"/w gm enfilade undo {second}")
    for each in ("-ogre", "-twin"):
        roll20.shows(each, bar1_value=1, statusmarkers="")
    attribute_is(roll20, 1)
