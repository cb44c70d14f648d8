"""The public Python client."""

import asyncio
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from enfilade_bridge.client import Refusal, connect
from tests.bridge.cast import MISS, ONE_VOLLEY, attack
from tests.bridge.peer import GM, PLAYER

DOCS = Path(__file__).parents[2] / "docs"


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


def test_the_manual_s_script(shared_bridge, tmp_path, monkeypatch):
    [script] = re.findall(r"```python\n(.*?)```", (DOCS / "client.md").read_text("utf-8"), re.DOTALL)
    request = re.search(r"```json\n(.*?)```", (DOCS / "requests.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "attack.json").write_text(request)
    monkeypatch.setenv("ENFILADE_TOKEN", shared_bridge.token)
    script = script.replace("7620", str(shared_bridge.port))
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, encoding="utf-8"
    )
    assert printed.startswith("Nell, Bergmann: Burst")
    assert [event["kind"] for event in shared_bridge.events("practice")] == ["resolved", "undone"]
