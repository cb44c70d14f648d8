"""The routes that are not the socket's or the desk's."""

import json
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

import pytest

from enfilade_bridge import PROTOCOL, VERSION, limits


def fetch(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


def as_text(bridge, data, token):
    return json.loads(fetch(Request(f"{bridge.url}/text", data, {"Authorization": f"Bearer {token}"})))[
        "text"
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_comes_back_as_text(shared_bridge, encoding):
    text = '{"name": "Zoë’s table"}'
    assert as_text(shared_bridge, text.encode(encoding), shared_bridge.token) == text


def test_but_not_a_huge_one_nor_to_a_stranger(shared_bridge):
    with pytest.raises(HTTPError, match="400"):
        as_text(shared_bridge, bytes(limits.UPLOAD_BYTES + 2), shared_bridge.token)
    with pytest.raises(HTTPError, match="401"):
        as_text(shared_bridge, b"{}", "wrong")


def test_health(shared_bridge):
    assert json.loads(fetch(f"{shared_bridge.url}/health")) == {
        "status": "ok",
        "version": VERSION,
        "protocol": PROTOCOL,
        "journal": {"writable": True, "fault": None},
    }


def test_the_foundry_manifest_points_back_at_this_bridge(shared_bridge):
    manifest = json.loads(fetch(f"{shared_bridge.url}/foundry/module.json"))
    assert manifest["download"] == f"{shared_bridge.url}/foundry/module.zip"
    assert set(manifest["esmodules"]) < set(ZipFile(BytesIO(fetch(manifest["download"]))).namelist())


def test_the_roll20_zip_is_an_extension(shared_bridge):
    extension = ZipFile(BytesIO(fetch(f"{shared_bridge.url}/roll20.zip")))
    assert json.loads(extension.read("manifest.json"))["manifest_version"] == 3
