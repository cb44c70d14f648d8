"""Call of Cthulhu's reactions, through a real bridge: from the Python client, and from the JavaScript host."""

import asyncio

from enfilade_bridge.client import connect
from tests.vtt_module.core.support.remote import PLAYER, foe, gunner, open_tab, shot


async def choose(client, event, label):
    [mine] = await client.reactions(event["card"])
    [choice] = [choice["id"] for choice in mine["choices"] if choice["label"] == label]
    return await client.react(event["card"], mine["token"], choice)


async def test_a_question_and_an_offer_outlast_a_killed_bridge(bridge):
    async with connect(bridge.socket_url, token=bridge.token, table="friday", kept=True) as gm:
        await gm.send({"type": "set_scene", "ruleset": "coc"})
        link = await gm.invite("Sam", ["vera"])
        miss = await gm.act("vera", "thompson", ["cultist"], dice={"tens": [80], "ones": [7]})
        held = await gm.act("lookout", "shotgun", ["vera"])
    bridge.kill()
    await asyncio.to_thread(bridge.start)

    async with connect(link) as sam:
        assert (await choose(sam, held, "Dive for cover"))["kind"] == "resolved"
        assert (await choose(sam, miss, "Spend 27 Luck to hit"))["outcome"]["targets"][0]["hits"] == 1
        assert (await sam.sheets())["vera"]["fields"]["luck"] == 55 - 27
    assert bridge.run("journal", "verify").returncode == 0


def test_a_host_vouches_for_each_tokens_owner_and_writes_what_is_spent(shared_bridge, table):
    ada, bob = gunner("ada") | {"fields": {"luck": 40}}, {"id": "p2", "name": "Bob", "gm": False}
    with open_tab(shared_bridge, ada, table=table) as tab:
        tab.call("place", foe("ghoul", dodge=40), bob["id"])

        def first_choice(card, user):
            [mine] = tab.do(tab.on_card("card", card), user)["reactions"]
            return tab.on_card("react", card, token=mine["token"], choice=mine["choices"][0]["id"])

        held = tab.do(shot(), PLAYER)["card"]
        assert "reactions" not in tab.do(tab.on_card("card", held), PLAYER)
        assert tab.ask(first_choice(held, bob), PLAYER)["error"]["code"] == "forbidden"
        assert tab.do(first_choice(held, bob), bob)["kind"] == "resolved"
        assert tab.loaded("ada") == 46

        miss = tab.do(shot(faces=[70]))["card"]
        tab.do(first_choice(miss, PLAYER), PLAYER)
        assert tab.sheet("ada")["fields"]["luck"] == 40 - 20
        tab.do(tab.on_card("undo", miss))
        assert tab.sheet("ada")["fields"]["luck"] == 40

        held = tab.do(shot(), PLAYER)["card"]
        tab.call("remove", "ada")
        assert tab.do(first_choice(held, bob), bob)["kind"] == "answered"
        [warning] = tab.look()["warnings"]
        assert "Ada\u2019s attack cannot be fired" in warning
