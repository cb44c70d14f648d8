"""'Mechs at a kept table: simultaneous fire, checks on applying, and undoing all of it."""

import random
from contextlib import suppress

import pytest

from enfilade_bridge.engine.kept.view import of_event
from enfilade_rules import Refusal
from tests.bridge.kept.local import Person
from tests.rules.battletech.lance import design, dice

FIT = {
    "CT": "medium_laser",
    "LT": "srm6 bin:srm6 plasma_rifle ams bin:ams",
    "RT": "ac20 bin:ac20 case",
    "LA": "uac5 bin:uac5",
    "RA": "ppc",
    "LL": "bin:plasma_rifle",
    "RL": "rocket_launcher10",
}
NAMES = ("ann", "bob", "cat")


class Twos:
    def choice(self, _):
        return 2


class Game:
    def __init__(self, seed=0):
        sides = zip(NAMES, ("player", "foe", "foe"), strict=True)
        self.gm = Person.gm(*(design(name.title(), side, FIT) for name, side in sides), seed=seed)
        self.gm("start_combat")

    def fire(self, shooter, weapon, target, options=None, **rolls):
        shot = {"shooter": shooter, "weapon": weapon, "targets": [target], "dice": dice(rolls)}
        return self.gm("act", options={"distance": 3} | (options or {}), **shot)["seq"]

    def end(self, ends):
        for _ in range(2 if ends == "turn" else 1):
            self.gm("end_turn", turn=self.gm("sheets")["combat"], ends=ends)

    def fields(self, name):
        fields = self.gm[name]["fields"]
        return {
            key: sorted(v) if key in ("conditions", "criticals", "phase_losses") else v
            for key, v in fields.items()
        }

    def text(self, card):
        return self.gm("card", event=card, formats=["text"])["gm"]["text"]

    def blow_up(self, shooter, target):
        """An AC/20 on the left torso, whose check finds the SRM bin in slot 3."""
        card = self.fire(shooter, "ac20-rt", target, attack=[12], location=[8])
        self.gm("apply", event=card)
        with suppress(Refusal):
            self.gm("amend", event=card, dice={"critical": [4, 4]})
        with suppress(Refusal):
            self.gm("amend", event=card, dice={"slot": [3]})
        return card


@pytest.fixture
def game():
    game = Game()
    yield game
    assert game.gm.findings() == []


def test_a_check_is_rolled_on_applying_can_be_amended_and_its_explosion_undone(game):
    before = game.fields("bob")
    card = game.fire("ann", "ac20-rt", "bob", attack=[12], location=[8])
    assert "Critical check due: Left torso" in game.text(card)
    assert "Apply it first" in game.gm.refused("amend", event=card, dice={"critical": [4, 4]}).message
    game.gm("undo", event=card)

    card = game.blow_up("ann", "bob")
    assert "Explosion: SRM 6 ammunition, in the left torso" in game.text(card)
    assert "down" in game.fields("bob")["conditions"]
    shown = {queue["queue"]: queue["faces"] for queue in game.gm("card", event=card)["dice"]}
    assert (shown["critical"][:2], shown["slot"][0]) == ([4, 4], 3)
    assert "d6 shows 1 to 6" in game.gm.refused("amend", event=card, dice={"critical": [7, 1]}).shown

    game.end("turn")
    assert [bin["rounds"] for bin in game.fields("bob")["bins"] if bin["gun"] == "srm6"] == [0]
    game.gm("undo", event=card)
    assert game.fields("bob") == before
    game.gm("restore", event=card)
    assert "down" in game.fields("bob")["conditions"]


def test_a_mech_fires_as_it_stood_when_the_phase_began(game):
    game.blow_up("ann", "bob")
    game.fire("bob", "srm6-lt", "ann")
    game.end("phase")
    shot = {"shooter": "bob", "weapon": "ppc-ra", "targets": ["ann"], "options": {"distance": 4}}
    assert game.gm.refused("act", **shot).message == "Bob is destroyed: its centre torso is gone."


def test_a_weapon_fires_once_a_turn(game):
    card = game.fire("ann", "ppc-ra", "bob")
    game.end("phase")
    with pytest.raises(Refusal, match="The PPC has already fired this turn"):
        game.fire("ann", "ppc-ra", "cat")
    game.gm("undo", event=card)
    game.fire("ann", "ppc-ra", "cat")
    game.end("turn")
    game.fire("ann", "ppc-ra", "cat")


def test_a_move_counts_for_every_shot_until_the_round_ends(game):
    sam = game.gm.invite("Sam", "ann")
    sam("perform", action="move", targets=["ann"], options={"mode": "ran", "hexes": 5})
    game.gm("perform", action="move", targets=["bob"], options={"mode": "jumped", "hexes": 3})
    assert "needed 8," in game.text(game.fire("ann", "medium_laser-ct", "bob"))
    assert "needed 9," in game.text(game.fire("bob", "medium_laser-ct", "ann"))
    game.end("turn")
    assert "needed 4," in game.text(game.fire("ann", "medium_laser-ct", "bob"))


