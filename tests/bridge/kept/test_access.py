"""Who gets in at a kept table, and as whom, over real sockets."""

from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest

from enfilade_bridge import limits
from tests.bridge.kept.scene import CAST, GHOUL, HIT, VERA, leaks, shot
from tests.bridge.peer import GM, code


async def result(peer, kind, **fields):
    answer = await peer.ask({"type": kind, **fields})
    assert answer["type"] != "error", answer
    return answer.get("result", answer)


async def is_shut_out(peer):
    while (frame := await peer.hear())["type"] != "error":
        pass
    return code(frame) == "unauthorised" and (await peer.socket.receive()).type == aiohttp.WSMsgType.CLOSE


@pytest.fixture
async def gm(join):
    gm = await join(kept=True)
    await result(gm, "put_sheets", sheets=CAST)
    return gm


@pytest.fixture
async def invitation(gm):
    return await result(gm, "invite", name="Sam", sheets=["vera"])


@pytest.fixture
async def sam(join, invitation):
    return await join(token=invitation["token"], cards=["html", "text"])


async def test_the_first_hello_makes_a_table_kept_for_good(join):
    first, second = await join(kept=True), await join()
    assert [(peer.welcome["role"], peer.welcome["seq"]) for peer in (first, second)] == [("gm", 0)] * 2
    assert (await result(second, "put_sheet", sheet=VERA))["seq"] == 1
    refused = await first.ask({"type": "request", "seen": 0, "user": GM, "request": {}})
    assert "send act" in refused["error"]["message"]


async def test_a_hosted_table_is_kept_only_when_it_is_adopted(join, game):
    card = await game.fire()
    assert code((await join(kept=True)).welcome) == "conflict"
    gm = await join(kept=True, adopt=True)
    assert (await game.peer.socket.receive()).data == aiohttp.WSCloseCode.SERVICE_RESTART
    assert (await result(gm, "undo", event=card["seq"]))["kind"] == "undone"


async def test_an_invitation_is_a_link_and_a_picture_of_it(shared_bridge, table, invitation):
    link = urlsplit(invitation["link"])
    assert f"{link.scheme}://{link.netloc}" == shared_bridge.url
    assert parse_qs(link.fragment) == {"table": [table], "invite": [invitation["token"]]}
    assert invitation["qr"].startswith("data:image/svg+xml")
    assert "Connect page" in invitation["warning"]


async def test_an_invite_sent_again_gives_the_same_player_and_link_but_revives_none(join, gm):
    frame = {"id": "once", "name": "Sam", "sheets": ["vera"]}
    first = await result(gm, "invite", **frame)
    sam = await join(token=first["token"])
    assert await result(await join(), "invite", **frame) == first
    assert await result(sam, "ping") == {}
    assert len((await result(gm, "players"))["players"]) == 1
    assert (await result(gm, "invite", **frame | {"name": "Ana"}))["player"] != first["player"]

    renewed = await result(gm, "invite", player=first["player"])
    assert await result(gm, "invite", **frame) == renewed != first
    await result(gm, "uninvite", player=first["player"])
    assert (await result(gm, "invite", **frame))["token"] not in (first["token"], renewed["token"])


async def test_a_player_fires_with_no_gm_there_and_the_gm_catches_up(join, gm, sam):
    await gm.socket.close()
    assert (sam.welcome["role"], sam.welcome["user"]["name"]) == ("player", "Sam")
    fired = await result(sam, "act", **shot())
    assert (await result(sam, "sheets"))["sheets"][0]["weapons"][0]["loaded"] == 49
    [missed] = await (await join(seen=1)).news()
    assert (missed["id"], missed["user"]["name"]) == (fired["id"], "Sam")


async def test_a_player_who_claims_to_be_the_gm_is_still_a_player(join, gm, sam, invitation):
    card = await result(sam, "act", user=GM, **shot())
    assert card["user"] == sam.welcome["user"]
    again = await join(token=invitation["token"], kept=True, adopt=True, watch=True, as_player=0)
    assert again.welcome["user"] == sam.welcome["user"]
    frames = [
        {"type": "undo", "event": card["seq"]},
        {"type": "put_sheet", "sheet": VERA},
        {"type": "act"} | shot("harvey", "revolver"),
        {"type": "odds"} | shot("ghoul", "rifle", ["vera"]),
        {"type": "relay", "intent": {"id": "x", "do": "undo", "card": card["seq"]}},
        *({"type": kind} for kind in ("invite", "players", "assign", "uninvite", "pair_code", "pairings")),
        *({"type": kind} for kind in ("revoke", "journal", "ledger", "faces", "import", "settings")),
    ]
    assert [code(await again.ask(frame | {"user": GM})) for frame in frames] == ["forbidden"] * len(frames)
    assert (await result(gm, "sheets"))["seq"] == card["seq"]


