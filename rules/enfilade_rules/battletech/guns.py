"""Every weapon that these rules resolve, as data."""
# ruff: noqa: E501

from typing import NamedTuple


class Mode(NamedTuple):
    label: str
    shots: int


MODES = {
    "single": Mode("Single Shot", 1),
    "double_tap": Mode("Double Tap", 2),
    "full_bore": Mode("Full Bore", 3),
}

FULL_BIN = {2: 45, 5: 20, 10: 10, 20: 5}
"""An autocannon's rounds, by its size."""


class Gun(NamedTuple):
    label: str
    family: str
    heat: int
    damage: int
    """At short range. With a `rack`, it is each missile's."""
    ranges: tuple[int, int, int, int]
    """Minimum, short, medium and long."""
    slots: int
    rounds: int = 0
    """In a full bin, or 0 if it has no bins."""
    rack: int = 0
    to_hit: int = 0
    explodes: int = 0
    falls_to: tuple[int, int] | None = None
    """Its damage at medium and long range, if that is less."""


def _autocannon(label: str, family: str, size: int, heat: int, *ranges: int, slots: int) -> Gun:
    minimum, short, medium, long = ranges
    return Gun(label, family, heat, size, (minimum, short, medium, long), slots, FULL_BIN[size])


# Those that the house rule covers. Light autocannons count as standard.
AUTOCANNONS = {
    "ac2": _autocannon("AC/2", "standard", 2, 1, 4, 8, 16, 24, slots=1),
    "ac5": _autocannon("AC/5", "standard", 5, 1, 3, 6, 12, 18, slots=4),
    "ac10": _autocannon("AC/10", "standard", 10, 3, 0, 5, 10, 15, slots=7),
    "ac20": _autocannon("AC/20", "standard", 20, 7, 0, 3, 6, 9, slots=10),
    "lac2": _autocannon("Light AC/2", "standard", 2, 1, 0, 6, 12, 18, slots=1),
    "lac5": _autocannon("Light AC/5", "standard", 5, 1, 0, 5, 10, 15, slots=2),
    "lbx2": _autocannon("LB 2-X AC", "lbx", 2, 1, 4, 9, 18, 27, slots=4),
    "lbx5": _autocannon("LB 5-X AC", "lbx", 5, 1, 3, 7, 14, 21, slots=5),
    "lbx10": _autocannon("LB 10-X AC", "lbx", 10, 2, 0, 6, 12, 18, slots=6),
    "lbx20": _autocannon("LB 20-X AC", "lbx", 20, 6, 0, 4, 8, 12, slots=11),
    "uac2": _autocannon("Ultra AC/2", "ultra", 2, 1, 3, 8, 17, 25, slots=3),
    "uac5": _autocannon("Ultra AC/5", "ultra", 5, 1, 2, 6, 13, 20, slots=5),
    "uac10": _autocannon("Ultra AC/10", "ultra", 10, 4, 0, 6, 12, 18, slots=7),
    "uac20": _autocannon("Ultra AC/20", "ultra", 20, 8, 0, 3, 7, 10, slots=10),
    "clan_lbx2": _autocannon("Clan LB 2-X AC", "lbx", 2, 1, 4, 10, 20, 30, slots=3),
    "clan_lbx5": _autocannon("Clan LB 5-X AC", "lbx", 5, 1, 3, 8, 15, 24, slots=4),
    "clan_lbx10": _autocannon("Clan LB 10-X AC", "lbx", 10, 2, 0, 6, 12, 18, slots=5),
    "clan_lbx20": _autocannon("Clan LB 20-X AC", "lbx", 20, 6, 0, 4, 8, 12, slots=9),
    "clan_uac2": _autocannon("Clan Ultra AC/2", "ultra", 2, 1, 2, 9, 18, 27, slots=2),
    "clan_uac5": _autocannon("Clan Ultra AC/5", "ultra", 5, 1, 0, 7, 14, 21, slots=3),
    "clan_uac10": _autocannon("Clan Ultra AC/10", "ultra", 10, 3, 0, 6, 12, 18, slots=4),
    "clan_uac20": _autocannon("Clan Ultra AC/20", "ultra", 20, 7, 0, 4, 8, 12, slots=8),
}