def test_undoing_a_hit_takes_back_the_fall_that_it_caused(game):
    before = game.fields("bob")
    cards = [
        game.fire(name, "ppc-ra", "bob", attack=[12], location=[at]) for name, at in [("ann", 7), ("cat", 8)]
    ]
    game.gm("apply_all", events=cards)
    game.gm.chance = Twos()
    game.end("phase")
    assert "prone" in game.fields("bob")["conditions"]
    game.gm("undo", event=cards[0])
    assert game.fields("bob") == before | {"armour": before["armour"] | {"LT": 0}}


def test_undoing_the_card_of_a_rounds_end_takes_back_its_rolls_and_says_that_the_cooling_stays(game):
    sheet = game.gm["bob"]
    sheet["fields"]["heat_made"] = 30
    game.gm("put_sheet", sheet=sheet)
    game.gm.chance = Twos()
    game.end("turn")
    assert "shut_down" in game.fields("bob")["conditions"]
    [card] = game.gm("cards")["cards"]
    notes = game.gm("undo", event=card["card"])["notes"]
    assert [game.fields("bob")[name] for name in ("conditions", "heat", "heat_made")] == [[], 20, 0]
    assert notes == [
        "Only these rolls are taken back. The round has still ended, and its heat is still settled."
    ]


def test_an_undo_that_moves_a_later_check_and_then_a_restore_roll_nothing_twice(game):
    sheet = game.gm["bob"]
    sheet["fields"]["armour"] |= {"LT": 0, "CT": 0}
    sheet["fields"]["structure"]["LT"] = 10
    game.gm("put_sheet", sheet=sheet)
    game.gm.chance = Twos()
    first, later = (game.fire(name, "ppc-ra", "bob", attack=[12], location=[8]) for name in ("ann", "cat"))
    on_a_leg = game.fire("ann", "medium_laser-ct", "bob", attack=[12], location=[5])
    game.gm("apply_all", events=[on_a_leg, first, later])
    game.gm("undo", event=on_a_leg)
    was = game.fields("bob"), game.text(later)
    game.gm("undo", event=first)
    game.gm.chance = random.Random(0)
    assert "New dice" not in " ".join(game.gm("restore", event=first)["notes"])
    assert (game.fields("bob"), game.text(later)) == was


def test_undoing_a_repair_names_a_weapon_that_has_gone_since(game):
    game.fire("bob", "uac5-la", "ann", attack=[2])
    repair = game.gm("perform", action="repair", targets=["bob"])["seq"]
    sheet = game.gm["bob"]
    game.gm("put_sheet", sheet=sheet | {"weapons": [w for w in sheet["weapons"] if w["id"] != "uac5-la"]})
    assert "Ultra AC/5 is no longer on the table." in game.gm("undo", event=repair)["notes"]


def test_a_centre_torso_zeroed_by_hand_is_down_until_it_is_mended(game):
    for points, conditions in [(0, ["down"]), (4, [])]:
        sheet = game.gm["bob"]
        sheet["fields"]["structure"]["CT"] = points
        game.gm("put_sheet", sheet=sheet)
        assert game.fields("bob")["conditions"] == conditions


def test_repair_makes_a_mech_whole_and_keeps_its_pilot(game):
    whole = game.fields("bob")
    game.fire("bob", "uac5-la", "ann", attack=[2])
    game.fire("bob", "rocket_launcher10-rl", "ann")
    game.blow_up("ann", "bob")
    game.end("turn")
    wreck = game.fields("bob")
    assert (
        game.gm.invite("Sam", "ann").refused("perform", action="repair", targets=["ann"]).code == "forbidden"
    )
    card = game.gm("perform", action="repair", targets=["bob"])["seq"]
    assert game.fields("bob") == whole | {"pilot_hits": wreck["pilot_hits"]}
    assert wreck["pilot_hits"] >= 2
    assert not any(weapon.get("jammed") for weapon in game.gm["bob"]["weapons"])
    game.gm("undo", event=card)
    assert game.fields("bob") == wreck


def test_a_jam_follows_its_shot_and_its_repair_through_every_undo(game):
    def jams():
        return [weapon["id"] for weapon in game.gm["bob"]["weapons"] if weapon.get("jammed")]

    idle = game.gm("perform", action="repair", targets=["bob"])["seq"]
    game.gm("undo", event=idle)
    assert jams() == []
    shot = game.fire("bob", "uac5-la", "ann", attack=[2])
    repair = game.gm("perform", action="repair", targets=["bob", "ann"])["seq"]
    steps = [
        ("undo", repair, True),
        ("restore", repair, False),
        ("undo", shot, False),
        ("undo", repair, False),
        ("restore", shot, True),
        ("restore", repair, False),
        ("undo", shot, False),
        ("restore", shot, False),
        ("undo", repair, True),
    ]
    for step, (command, card, jammed) in enumerate(steps):
        game.gm(command, event=card)
        assert jams() == ["uac5-la"] * jammed, step


