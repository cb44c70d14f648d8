"""Making sure that a file is all there. It has no end mark, but nothing after its slots matters."""

import re
from collections import Counter

from enfilade_rules.battletech.guns import GUNS
from enfilade_rules.battletech.locations import LOCATIONS
from enfilade_rules.battletech.mtf.layout import Layout, bad_file, not_a_mech
from enfilade_rules.battletech.mtf.names import MAKERS, identify, spellings, squashed
from enfilade_rules.battletech.slots import room_in
from enfilade_rules.refusal import Refusal, listed, quoted

TELLTALE_KEYS = {"chassis", "config", "mass", "generator", "version", "techbase"}
ANY_AUTOCANNON = re.compile(r"autocannon|ac\d|lb\d+x")


def refuse_if_cut_off(layout: Layout) -> None:
    if not layout.slots and not TELLTALE_KEYS & layout.keys.keys():
        raise not_a_mech("it has no chassis, mass or critical slots. If it should be one, it is cut off")
    if not layout.slots:
        raise _cut_off("This file is cut off, or holds no 'Mech: it ends before any critical slots")
    if missing := [name.lower() for location, name in LOCATIONS.items() if location not in layout.slots]:
        raise _cut_off(f"This 'Mech file is cut off: it has no slots for the {listed(missing)}")
    if layout.ends_in is None:
        return
    slots, needed = layout.slots[layout.ends_in], room_in(layout.ends_in, quad=layout.quad)
    if len(slots) < needed:
        where = LOCATIONS[layout.ends_in].lower()
        raise _cut_off(f"This 'Mech file is cut off: its {where} has {len(slots)} of {needed} slots")
    if layout.ends_mid_line and _may_be_unfinished(slots[-1], layout):
        raise _ends_mid_name(slots[-1])


def _may_be_unfinished(name: str, layout: Layout) -> bool:
    """Whether this could be the start of a longer name that matters, as `ISAC2` is of `ISAC20 Ammo`."""
    start, part = squashed(name), identify(name, clan_chassis=layout.clan_chassis)
    if name.count("(") != name.count(")") or name.endswith(")"):
        return name.count("(") > name.count(")")
    slots = (slot for names in layout.slots.values() for slot in names)
    kinds = Counter(identify(slot, clan_chassis=layout.clan_chassis).kind for slot in slots)
    if part.kind in GUNS:
        # It may be the start of a bin's name, unless the weapon list accounts for it.
        plain, counts = part.kind.removeprefix("clan_"), layout.weapon_counts()
        in_list = sum(n for gun, n in counts.items() if identify(gun).kind.removeprefix("clan_") == plain)
        return bool(GUNS[part.kind].rounds) and kinds[part.kind] > in_list * part.size
    if part.covered and part.kind != "bin":
        return False
    if part.covered:
        # `IS Ammo AC/20`, one letter short, names another bin. The 'Mech's guns say which is meant.
        longer = identify(f"{name}0", clan_chassis=layout.clan_chassis).gun
        return bool(longer) and (part.gun not in kinds or longer in kinds)
    if ANY_AUTOCANNON.search(start):
        return not start.endswith("ammo")
    guns_and_gear = spellings(clan_chassis=False)
    bare = re.sub(r"a(m(mo?)?)?$", "", start).replace("ammo", "")
    return bare in MAKERS or any(whole.startswith(bare) for whole in guns_and_gear)


def _cut_off(message: str) -> Refusal:
    return bad_file(f"{message}. Copy or download it again.")


def _ends_mid_name(slot: str) -> Refusal:
    return bad_file(
        f"This 'Mech file seems cut off: it stops at {quoted(slot)}, which may be only half of a name. "
        "Copy it again or, if it is whole, add a line break at its end."
    )
