"""Rolls that fall due from a card, and those that end a phase."""

from tests.bridge.local import LocalPeer

CHECK = {"token": "ann", "name": "Ann", "action": "check", "label": "Check the seams"}
GM = {"id": "gm", "name": "GM", "gm": True}


def due(person, card):
    return person("card", event=card).get("due", [])


def test_a_roll_falls_due_when_the_damage_is_applied_and_only_for_its_owner(game):
    card, other = game.fire("bob", "ann", 5), game.gm.invite("kim")
    assert due(game.sam, card) == []
    assert "not called for" in game.sam.refused("perform", action="check", targets=["ann"]).message
    game.gm("apply", event=card)
    assert (due(game.sam, card), due(game.gm, card), due(other, card)) == ([CHECK], [CHECK], [])
    assert (game.sam("sheets")["actions"], other("sheets")["actions"]) == ({"ann": ["check"]}, {})
    assert other.refused("perform", action="check", targets=["ann"], event=card).code == "forbidden"

    roll = game.sam("perform", action="check", targets=["ann"], event=card)
    assert game.sam.text(roll) == "Ann: Check the seams\nAnn: Holds (applied)\n  Check: (4)"
    assert game.sam("card", event=roll["seq"])["answers"] == card
    assert due(game.sam, card) == []
    game.gm("undo", event=roll["seq"])
    assert due(game.sam, card) == [CHECK]


def test_each_card_is_answered_once(game):
    first, second = game.hit("bob", "ann", 5), game.hit("bob", "ann", 5)
    game.sam("perform", action="check", targets=["ann"], event=first)
    assert game.sam.refused("perform", action="check", targets=["ann"], event=first).code == "conflict"
    assert (due(game.sam, first), due(game.sam, second)) == ([], [CHECK])


def test_a_roll_goes_with_its_cause_and_comes_back_with_the_same_die(game):
    game.gm.set(players_dice=True)
    card = game.hit("bob", "ann", 5)
    game.sam("perform", action="check", targets=["ann"], event=card, dice={"check": [6]})
    after = {"hp": 15, "heat": 1, "hurt": 5, "conditions": ["leaking"]}
    assert game.state("ann") == after
    undone = game.gm("undo", event=card)
    assert game.state("ann") == {"hp": 20}
    assert "Worked out again for Ann. Check the seams: No longer called for." in undone["notes"]
    game.gm("restore", event=card)
    assert game.state("ann") == after


def test_the_gm_amends_a_rolls_die(game):
    game.hit("bob", "ann", 5)
    roll = game.sam("perform", action="check", targets=["ann"])
    game.gm("amend", event=roll["seq"], dice={"check": [6]})
    assert game.state("ann")["conditions"] == ["leaking"]
    assert "Ann: Leaks" in game.sam.text(roll)


def test_a_phase_posts_a_card_only_for_whoever_rolls(game):
    game.hit("bob", "ann", 4), game.hit("cat", "ann", 2), game.hit("ann", "bob", 1)
    combat, ended = game.gm("sheets")["combat"], game.end("phase")
    assert game.gm("sheets")["combat"] == combat
    fall, before = game.gm("cards")["cards"][:2]
    assert (fall["card"], fall["action"], before["action"]) == (ended["seq"] - 1, "phase_rolls", "attack")
    assert game.state("ann") == {"hp": 20 - 6 - 4, "heat": 4}
    game.gm("amend", event=fall["card"], dice={"check": [1]})
    assert game.state("ann")["hp"] == 13
    game.gm("undo", event=fall["card"])
    assert game.state("ann") == {"hp": 14, "heat": 4}
    assert game.gm.refused("perform", action="phase_rolls", targets=["ann"]).field == "action"


def test_a_roll_that_newly_falls_due_is_rolled_and_the_card_says_so(game):
    game.hit("bob", "ann", 4)
    card = game.hit("cat", "ann", 1)
    game.end("phase")
    amended = game.gm("amend", event=card, options={"damage": 2})
    assert game.state("ann") == {"hp": 20 - 6 - 4, "heat": 2}
    assert "Worked out again for Ann. End of phase: Falls." in amended["notes"]


