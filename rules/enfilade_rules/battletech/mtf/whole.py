"""Making sure that a file is all there. It has no end mark, but nothing after its slots matters."""

from enfilade_rules.battletech.locations import ARM_OF, HEAD, LEGS, LOCATIONS
from enfilade_rules.battletech.mtf.arms import Fitted
from enfilade_rules.battletech.mtf.layout import MOST_SLOTS, Layout, bad_file, not_a_mech
from enfilade_rules.battletech.mtf.names import identify, may_be_unfinished, squashed
from enfilade_rules.refusal import Refusal, listed, quoted

LEG_SLOTS = 6
TELLTALE_KEYS = {"chassis", "config", "mass", "generator", "version", "techbase"}


def refuse_if_cut_off(layout: Layout) -> None:
    if not layout.slots and not TELLTALE_KEYS & layout.keys.keys():
        raise not_a_mech("it has no chassis, mass or critical slots. If it should be one, it is cut off")
    if not layout.slots:
        raise _cut_off("This file is cut off, or holds no 'Mech: it ends before any critical slots")
    if missing := [name.lower() for location, name in LOCATIONS.items() if location not in layout.slots]:
        raise _cut_off(f"This 'Mech file is cut off: it has no slots for the {listed(missing)}")
    if layout.ends_in is None:
        return
    slots, needed = layout.slots[layout.ends_in], _slots_in(layout, layout.ends_in)
    if len(slots) < needed:
        where = LOCATIONS[layout.ends_in].lower()
        raise _cut_off(f"This 'Mech file is cut off: its {where} has {len(slots)} of {needed} slots")
    if layout.ends_mid_line and may_be_unfinished(slots[-1]):
        raise _ends_mid_name(slots[-1])


def refuse_if_last_bin_is_doubtful(layout: Layout, parts: Fitted) -> None:
    """`IS Ammo AC/20`, one letter short, names another bin. The 'Mech's guns say which is meant."""
    if layout.ends_in is None or not layout.ends_mid_line:
        return
    last = layout.slots[layout.ends_in][-1]
    if identify(last) and squashed(last).endswith("2") and not last.endswith(")"):
        guns = {part.gun for _, part in parts if not part.munition}
        gun = parts[-1][1].gun
        if gun not in guns or f"{gun}0" in guns:
            raise _ends_mid_name(last)


def _slots_in(layout: Layout, location: str) -> int:
    front_leg = location in ARM_OF.values() and "quad" in layout.keys.get("config", "").lower()
    return LEG_SLOTS if front_leg or location in (HEAD, *LEGS) else MOST_SLOTS


def _cut_off(message: str) -> Refusal:
    return bad_file(f"{message}. Copy or download it again.")


def _ends_mid_name(slot: str) -> Refusal:
    return bad_file(
        f"This 'Mech file seems cut off: it stops at {quoted(slot)}, which may be only half of a name. "
        "Copy it again or, if it is whole, add a line break at its end."
    )
