"""The slots of Foundry's atow-battletech, which the module sends as a file."""

import pytest

from enfilade_rules.battletech.mtf import read_mech
from tests.rules.battletech.mech_files import mech_file


def read(*labels):
    return read_mech(mech_file(keys={"generator": "atow-battletech"}, RT=list(labels)).encode())


@pytest.mark.parametrize(
    ("label", "part"),
    [
        ("ER Small Laser", "er_small_laser:er_small_laser-rt"),
        ("ER Small Laser (C) (R)", "clan_er_small_laser:clan_er_small_laser-rt"),
        ("Double Heat Sink (Clan)", "double_heat_sink:RT-1"),
        ("Light Fusion Engine", "engine"),
        ("XL Gyro", "gyro"),
        ("Medium Laser (C)", "other:Clan Medium Laser"),
        ("SRM 2 (OS)", "other:SRM 2 (OS)"),
        ("Ammo (Improved Gauss) 8", "other:Improved Gauss Ammo"),
    ],
)
def test_a_label_is_known_whole_or_not_at_all(label, part):
    assert read(label)["sheet"]["slots"]["RT"][0] == part


@pytest.mark.parametrize(
    ("label", "gun", "munition"),
    [
        ("Ammo (Ultra AC/5) 20", "uac5", "slug"),
        ("Ammo (LB 5-X AC Slug) 20", "lbx5", "slug"),
        ("Ammo (LB 5-X AC Cluster) 20", "lbx5", "cluster"),
        ("Ammo (LRM 5 Artemis IV) 24", "lrm5", "artemis"),
        ("Ammo (MML 3) 33 [SRM]", "mml3", "short_range"),
        ("Ammo (ATM 3 HE) 20", "clan_atm3", "high_explosive"),
    ],
)
def test_a_bin_has_its_gun_and_munition(label, gun, munition):
    mech = read(label)
    assert [(bin["gun"], bin["munition"]) for bin in mech["sheet"]["bins"]] == [(gun, munition)]
    assert not any("ordinary rounds" in note for note in mech["notes"])


def test_an_autocannon_in_too_few_slots_is_mounted_and_told_of():
    mech = read("AC/5", "AC/5")
    assert [weapon["gun"] for weapon in mech["armament"]] == ["ac5"]
    assert "fills 2 slots, but it must fill 4" in mech["notes"][0]


@pytest.mark.parametrize(
    ("guns", "fed"),
    [(["Light AC/2"], "lac2"), (["Light AC/2", "AC/2"], "ac2"), (["LB 2-X AC"] * 4, "ac2")],
)
def test_a_bin_feeds_a_gun_that_the_system_would_feed_from_it(guns, fed):
    assert [bin["gun"] for bin in read(*guns, "Ammo (AC/2) 45")["sheet"]["bins"]] == [fed]