async def test_a_player_cannot_have_the_journal_given_a_new_id(join, gm, invitation):
    ahead = await join(token=invitation["token"], journal=gm.welcome["journal"], seen=999)
    assert ahead.welcome["journal"] == gm.welcome["journal"]


async def test_a_players_token_opens_no_route(shared_bridge, table, invitation):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {invitation['token']}"}) as session:
        for path in ("/desk/tables", f"/desk/export?table={table}"):
            assert (await session.get(shared_bridge.url + path)).status == 403


async def test_a_wrong_link_or_another_tables_says_so_and_makes_no_table(join, table, invitation):
    wrong = (await join(token=invitation["token"][:-1])).welcome
    other = (await join(token=invitation["token"], table=f"{table}-2", kept=True)).welcome
    assert (code(wrong), code(other)) == ("unauthorised", "unauthorised")
    assert "link is wrong or has been revoked" in wrong["error"]["message"]
    assert "link is for another table" in other["error"]["message"]
    assert (await join(table=f"{table}-2")).welcome["role"] == "host"


async def test_a_fresh_link_ends_the_old_one_and_revoking_ends_that(join, gm, sam, invitation):
    fresh = await result(gm, "invite", player=invitation["player"])
    assert await is_shut_out(sam)
    again = await join(token=fresh["token"])
    assert again.welcome["user"] == sam.welcome["user"]
    await result(gm, "uninvite", player=invitation["player"])
    assert await is_shut_out(again)
    assert [code((await join(token=each["token"])).welcome) for each in (invitation, fresh)] == [
        "unauthorised"
    ] * 2


async def test_assigning_takes_effect_at_once_and_only_at_that_table(join, table, gm, sam, invitation):
    number = invitation["player"]
    await result(gm, "assign", player=number, sheets=["harvey"], name="Samira")
    assert [frame["type"] for frame in await sam.news()] == ["changed"]
    assert code(await sam.ask({"type": "act"} | shot())) == "forbidden"
    assert (await result(sam, "act", **shot("harvey", "revolver")))["user"]["name"] == "Samira"
    listed = {"player": number, "name": "Samira", "sheets": ["harvey"], "online": True}
    assert await result(gm, "players") == {"players": [listed]}

    assert code(await gm.ask({"type": "assign", "player": number, "sheets": ["nell"]})) == "invalid_request"
    elsewhere = await join(table=f"{table}-2", kept=True)
    for kind in ("assign", "invite", "uninvite"):
        assert code(await elsewhere.ask({"type": kind, "player": number})) == "conflict"


async def test_the_gm_can_see_the_table_as_a_player_does(join, sam, invitation):
    as_sam, as_anyone = await join(as_player=invitation["player"]), await join(as_player=0)
    assert await result(as_sam, "sheets") == await result(sam, "sheets")
    sheets = (await result(as_anyone, "sheets"))["sheets"]
    assert [sheet["id"] for sheet in sheets if sheet.get("yours")] == ["vera", "harvey"]


async def test_no_frame_that_a_player_gets_holds_a_hidden_number(join, gm, sam, invitation):
    hit = await result(sam, "act", **shot(options={"mode": "burst"}))
    await result(gm, "amend", event=hit["seq"], dice={"ones": [4], "tens": [30, 30]})
    await result(gm, "apply", event=hit["seq"])
    answer = await result(gm, "act", **shot("ghoul", "rifle", ["vera"], dice=HIT))
    await result(gm, "act", **shot("ghoul", "rifle", [], action="reload"))
    await result(gm, "undo", event=answer["seq"])
    await result(gm, "act", **shot("ghoul", "rifle", ["vera"], secret=True))
    assert leaks(await gm.news()) or leaks([answer])

    late = await join(token=invitation["token"], seen=0)
    frames = [hit, *await sam.news(), *await late.news()]
    for kind, fields in [
        ("sheets", {}),
        ("cards", {}),
        ("describe", {}),
        ("events", {"after": 0}),
        ("odds", shot()),
    ]:
        frames.append(await result(sam, kind, **fields))
    assert {frame.get("kind") for frame in frames} >= {"resolved", "amended", "applied", "undone", "hidden"}
    assert leaks(frames) == []


