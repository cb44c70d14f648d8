"""The routes that are not the socket's or the desk's."""

import json
from io import BytesIO
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

from enfilade_bridge import PROTOCOL, VERSION


def fetch(url):
    with build_opener(ProxyHandler({})).open(url) as response:
        return response.read()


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
