"""The public Python client."""

import asyncio
import json
import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from websockets.asyncio.client import connect as open_socket

from enfilade_bridge import limits
from enfilade_bridge.client import Refusal, connect
from tests.bridge.cast import MISS, ONE_VOLLEY, attack
from tests.bridge.kept.scene import CAST, HIT
from tests.bridge.peer import GM, PLAYER

DOCS = Path(__file__).parents[2] / "docs"
KEPT_SCRIPT, HOSTED_SCRIPT = re.findall(
    r"```python\n(.*?)```", (DOCS / "client.md").read_text("utf-8"), re.DOTALL
)


@pytest.fixture
def sit(shared_bridge, table):
    return partial(connect, shared_bridge.socket_url, token=shared_bridge.token, table=table)


async def test_it_fires_and_undoes(sit):
    async with sit() as client:
        assert (client.role, client.seq) == ("host", 0)
        fired = await client.request(attack(dice=MISS), id="click")
        assert fired["outcome"]["ammo"]["left"] == 31
        assert await client.request(attack(), id="click") == fired
        assert (await client.undo(fired["seq"]))["event"] == 1
        assert (await client.send({"type": "card", "event": 1}))["status"] == "undone"
        assert client.seq == 2


async def test_a_refusal_is_raised_and_the_client_goes_on(sit):
    async with sit() as client:
        with pytest.raises(Refusal, match="must be a whole number") as caught:
            await client.request(attack(loaded=-1))
        assert (caught.value.code, caught.value.field) == ("invalid_request", "weapon.loaded")
        with pytest.raises(Refusal, match="Only the GM"):
            await client.request(attack(dice=MISS), user=PLAYER)
        assert (await client.request(attack()))["seq"] == 1


async def test_a_wrong_token_is_raised(sit):
    with pytest.raises(Refusal) as caught:
        async with sit(token="a guess"):
            pass
    assert caught.value.code == "unauthorised"


async def test_requests_made_together_cannot_fire_the_same_rounds(sit):
    async with sit() as client:
        clicks = [client.request(attack("full_auto", loaded=10, dice=ONE_VOLLEY)) for _ in range(2)]
        fired, refused = await asyncio.gather(*clicks, return_exceptions=True)
    assert (fired["outcome"]["ammo"]["spent"], refused.code) == (10, "out_of_ammo")


async def test_a_declaration_gives_its_last_event(game, sit, table):
    requests = [game.request("mortar", gun) for gun in ("left", "right")]
    async with sit(table=f"not {table}") as client:
        event = await client.send(
            {"type": "declare", "id": "alpha", "user": GM, "seen": 0, "requests": requests}
        )
    assert event["id"] == "alpha#2"


@pytest.mark.parametrize("frame", [{"id": 7}, {"id": "x" * 501}, {"after": float("nan")}])
async def test_a_frame_that_could_get_no_answer_is_not_sent(sit, frame):
    async with sit() as client:
        with pytest.raises(ValueError):
            await client.send({"type": "events", "after": 0} | frame)


async def test_events_start_after_seen_and_go_on_live(sit):
    async with sit() as host:
        for _ in range(3):
            await host.request(attack())
        async with sit(watch=True, seen=1) as old, sit(watch=True) as new:
            behind, live = old.events(), new.events()
            assert [(await anext(behind))["seq"] for _ in range(2)] == [2, 3]
            awaited = asyncio.gather(anext(behind), anext(live))
            fourth = await host.request(attack())
            assert await awaited == [fourth, fourth]
        assert [event async for event in live] == []


async def test_a_standby_learns_that_it_is_the_host(host, sit):
    async with sit() as client:
        with pytest.raises(Refusal, match="standby"):
            await client.request(attack())
        await host.socket.close()
        while client.role != "host":
            await client.send({"type": "ping"})
        assert (await client.request(attack()))["seq"] == 1


async def test_as_the_host_it_tells_an_asker_that_it_has_no_sheets(sit):
    async with sit(), sit(watch=True) as asker:
        answer = await asker.send({"type": "relay", "user": GM, "intent": {"do": "describe"}})
    assert (answer["ok"], answer["error"]["code"]) == (False, "unavailable")


async def test_a_lost_bridge_ends_every_wait(bridge, join):
    silent_host = await join(bridge, table="friday")
    async with connect(bridge.socket_url, token=bridge.token, table="friday", watch=True) as client:
        unanswered = asyncio.create_task(client.send({"type": "relay", "user": GM, "intent": {}}))
        await silent_host.hear()
        bridge.kill()
        assert [event async for event in client.events()] == []
        for call in (unanswered, client.request(attack())):
            with pytest.raises(ConnectionError):
                await call


async def test_a_bridge_on_this_machine_is_not_reached_through_a_proxy(sit, monkeypatch):
    proxy = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
    async with proxy, sit() as client:
        assert client.role == "host"


async def test_events_outlast_a_rate_limit_and_a_revocation_is_named(start_bridge):
    bridge = start_bridge("--rate-limit", "5")
    async with open_socket(bridge.socket_url, proxy=None) as socket:
        await socket.send(json.dumps({"type": "pair", "code": bridge.pair_code(), "table": "friday"}))
        token = json.loads(await socket.recv())["token"]
    async with connect(bridge.socket_url, token=token, table="friday") as client:
        news, fired = client.events(), await client.request(attack())
        with pytest.raises(Refusal, match="past its limit"):
            while True:
                await client.send({"type": "ping"})
        assert await anext(news) == fired

        bridge.run("pair", "--revoke", 1)
        # The first release ended the loop without an error.
        assert [event async for event in news] == []
        with pytest.raises(Refusal, match="has been revoked") as caught:
            await client.request(attack())
        assert caught.value.code == "unauthorised" and isinstance(caught.value, ConnectionError)