# fmt: off
WEAPONS = AUTOCANNONS | {
    "rac2": Gun("Rotary AC/2", "rotary", 1, 2, (0, 6, 12, 18), 3, rounds=45),
    "rac5": Gun("Rotary AC/5", "rotary", 1, 5, (0, 5, 10, 15), 6, rounds=20),
    "clan_rac2": Gun("Clan Rotary AC/2", "rotary", 1, 2, (0, 8, 17, 25), 4, rounds=45),
    "clan_rac5": Gun("Clan Rotary AC/5", "rotary", 1, 5, (0, 7, 14, 21), 8, rounds=20),
    "small_pulse_laser": Gun("Small Pulse Laser", "pulse", 2, 3, (0, 1, 2, 3), 1, to_hit=-2),
    "small_x_pulse_laser": Gun("Small X-Pulse Laser", "pulse", 3, 3, (0, 2, 4, 5), 1, to_hit=-2),
    "medium_pulse_laser": Gun("Medium Pulse Laser", "pulse", 4, 6, (0, 2, 4, 6), 1, to_hit=-2),
    "medium_x_pulse_laser": Gun("Medium X-Pulse Laser", "pulse", 6, 6, (0, 3, 6, 9), 1, to_hit=-2),
    "large_pulse_laser": Gun("Large Pulse Laser", "pulse", 10, 9, (0, 3, 7, 10), 2, to_hit=-2),
    "large_x_pulse_laser": Gun("Large X-Pulse Laser", "pulse", 14, 9, (0, 5, 10, 15), 2, to_hit=-2),
    "clan_micro_pulse_laser": Gun("Clan Micro Pulse Laser", "pulse", 1, 3, (0, 1, 2, 3), 1, to_hit=-2),
    "clan_small_pulse_laser": Gun("Clan Small Pulse Laser", "pulse", 2, 3, (0, 2, 4, 6), 1, to_hit=-2),
    "clan_er_small_pulse_laser": Gun("Clan ER Small Pulse Laser", "pulse", 3, 5, (0, 2, 4, 6), 1, to_hit=-1),
    "clan_medium_pulse_laser": Gun("Clan Medium Pulse Laser", "pulse", 4, 7, (0, 4, 8, 12), 1, to_hit=-2),
    "clan_er_medium_pulse_laser": Gun("Clan ER Medium Pulse Laser", "pulse", 6, 7, (0, 5, 9, 14), 2, to_hit=-1),
    "clan_large_pulse_laser": Gun("Clan Large Pulse Laser", "pulse", 10, 10, (0, 6, 14, 20), 2, to_hit=-2),
    "clan_er_large_pulse_laser": Gun("Clan ER Large Pulse Laser", "pulse", 13, 10, (0, 7, 15, 23), 3, to_hit=-1),
    "small_laser": Gun("Small Laser", "energy", 1, 3, (0, 1, 2, 3), 1),
    "er_small_laser": Gun("ER Small Laser", "energy", 2, 3, (0, 2, 4, 5), 1),
    "medium_laser": Gun("Medium Laser", "energy", 3, 5, (0, 3, 6, 9), 1),
    "er_medium_laser": Gun("ER Medium Laser", "energy", 5, 5, (0, 4, 8, 12), 1),
    "light_ppc": Gun("Light PPC", "energy", 5, 5, (3, 6, 12, 18), 2),
    "large_laser": Gun("Large Laser", "energy", 8, 8, (0, 5, 10, 15), 2),
    "ppc": Gun("PPC", "energy", 10, 10, (3, 6, 12, 18), 3),
    "snub_nose_ppc": Gun("Snub-Nose PPC", "energy", 10, 10, (0, 9, 13, 15), 2, falls_to=(8, 5)),
    "er_large_laser": Gun("ER Large Laser", "energy", 12, 8, (0, 7, 14, 19), 2),
    "er_ppc": Gun("ER PPC", "energy", 15, 10, (0, 7, 14, 23), 3),
    "heavy_ppc": Gun("Heavy PPC", "energy", 15, 15, (3, 6, 12, 18), 4),
    "blazer": Gun("Binary Laser (Blazer) Cannon", "energy", 16, 12, (0, 5, 10, 15), 4),
    "clan_er_micro_laser": Gun("Clan ER Micro Laser", "energy", 1, 2, (0, 1, 2, 4), 1),
    "clan_er_small_laser": Gun("Clan ER Small Laser", "energy", 2, 5, (0, 2, 4, 6), 1),
    "clan_heavy_small_laser": Gun("Clan Heavy Small Laser", "energy", 3, 6, (0, 1, 2, 3), 1, to_hit=1),
    "clan_improved_heavy_small_laser": Gun("Clan Improved Heavy Small Laser", "energy", 3, 6, (0, 1, 2, 3), 1, explodes=3),
    "clan_er_medium_laser": Gun("Clan ER Medium Laser", "energy", 5, 7, (0, 5, 10, 15), 1),
    "clan_heavy_medium_laser": Gun("Clan Heavy Medium Laser", "energy", 7, 10, (0, 3, 6, 9), 2, to_hit=1),
    "clan_improved_heavy_medium_laser": Gun("Clan Improved Heavy Medium Laser", "energy", 7, 10, (0, 3, 6, 9), 2, explodes=5),
    "clan_er_large_laser": Gun("Clan ER Large Laser", "energy", 12, 10, (0, 8, 15, 25), 1),
    "clan_er_ppc": Gun("Clan ER PPC", "energy", 15, 15, (0, 7, 14, 23), 2),
    "clan_heavy_large_laser": Gun("Clan Heavy Large Laser", "energy", 18, 16, (0, 5, 10, 15), 3, to_hit=1),
    "clan_improved_heavy_large_laser": Gun("Clan Improved Heavy Large Laser", "energy", 18, 16, (0, 5, 10, 15), 3, explodes=8),
    "flamer": Gun("Flamer", "flamer", 3, 2, (0, 1, 2, 3), 1),
    "er_flamer": Gun("ER Flamer", "flamer", 4, 2, (0, 3, 5, 7), 1),
    "clan_flamer": Gun("Clan Flamer", "flamer", 3, 2, (0, 1, 2, 3), 1),
    "clan_er_flamer": Gun("Clan ER Flamer", "flamer", 4, 2, (0, 3, 5, 7), 1),
    "plasma_rifle": Gun("Plasma Rifle", "plasma", 10, 10, (0, 5, 10, 15), 2, rounds=10),
    "heavy_machine_gun": Gun("Heavy Machine Gun", "machine_gun", 0, 3, (0, 1, 2, 2), 1, rounds=100),
    "light_machine_gun": Gun("Light Machine Gun", "machine_gun", 0, 1, (0, 2, 4, 6), 1, rounds=200),
    "machine_gun": Gun("Machine Gun", "machine_gun", 0, 2, (0, 1, 2, 3), 1, rounds=200),
    "clan_heavy_machine_gun": Gun("Clan Heavy Machine Gun", "machine_gun", 0, 3, (0, 1, 2, 2), 1, rounds=100),
    "clan_light_machine_gun": Gun("Clan Light Machine Gun", "machine_gun", 0, 1, (0, 2, 4, 6), 1, rounds=200),
    "clan_machine_gun": Gun("Clan Machine Gun", "machine_gun", 0, 2, (0, 1, 2, 3), 1, rounds=200),
    "gauss_rifle": Gun("Gauss Rifle", "gauss", 1, 15, (2, 7, 15, 22), 7, rounds=8, explodes=20),
    "light_gauss_rifle": Gun("Light Gauss Rifle", "gauss", 1, 8, (3, 8, 17, 25), 5, rounds=16, explodes=16),
    "magshot": Gun("MagShot", "gauss", 1, 2, (0, 3, 6, 9), 2, rounds=50, explodes=3),
    "heavy_gauss_rifle": Gun("Heavy Gauss Rifle", "gauss", 2, 25, (4, 6, 13, 20), 11, rounds=4, explodes=25, falls_to=(20, 10)),
    "improved_heavy_gauss_rifle": Gun("Improved Heavy Gauss Rifle", "gauss", 2, 22, (3, 6, 12, 19), 11, rounds=4, explodes=30),
    "clan_ap_gauss_rifle": Gun("Clan AP Gauss Rifle", "gauss", 1, 3, (0, 3, 6, 9), 1, rounds=40, explodes=3),
    "clan_gauss_rifle": Gun("Clan Gauss Rifle", "gauss", 1, 15, (2, 7, 15, 22), 6, rounds=8, explodes=20),
    "clan_hag20": Gun("Clan HAG/20", "hag", 4, 1, (2, 8, 16, 24), 6, rounds=6, rack=20, explodes=10),
    "clan_hag30": Gun("Clan HAG/30", "hag", 6, 1, (2, 8, 16, 24), 8, rounds=4, rack=30, explodes=15),
    "clan_hag40": Gun("Clan HAG/40", "hag", 8, 1, (2, 8, 16, 24), 10, rounds=3, rack=40, explodes=20),
    "lrm5": Gun("LRM 5", "lrm", 2, 1, (6, 7, 14, 21), 1, rounds=24, rack=5),
    "lrm10": Gun("LRM 10", "lrm", 4, 1, (6, 7, 14, 21), 2, rounds=12, rack=10),
    "lrm15": Gun("LRM 15", "lrm", 5, 1, (6, 7, 14, 21), 3, rounds=8, rack=15),
    "lrm20": Gun("LRM 20", "lrm", 6, 1, (6, 7, 14, 21), 5, rounds=6, rack=20),
    "clan_lrm5": Gun("Clan LRM 5", "lrm", 2, 1, (0, 7, 14, 21), 1, rounds=24, rack=5),
    "clan_lrm10": Gun("Clan LRM 10", "lrm", 4, 1, (0, 7, 14, 21), 1, rounds=12, rack=10),
    "clan_lrm15": Gun("Clan LRM 15", "lrm", 5, 1, (0, 7, 14, 21), 2, rounds=8, rack=15),
    "clan_lrm20": Gun("Clan LRM 20", "lrm", 6, 1, (0, 7, 14, 21), 4, rounds=6, rack=20),
    "srm2": Gun("SRM 2", "srm", 2, 2, (0, 3, 6, 9), 1, rounds=50, rack=2),
    "srm4": Gun("SRM 4", "srm", 3, 2, (0, 3, 6, 9), 1, rounds=25, rack=4),
    "srm6": Gun("SRM 6", "srm", 4, 2, (0, 3, 6, 9), 2, rounds=15, rack=6),
    "clan_srm2": Gun("Clan SRM 2", "srm", 2, 2, (0, 3, 6, 9), 1, rounds=50, rack=2),
    "clan_srm4": Gun("Clan SRM 4", "srm", 3, 2, (0, 3, 6, 9), 1, rounds=25, rack=4),
    "clan_srm6": Gun("Clan SRM 6", "srm", 4, 2, (0, 3, 6, 9), 1, rounds=15, rack=6),
    "streak_srm2": Gun("Streak SRM 2", "streak", 2, 2, (0, 3, 6, 9), 1, rounds=50, rack=2),
    "streak_srm4": Gun("Streak SRM 4", "streak", 3, 2, (0, 3, 6, 9), 1, rounds=25, rack=4),
    "streak_srm6": Gun("Streak SRM 6", "streak", 4, 2, (0, 3, 6, 9), 2, rounds=15, rack=6),
    "clan_streak_srm2": Gun("Clan Streak SRM 2", "streak", 2, 2, (0, 4, 8, 12), 1, rounds=50, rack=2),
    "clan_streak_srm4": Gun("Clan Streak SRM 4", "streak", 3, 2, (0, 4, 8, 12), 1, rounds=25, rack=4),
    "clan_streak_srm6": Gun("Clan Streak SRM 6", "streak", 4, 2, (0, 4, 8, 12), 2, rounds=15, rack=6),
    "mrm10": Gun("MRM 10", "mrm", 4, 1, (0, 3, 8, 15), 2, rounds=24, rack=10, to_hit=1),
    "mrm20": Gun("MRM 20", "mrm", 6, 1, (0, 3, 8, 15), 3, rounds=12, rack=20, to_hit=1),
    "mrm30": Gun("MRM 30", "mrm", 10, 1, (0, 3, 8, 15), 5, rounds=8, rack=30, to_hit=1),
    "mrm40": Gun("MRM 40", "mrm", 12, 1, (0, 3, 8, 15), 7, rounds=6, rack=40, to_hit=1),
    "rocket_launcher10": Gun("Rocket Launcher 10", "rocket", 3, 1, (0, 5, 11, 18), 1, rack=10, to_hit=1),
    "rocket_launcher15": Gun("Rocket Launcher 15", "rocket", 4, 1, (0, 4, 9, 15), 2, rack=15, to_hit=1),
    "rocket_launcher20": Gun("Rocket Launcher 20", "rocket", 5, 1, (0, 3, 7, 12), 3, rack=20, to_hit=1),
    "clan_atm3": Gun("Clan ATM 3", "atm", 2, 2, (4, 5, 10, 15), 2, rounds=20, rack=3),
    "clan_atm6": Gun("Clan ATM 6", "atm", 4, 2, (4, 5, 10, 15), 3, rounds=10, rack=6),
    "clan_atm9": Gun("Clan ATM 9", "atm", 6, 2, (4, 5, 10, 15), 4, rounds=7, rack=9),
    "clan_atm12": Gun("Clan ATM 12", "atm", 8, 2, (4, 5, 10, 15), 5, rounds=5, rack=12),
    "mml3": Gun("MML 3", "mml", 2, 1, (6, 7, 14, 21), 2, rounds=40, rack=3),
    "mml5": Gun("MML 5", "mml", 3, 1, (6, 7, 14, 21), 3, rounds=24, rack=5),
    "mml7": Gun("MML 7", "mml", 4, 1, (6, 7, 14, 21), 4, rounds=17, rack=7),
    "mml9": Gun("MML 9", "mml", 5, 1, (6, 7, 14, 21), 5, rounds=13, rack=9),
}
# fmt: on

ANTI_MISSILE = {
    "ams": Gun("Anti-Missile System", "ams", 1, 2, (0, 0, 0, 0), 1, rounds=12),
    "clan_ams": Gun("Clan Anti-Missile System", "ams", 1, 2, (0, 0, 0, 0), 1, rounds=24),
}
"""They have slots and bins, but nobody aims them. Their damage is a round's in an explosion."""

GUNS = WEAPONS | ANTI_MISSILE