def test_undoing_a_shot_takes_back_what_its_heat_did_to_the_shooter(game):
    shot = game.fire("ann", "bob", 1)
    game.fire("ann", "bob", 1), game.hit("bob", "ann", 1), game.hit("bob", "ann", 1)
    game.end("turn"), game.end("turn")
    assert game.state("ann") == {"hp": 20 - 2 - 4, "heat": 3}
    game.gm("undo", event=shot)
    assert game.state("ann") == {"hp": 18, "heat": 1}


def test_many_cards_are_applied_in_turn_and_once(game):
    applied = game.hit("ann", "bob", 4)
    cards = [game.fire("ann", "bob", 9), applied, game.fire("ann", "bob", 9), game.fire("ann", "cat", 1)]
    last = game.gm("apply_all", id="all", events=[*cards, cards[0]])
    assert (game.gm["bob"]["fields"]["hp"], game.state("cat")["hp"], last["event"]) == (0, 19, cards[-1])
    assert game.state("bob")["conditions"] == ["down"]
    assert game.gm("apply_all", id="all", events=cards) == last
    assert "left to apply" in game.gm.refused("apply_all", events=cards).message
    assert game.sam.refused("apply_all", events=cards).code == "forbidden"


def shot_at(target, shooter, damage):
    request = {"ruleset": "boilers", "shooter": shooter, "weapon": {"id": "gun", "name": "Gun"}}
    return request | {"targets": [target], "options": {"damage": damage}}


def changes(event):
    return [(effect["token"], *effect["path"], effect["value"]) for effect in event["effects"]]


async def test_a_host_does_it_all_with_readings(new_game):
    peer, ann, bob = LocalPeer(), {"id": "ann", "name": "Ann"}, {"id": "bob", "name": "Bob"}
    target, round = ann | {"hp": 20}, {"combat": "c", "number": 1}

    async def send(kind, **fields):
        return await peer.ask({"type": kind, "user": GM, "seen": 0} | fields)

    for _ in range(2):
        await send("request", request=shot_at(target, bob, 5))
    await send("apply_all", cards=[{"event": card, "targets": [target]} for card in (1, 2)])
    assert (await peer.ask({"type": "card", "event": 2}))["result"]["due"] == [CHECK]
    check = {"ruleset": "boilers", "action": "check", "targets": [target], "dice": {"check": [5]}}
    assert "send perform" in (await send("request", request=check))["error"]["message"]
    rolled = await send("perform", id="roll", request=check, event=2)
    assert changes(rolled) == [("ann", "cracks", -1), ("ann", "conditions", "leaking")]
    assert await send("perform", id="roll", request=check, event=2) == rolled
    assert "due" not in (await peer.ask({"type": "card", "event": 2}))["result"]

    combatants = [{"ruleset": "boilers", "shooter": ann, "target": target}]
    ended = await send("end_turn", round=round, ends="round", combatants=combatants)
    assert changes(ended) == [("ann", "hurt", -10), ("ann", "heat", -2)]
    assert (await peer.news())[-1]["outcome"]["targets"][0]["id"] == "ann"
    assert peer.findings() == {}


async def test_a_shared_field_that_a_target_leaves_out_was_not_set_to_nothing(new_game):
    peer, ann, bob = LocalPeer(), {"id": "ann", "name": "Ann"}, {"id": "bob", "name": "Bob"}

    async def send(kind, seen, **fields):
        return await peer.ask({"type": kind, "user": GM, "seen": seen} | fields)

    await send("request", 0, request=shot_at(bob, ann | {"heat": 5}, 1))
    heal = {"ruleset": "boilers", "action": "damage", "options": {"mode": "heal", "amount": 1}}
    await send("perform", 1, request=heal | {"targets": [ann | {"hp": 3}]})
    assert changes(await send("undo", 2, event=1)) == [("ann", "heat", -2)]
