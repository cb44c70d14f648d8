"""Keep a small data folder of today's format. Run it once for each new format, and never change an old one.

python -m tests.bridge.hosting.formats.make
"""

import json
import shutil
import tempfile
from pathlib import Path

from enfilade_bridge.store.schema import VERSION
from tests.bridge.hosting import play
from tests.bridge.hosting.line import GM, join, pair
from tests.support.bridge import RunningBridge

LOCATIONS = {"attack": [6, 5], "location": [3, 4]}
HITS = {"coc": {"tens": [30], "ones": [4]}, "d6": {}, "battletech": LOCATIONS}
AMENDS = {"coc": {"tens": [20]}, "d6": {}, "battletech": {"location": [4, 4]}}


def play_out(host, ruleset):
    """Every kind of event. Returns the cards that are left standing with their damage applied, and waiting."""

    def do(kind, user=GM, **fields):
        event = host.ask(kind, user=user, **fields)
        assert event["type"] == "event", event
        return event["seq"]

    def shoot(request, **more):
        return do("request", seen=host.seq, request=request, **more)

    shot = play.request(ruleset)
    shot["options"] = shot["options"] | {"mode": "single"}
    if ruleset == "d6":
        shot["weapon"] = shot["weapon"] | {"skill": "15D", "damage": "12D"}
    hit, acting = shot | {"dice": HITS[ruleset]}, play.ROUND | {"acting": [shot["shooter"]["id"]]}

    do("undo", event=shoot(play.request(ruleset), secret=True))
    if ruleset == "battletech":
        do("declare", seen=host.seq, requests=[shot, play.request(ruleset, 2)])
    else:
        shoot(shot | {"action": "reload", "weapon": shot["weapon"] | {"loaded": 1}})
    if ruleset == "coc":
        shoot(shot | {"action": "clear_jam", "weapon": shot["weapon"] | {"jammed": True}})
    standing = shoot(hit, round=acting)
    options = {"modifier": "1D"} if ruleset == "d6" else {}
    do("amend", event=standing, seen=host.seq, request=shot, options=options, dice=AMENDS[ruleset])
    do("apply", event=standing, seen=host.seq, targets=shot["targets"])
    combatants = [{"ruleset": ruleset, "shooter": shot["shooter"]}]
    do("end_turn", seen=host.seq, round=acting, ends="round", combatants=combatants)
    do("settings", settings={"table": {"hold_for_approval": True}})
    do("decline", event=shoot(shot, user=play.PLAYER), reason="Not your turn.")
    do("approve", event=shoot(shot, user=play.PLAYER), seen=host.seq, request=shot)
    waiting = shoot(shot, user=play.PLAYER)
    return {"journal": host.welcome["journal"], "events": host.seq, "standing": standing, "waiting": waiting}


def keep_a_table(bridge):
    """The ready scene in a combat, with a player whose one shot has been applied."""
    with join(bridge, "kept", kept=True) as gm:
        gm.ask("set_scene", ruleset="coc")
        gm.ask("set_table", title="Friday")
        gm.ask("start_combat")
        token = gm.ask("invite", name="Sam", sheets=["vera"])["result"]["token"]
        card = gm.ask("act", shooter="vera", weapon="thompson", targets=["cultist"], dice=HITS["coc"])
        events = gm.ask("apply", event=card["seq"])["seq"]
    return {"events": events, "standing": card["seq"], "token": token}


def finish_a_firefight(bridge):
    """Luck spent, a question answered and one open, and damage by hand with one CON roll made and one due."""
    with join(bridge, "firefight", kept=True) as gm:

        def do(kind, **fields):
            event = gm.ask(kind, **fields)
            assert event["type"] == "event", event
            return event["seq"]

        def react(card):
            reaction = gm.ask("card", event=card)["result"]["reactions"][0]
            do("react", event=card, token=reaction["token"], choice=reaction["choices"][0]["id"])

        def claw(token):
            return do("perform", action="damage", targets=[token], options={"amount": "7", "reason": "Claw"})

        do("set_scene", ruleset="coc")
        do("start_combat")
        miss = {"tens": [70], "ones": [0]}
        lucky = do("act", shooter="vera", weapon="revolver", targets=["cultist"], dice=miss)
        react(lucky)
        react(do("act", shooter="lookout", weapon="shotgun", targets=["vera"]))
        do("settings", settings={"table": {"ask_defenders": "everyone"}})
        asking = do("act", shooter="vera", weapon="dynamite", targets=["lookout", "vera"])
        react(asking)
        do("perform", action="con_roll", targets=["vera"], event=claw("vera"), dice={"con": [5]})
        due = claw("lookout")
    return {"events": due, "lucky": lucky, "asking": asking, "due": due}


def fight_a_mech_turn(bridge, file):
    """A volley whose second card was redrawn when its first was undone, a library entry, and the table's file."""
    with join(bridge, "lances", kept=True) as gm:
        gm.ask("set_scene", ruleset="battletech")
        gm.ask("start_combat")
        gm.ask("perform", action="move", targets=["mangonel"], options={"mode": "ran", "hexes": 3})
        left_arm = {"attack": [6, 6], "location": [5, 5]}
        shot = {"targets": ["petard"], "options": {"distance": 3}, "dice": left_arm}
        attacks = [shot | {"weapon": weapon} for weapon in ("large_laser-la", "medium_laser-ct-1")]
        first = gm.ask("declare", shooter="mangonel", attacks=attacks)["seq"]
        gm.ask("apply_all", events=[first, first + 1])
        gm.ask("undo", event=first)
        table = gm.ask("sheets")["result"]
        events = gm.ask("end_turn", turn=table["combat"], ends="round")["seq"]
        gun = table["sheets"][0]["weapons"][0] | {"name": "Old Faithful"}
        gm.ask("put_entry", kind="weapon", ruleset="battletech", value=gun)
        file.write_text(gm.ask("export_table")["result"]["file"], encoding="utf-8")
    return {"events": events}


def main():
    kept = Path(__file__).parent / str(VERSION)
    kept.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        bridge = RunningBridge(Path(folder)).start()
        try:
            tables = {"kept": keep_a_table(bridge), "firefight": finish_a_firefight(bridge)}
            tables["lances"] = fight_a_mech_turn(bridge, kept / "lances.json")
            for ruleset in play.OPTIONS:
                token = pair(bridge, ruleset)
                with join(bridge, ruleset, token=token) as host:
                    tables[ruleset] = play_out(host, ruleset) | {"token": token}
        finally:
            bridge.stop()
        for name in ("journal.sqlite", "access.sqlite"):
            shutil.copy(bridge.data / name, kept)
    (kept / "tables.json").write_text(json.dumps(tables, indent=2) + "\n")


if __name__ == "__main__":
    main()