def test_a_later_card_reads_as_it_now_comes_out(game):
    first, later = (game.fire(name, "ppc-ra", "bob", attack=[12], location=[8]) for name in ("ann", "cat"))
    game.gm("apply_all", events=[first, later])
    game.gm("amend", event=later, dice={"critical": [5, 3]})
    game.gm("amend", event=later, dice={"slot": [2]})
    was = game.text(later)
    assert "Critical hit: SRM 6 (left torso, slot 2)" in was

    undone = game.gm("undo", event=first)["seq"]
    assert "Armour: LT 10 → 0" in game.text(later)
    assert "Critical hit:" not in game.text(later)
    assert [queue["queue"] for queue in game.gm("card", event=later)["dice"]] == ["attack", "location"]
    sam = game.gm.invite("Sam", "ann").table()
    [redrawn] = of_event(sam, sam.event(undone), ["text"])["reworked"]
    assert (redrawn["card"], redrawn["seq"], "gm" in redrawn) == (later, undone, False)

    game.gm("restore", event=first)
    assert game.text(later) == was


def test_a_mech_with_no_slots_fires_back_as_it_goes_down_and_then_no_more(game):
    old = game.gm["bob"]
    del old["fields"]["slots"]
    old["fields"]["structure"]["HD"] = 1
    game.gm("put_sheet", sheet=old)
    game.gm("apply", event=game.fire("ann", "ac20-rt", "bob", attack=[12], location=[12]))
    game.fire("bob", "ac20-rt", "ann")
    game.end("turn")
    game.fire("ann", "ppc-ra", "bob", attack=[12])
    with pytest.raises(Refusal, match="Bob is destroyed: its head is gone"):
        game.fire("bob", "ac20-rt", "ann")
    game.end("combat")
    game.fire("bob", "ac20-rt", "ann")


def test_a_players_odds_take_a_foe_as_it_stood_when_the_phase_began(game):
    game.gm.chance = Twos()
    game.gm("perform", action="damage", targets=["bob"], options={"mode": "pilot", "amount": "2"})
    assert game.fields("bob")["conditions"] == ["unconscious"]
    shot = {"shooter": "ann", "weapon": "medium_laser-ct", "targets": ["bob"], "options": {"distance": 3}}
    assert game.gm.invite("Sam", "ann")("odds", **shot)["modes"][0]["odds"]["hit"] == pytest.approx(33 / 36)


def test_the_end_of_a_phase_tells_players_nothing_of_a_foes_slots(game):
    sheet = game.gm["bob"]
    hit = ["CT-4", "LL-2", "HD-1"]
    sheet["fields"] |= {"criticals": hit, "phase_losses": hit, "heat_made": 27}
    game.gm("put_sheet", sheet=sheet)
    game.end("turn")
    [card] = game.gm("cards", formats=["text"])["cards"]
    for word in ("gyro", "Life support", "Reactor: "):
        assert word in card["gm"]["text"]
        assert word not in card["players"]["text"]
    assert "LL-2" not in card["players"]["text"]


def test_a_player_is_told_what_a_foes_shot_did_to_their_own_mech_and_from_how_far(game):
    sam = game.gm.invite("Sam", "ann")
    card = game.blow_up("bob", "ann")
    assert "Critical hit: SRM 6 ammunition (left torso, slot 3)" in sam.text({"seq": card})
    assert "needed" not in sam.text({"seq": card}).replace("Consciousness: hit 1 needed", "")
    assert sam("card", event=card)["apart"] == {"distance": 3}
    assert "rounds" not in sam.text({"seq": game.fire("bob", "ppc-ra", "ann")})


def test_players_are_not_told_a_foes_slots_or_pilot(game):
    card = game.blow_up("ann", "bob")
    seen = game.gm.invite("Sam", "ann").text({"seq": card})
    assert "Explosion" in seen
    assert not any(word in seen for word in ("slot 3", "Structure", "Blast", "Hits on the pilot"))


@pytest.mark.parametrize("seed", range(4))
def test_undoing_everything_in_any_order_leaves_the_mechs_whole_and_restoring_brings_it_back(seed):
    game, chance = Game(seed), random.Random(seed)
    whole, weapons = [game.fields(name) for name in NAMES], [w["id"] for w in game.gm["ann"]["weapons"]]
    for _ in range(3):
        for name in NAMES:
            target = chance.choice([other for other in NAMES if other != name])
            for action, options in [("stand_up", {}), ("move", {"mode": "ran", "hexes": 2})]:
                with suppress(Refusal):
                    game.gm("perform", action=action, targets=[name], options=options)
            for weapon in chance.sample(weapons, 3):
                with suppress(Refusal):
                    game.gm("apply", event=game.fire(name, weapon, target))
        game.end("phase")
        game.end("turn")
    fought = [game.fields(name) for name in NAMES]
    assert fought != whole

    table = game.gm.table()
    cards = [seq for seq in range(1, table.journal.latest + 1) if table.event(seq).kind == "resolved"]
    for card in chance.sample(cards, 3):
        game.gm("undo", event=card)
        game.gm("restore", event=card)
        assert [game.fields(name) for name in NAMES] == fought
    for card in chance.sample(cards, len(cards)):
        game.gm("undo", event=card)
    assert [game.fields(name) for name in NAMES] == whole
    assert game.gm.findings() == []