async def test_the_desks_buttons_work_with_no_other_tab_open(join, gm):
    card = await result(gm, "act", **shot(dice=HIT))
    await gm.socket.close()
    desk = await join(watch=True)

    async def press(verb, user=GM, **fields):
        intent = {"id": verb, "do": verb, "journal": desk.welcome["journal"], "card": card["seq"]} | fields
        return await result(desk, "relay", user=user, intent=intent)

    applied = {"ok": True, "result": {"kind": "applied", "seq": card["seq"] + 1, "card": card["seq"]}}
    assert [await press("apply"), await press("apply")] == [applied, applied]
    assert (await press("card"))["result"]["targets"][0]["applied"]
    assert (await press("undo", journal="another"))["error"]["code"] == "conflict"
    assert (await press("undo", user=GM | {"gm": False}))["error"]["code"] == "forbidden"
    assert (await press("undo"))["result"]["kind"] == "undone"


async def test_a_character_that_was_removed_is_not_the_players_when_its_id_comes_back_as_a_foe(gm, sam):
    await result(gm, "set_scene", ruleset="coc")
    assert (await result(sam, "sheets"))["sheets"][0]["yours"]
    await result(gm, "remove_sheet", sheet="vera")
    await result(gm, "put_sheet", sheet=GHOUL | {"id": "vera"})
    assert leaks(await result(sam, "sheets")) == []


async def test_a_table_takes_so_many_players_and_a_link_so_many_connections(join, gm, invitation):
    for _ in range(limits.PLAYERS - 1):
        await result(gm, "invite", name="Pat")
    assert (
        f"takes {limits.PLAYERS} players"
        in (await gm.ask({"type": "invite", "name": "Pat"}))["error"]["message"]
    )
    peers = [await join(token=invitation["token"]) for _ in range(limits.CONNECTIONS_OF_A_PLAYER + 1)]
    assert (peers[-2].welcome["role"], code(peers[-1].welcome)) == ("player", "rate_limited")


async def test_sheets_outlive_a_kill_and_come_back_with_a_backup_but_a_revoked_link_does_not(
    bridge, join, tmp_path
):
    gm = await join(bridge, kept=True)
    await result(gm, "put_sheets", sheets=CAST)
    invitation = await result(gm, "invite", name="Sam", sheets=["vera"])
    await result(gm, "act", **shot())
    saved = await result(gm, "sheets")
    assert bridge.run("journal", "backup", tmp_path / "friday.sqlite").returncode == 0
    await result(gm, "remove_sheet", sheet="rat")
    await result(gm, "uninvite", player=invitation["player"])
    bridge.kill()
    assert (
        bridge.run("journal", "verify").stdout
        == "Checked 3 events and the sheets of 1 kept table: all hold.\n"
    )
    assert bridge.run("journal", "restore", tmp_path / "friday.sqlite").returncode == 0
    bridge.start()
    gm = await join(bridge)
    assert await result(gm, "sheets") == saved
    assert code((await join(bridge, token=invitation["token"])).welcome) == "unauthorised"

    pat = await join(bridge, token=(await result(gm, "invite", name="Pat"))["token"])
    (bridge.data / "access.sqlite").unlink()
    assert await is_shut_out(pat)


async def test_the_desk_reads_a_kept_tables_journal(gm, sam):
    await result(gm, "settings", settings={"table": {"players_dice": True, "hold_for_approval": True}})
    held = await result(sam, "act", **shot(dice=HIT))
    await result(gm, "approve", event=held["seq"])
    approved, _, settings, sheets = (await result(gm, "journal"))["rows"]
    assert (approved["user"], sheets["notes"][0]) == ("Sam", "Added Vera.")
    assert "Players may enter dice: off → on." in settings["notes"]
    assert [move["effect"]["value"] for move in (await result(gm, "ledger"))["moves"]] == [-1]
    assert (await result(gm, "faces"))["dice"].keys() == {"d10"}
