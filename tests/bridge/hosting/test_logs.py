import re

from tests.bridge.hosting.line import GUN, attack, fetch, hello, is_hung_up_on, join, knock, tcp


def log_lines(bridge):
    bridge.stop()
    lines = bridge.printed().split("Data folder")[1].splitlines()[2:]
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d ", line) and line.isprintable() for line in lines)
    return [line[20:] for line in lines]


def test_each_attack_or_refusal_is_one_line_whatever_is_in_a_name(bridge):
    miss = {"tens": [80], "ones": [0]}
    with join(bridge) as host:
        host.fire(attack(dice=miss))
        host.fire(attack(shooter={"id": "nell", "name": "Nell\n\x1b[2J\u2028forged"}, dice=miss))
        host.fire(attack(weapon=GUN | {"loaded": 0}))

    plain, forged, refused = log_lines(bridge)
    assert re.fullmatch(r"attic #1 resolved by Keeper: Nell, Lewis gun, .*Ghoul: Miss.*; 46 left", plain)
    assert r"Nell\n\x1b[2J\u2028forged" in forged
    assert refused.startswith("attic: refused request by Keeper (out_of_ammo): The Lewis gun is empty")


def test_no_secret_is_logged_or_stored_or_quoted_back(bridge):
    code = bridge.pair_code()
    paired = knock(bridge, {"type": "pair", "code": code, "table": "attic"})["token"]
    typo = f"{bridge.token}x"
    answers = [
        knock(bridge, first)
        for first in (
            hello(bridge, token=typo),
            hello(bridge, token=[bridge.token]),
            hello(bridge, table=None),
            hello(bridge, "cellar", token=paired),
            {"type": "pair", "code": code, "table": "attic"},
            f'{{"token": "{bridge.token}',
            f'"{bridge.token}"',
        )
    ]
    fetch(bridge, f"/nowhere?token={bridge.token}", Authorization=f"Bearer {bridge.token}")
    with tcp(bridge) as raw:
        raw.sendall(f"GET / HTTP/1.1\r\nAuthorization: Bearer {bridge.token}\0\r\n\r\n".encode())
        assert is_hung_up_on(raw)
    with join(bridge, token=paired) as host:
        host.fire()

    lines = log_lines(bridge)
    assert sum(line.startswith("Turned away") for line in lines) == len(answers)
    written = [
        str(lines).encode(),
        str(answers).encode(),
        *(file.read_bytes() for file in bridge.data.iterdir()),
    ]
    for secret in (bridge.token, paired, code, code.replace("-", "")):
        assert not any(secret.encode() in text for text in written)