async def test_a_players_events_end_by_saying_that_their_link_was_revoked(sit):
    async with sit(kept=True) as gm:
        invited = await gm.send({"type": "invite", "name": "Sam"})
        async with connect(invited["link"]) as sam:
            await gm.send({"type": "uninvite", "player": invited["player"]})
            with pytest.raises(Refusal, match="has been revoked"):
                await anext(sam.events())


async def test_a_frame_that_the_bridge_cannot_read_ends_its_own_call(sit, monkeypatch):
    deep = {"type": "ping", "more": json.loads("[" * 40 + "]" * 40)}
    async with sit() as client:
        with pytest.raises(Refusal, match="nested"):
            await client.send(deep)
        # As if the bridge were stricter than its client.
        monkeypatch.setattr(limits, "NESTING", 50)
        first, refused, last = await asyncio.gather(
            *map(client.send, [{"type": "ping"}, deep, {"type": "ping"}]), return_exceptions=True
        )
    assert (first, refused.code, last) == ({}, "invalid_request", {})


async def test_a_gm_and_an_invited_player_play_at_a_kept_table(sit):
    async with sit(kept=True) as gm:
        for sheet in CAST:
            await gm.put_sheet(sheet)
        async with connect(await gm.invite("Sam", ["vera"])) as sam:
            assert (gm.role, sam.role, sam.user["name"]) == ("gm", "player", "Sam")
            vera = (await gm.sheets())["vera"]
            fired = await sam.act("vera", "thompson", ["rat"], {"mode": "single"}, id="click")
            assert (await sam.act("vera", "thompson", ["rat"], id="click"))["seq"] == fired["seq"]
            await gm.put_sheet(vera | {"name": "Véra"}, base=vera)
            seen = await sam.sheets()
            assert (seen["vera"]["name"], seen["vera"]["weapons"][0]["loaded"]) == ("Véra", 49)
            assert seen["ghoul"]["weapons"] == []
            with pytest.raises(Refusal) as caught:
                await sam.act("vera", "luger", ["rat"])
            assert caught.value.shown == "Véra no longer has that weapon."

            hit = await gm.act("harvey", "revolver", ["rat"], dice=HIT | {"damage": [3]}, secret=True)
            await gm.apply(hit["seq"])
            assert (await gm.sheets())["rat"]["fields"]["hp"] == 1
            await gm.undo(hit["seq"])
            assert (await gm.act("harvey", "revolver", ["rat"]))["outcome"]["ammo"]["left"] == 5
            assert (await gm.act("harvey", "revolver", action="reload"))["outcome"]["ammo"]["left"] == 6
            news = sam.events()
            assert [(await anext(news))["kind"] for _ in range(3)] == ["resolved", "sheets", "hidden"]


async def test_a_kept_declaration_gives_its_last_event(sit):
    async with sit(kept=True) as gm:
        await gm.send({"type": "set_scene", "ruleset": "battletech"})
        guns = (await gm.sheets())["culverin"]["weapons"]
        attacks = [
            {"weapon": gun["id"], "targets": ["portcullis"], "options": {"distance": 3}} for gun in guns
        ]
        event = await gm.send({"type": "declare", "id": "alpha", "shooter": "culverin", "attacks": attacks})
    assert event["id"] == "alpha#3"


async def test_half_a_link_is_no_invitation(shared_bridge):
    with pytest.raises(ValueError, match="a whole invitation link"):
        async with connect(f"{shared_bridge.url}/#table=friday"):
            pass


def python(bridge, *arguments, **more):
    command = [
        sys.executable,
        "-X",
        "utf8",
        *(each.replace(":7620", f":{bridge.port}") for each in arguments),
    ]
    env = os.environ | {"ENFILADE_TOKEN": bridge.token}
    return subprocess.check_output(command, encoding="utf-8", env=env, **more)


def test_the_manual_s_game_by_post(shared_bridge):
    link = python(shared_bridge, "-c", KEPT_SCRIPT).strip()
    order = "17 Vera Holloway fires burst at Hooded cultist\n"
    posts = f"{order}18 Good luck!\n{order}19 Vera Holloway fires confetti at Lookout.\n"
    printed = python(shared_bridge, str(DOCS.parent / "examples/post_bot.py"), link, input=posts)
    _, card, again, refused = printed.split("In reply to post")
    assert card == again
    assert "[b]" in card and "Hooded cultist" in card
    assert '"confetti"' in refused
    assert [event["kind"] for event in shared_bridge.events("by-post")] == ["sheets", "resolved"]


def test_the_manual_s_script(shared_bridge, tmp_path):
    request = re.search(r"```json\n(.*?)```", (DOCS / "requests.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "attack.json").write_text(request)
    printed = python(shared_bridge, "-c", HOSTED_SCRIPT, cwd=tmp_path)
    assert printed.startswith("Nell, Bergmann: Burst")
    assert [event["kind"] for event in shared_bridge.events("practice")] == ["resolved", "undone"]
