import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enfilade_rules.kit.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
WESTERN_NAMES = ["Bob", "é", "José", "Zoë “Ace” O’Hara", "Ægir Þór", "Åsa™", "€5 ½", "CAFÉ", "a\u00a0b"]


def request(name):
    return f'{{"name": "{name}"}}\r\n'


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_short_file_with_one_western_name(encoding):
    texts = [request(name) for name in WESTERN_NAMES]
    assert [decode(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("encoding", UNICODE)
def test_names_in_other_scripts(encoding):
    texts = [request(name) for name in ("Иван", "李雷", "李雷和韩梅梅" * 40, "🎲", "ليلى")]
    assert [decode(text.encode(encoding)) for text in texts] == texts


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=30))
def test_utf_8_is_never_taken_for_anything_else(name):
    assert decode(request(name).encode()) == request(name)


@pytest.mark.parametrize("text", ["", "\n", "1", "{}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_shortest_files(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_comes_at_the_end_of_a_long_file(encoding):
    text = request("Bob") * 20_000 + request("Zoë")
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_cut_off_in_the_middle_of_a_character_keeps_all_before_it(encoding):
    assert decode("model:Zoë\nhistory:Ça ira…".encode(encoding)[:-1]) == "model:Zoë\nhistory:Ça ira\ufffd"


def test_windows_1252_pasted_behind_a_byte_order_mark():
    assert decode(codecs.BOM_UTF8 + request("Zoë").encode("cp1252")) == request("Zoë")


def test_a_byte_that_windows_1252_lacks_spoils_nothing_else():
    assert decode(b"model:Zo\xeb O\x92Hara \x81\n") == "model:Zoë O’Hara \ufffd\n"


def test_a_binary_file_keeps_the_signature_by_which_it_is_refused():
    assert decode(b"PK\x03\x04\x14\x00\x00\x00\x08\x00\xff\xfe").startswith("PK\x03\x04")
