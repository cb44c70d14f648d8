import codecs
import json
import random

import pytest

from enfilade_rules import limits
from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.mtf import read_mech
from enfilade_rules.refusal import Refusal
from enfilade_rules.schema import load
from tests.rules.battletech.mech_files import OLD_HEADER, POINTS, PROSE, bombard, mech_file

FILES = {"new": bombard() + PROSE, "old": bombard(header=OLD_HEADER, padded=False)}

WAYS_OF_SAVING = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian and unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "Windows-1252 behind a mark": lambda text: codecs.BOM_UTF8 + text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "bare CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n \n")).encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").encode(),
    "indented": lambda text: ("\t" + text.replace("\n", "  \n\t")).encode(),
    "stray spaces": lambda text: text.replace(" ", " \u00a0").replace(":", " : ").replace(",", " ,").encode(),
}


def read_or_refusal(data):
    try:
        return read_mech(data)
    except Refusal as refusal:
        assert refusal.code == "invalid_request"
        return refusal.message


@pytest.mark.parametrize("age", FILES)
@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_however_it_is_saved_it_is_the_same_mech(age, way):
    assert read_mech(WAYS_OF_SAVING[way](FILES[age])) == read_mech(FILES[age].encode())


@pytest.mark.parametrize("age", FILES)
@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_letter_case_changes_only_the_files_own_words(age, change):
    changed, clean = read_mech(change(FILES[age]).encode()), read_mech(FILES[age].encode())
    assert str(changed).lower() == str(clean).lower()
    assert changed | {"name": "", "notes": []} == clean | {"name": "", "notes": []}


def assert_no_cut_is_half_read(data, start=1):
    whole = read_mech(data)
    for length in range(start, len(data)):
        found = read_or_refusal(data[:length])
        assert found == whole or (isinstance(found, str) and "cut off" in found), data[:length][-40:]


@pytest.mark.parametrize("age", FILES)
def test_a_file_cut_off_at_any_byte_is_refused_or_whole(age):
    assert_no_cut_is_half_read((FILES[age] + "history:Ça ira…\n").encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "last",
    [
        "IS Ammo AC/20",
        "ISAC20 Ammo",
        "ISLBXAC10 CL Ammo",
        "Clan Ultra AC/2 Ammo (omnipod)",
        "ISRotaryAC5 Ammo",
        "Light AC/2",
        "ISSRM4 Ammo",
    ],
)
def test_a_file_cut_off_in_its_last_slot_is_refused_or_whole(last, encoding):
    data = mech_file(padded=False, RT=["ISAC20"] * 10, LT=["ISAC2"], RL=["Jump Jet", last]).encode(encoding)
    assert_no_cut_is_half_read(data, start=len(data) - 80)


@pytest.mark.parametrize("last", ["-Empty-", "ISCASE", "IS Ammo SRM-2", "IS Ammo AC/2", "ISRotaryAC5 Ammo"])
def test_a_whole_last_slot_needs_no_line_break(last):
    text = mech_file(padded=False, LT=["ISAC2"], RL=["Jump Jet", last])
    assert read_mech(text.rstrip().encode()) == read_mech(text.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \r\n", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is not text"),
        (b"PK\x03\x04\x14\0", "zip archive"),
        (b"<!DOCTYPE html><title>Bombard.mtf</title>", "web page"),
        (b"#building block data file\n<BlockVersion>\n1\n</BlockVersion>\n", "a .blk file"),
        (b"Eggs\nMilk: 2 pints\n", "no chassis, mass or critical slots"),
        (bombard().encode().ljust(limits.FILE_BYTES + 1), "at most 256 KB"),
        (bombard() * 2, "one 'Mech only"),
        (mech_file(keys={"Config": "Tripod"}), "Bombard BMD-2É is a tripod"),
        (mech_file(keys={"Mass": 135}), "superheavy of 135 tons"),
        (mech_file(keys={"Mass": 62}), 'Mass as "62", but it must be 10 to 100 tons, in steps of 5'),
        (mech_file(keys={"Heat Sinks": "many"}), 'Heat Sinks as "many"'),
        (mech_file(points=POINTS | {"CT": -4}), 'CT Armor as "-4"'),
        (mech_file().replace("RTC Armor:10\n", ""), 'no "RTC Armor:" line'),
        (mech_file(header="chassis:" + "x" * 201), "a name of 1 to 200 characters"),
        (mech_file(RA=["ISAC10"] * 6), "AC/10 in this 'Mech's right arm fills 6 slots, but it must fill 7"),
    ],
    ids=lambda value: value[:20] if len(value) < 80 else "file",
)
def test_what_cannot_be_read_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal) as caught:
        read_mech(data.encode() if isinstance(data, str) else data)
    assert cause in caught.value.message


def mangled(data, chance):
    lines = data.split(b"\n")
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        noise = chance.choice([chance.randbytes(3), b":", b"9" * 5000, b"(", "²٣".encode(), b"|", b","])
        cut = chance.randint(0, len(lines[at]))
        changes = [
            [],
            [other],
            [lines[at], other],
            [lines[at][:cut]],
            [lines[at][:cut] + noise + lines[at][cut:]],
        ]
        lines[at : at + 1] = chance.choice(changes)
    return b"\n".join(lines)


@pytest.mark.parametrize("age", FILES)
def test_a_mangled_file_gives_a_refusal_or_a_mech_that_loads(age):
    chance, loaded = random.Random(age), 0
    for _ in range(500):
        mech = read_or_refusal(mangled(FILES[age].encode(), chance))
        assert len(json.dumps(mech, ensure_ascii=False).encode()) < 6000
        if isinstance(mech, dict):
            load(RULESET.models["target"], {"id": "x", "name": mech["name"]} | mech["sheet"], "target")
            loaded += 1
    assert 50 < loaded < 450
