"""Setting up BattleTech attacks in few words."""

from enfilade_rules.battletech import RULESET
from tests.support.rules import resolve

ARMOUR = {"HD": 8, "CT": 22, "LT": 15, "RT": 15, "LA": 11, "RA": 11, "LL": 14, "RL": 14}
ARMOUR |= {"CTR": 7, "LTR": 3, "RTR": 3}
STRUCTURE = {"HD": 3, "CT": 14, "LT": 11, "RT": 11, "LA": 7, "RA": 7, "LL": 11, "RL": 11}


def bin_of(name, gun, rounds, munition="slug", **more):
    return {"id": name, "gun": gun, "rounds": rounds, "munition": munition, **more}


def armoured(armour=None, structure=None):
    return {"armour": ARMOUR | (armour or {}), "structure": STRUCTURE | (structure or {})}


def faces(*totals):
    """Two faces for each total of 2d6."""
    return [face for total in totals for face in (total // 2, total - total // 2)]


def request(gun, *, bins=None, shooter=None, weapon=None, target=None, settings=None, rolls=None, **options):
    """Five hexes away, with five rounds of each munition. `rolls` gives each queue as totals."""
    if bins is None:
        bins = [bin_of("slugs", gun, 5), bin_of("pellets", gun, 5, "cluster")]
    return {
        "shooter": {"id": "mortar", "name": "Mortar", "bins": bins} | (shooter or {}),
        "weapon": {"id": "gun", "name": "Main gun", "gun": gun} | (weapon or {}),
        "targets": [{"id": "pestle", "name": "Pestle"} | (target or {})],
        "options": {"distance": 5} | options,
        "settings": settings or {},
        "dice": {queue: faces(*totals) for queue, totals in (rolls or {}).items()},
    }


def fire(gun, **details):
    return resolve(RULESET, request(gun, **details))


def outcome(gun, **details):
    return fire(gun, **details).to_json()


def struck(gun, **details):
    """The target's entry in the outcome."""
    return outcome(gun, **details)["targets"][0]
