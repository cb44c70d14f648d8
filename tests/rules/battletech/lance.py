"""'Mechs with critical slots, and what can be done to them, in few words."""

from enfilade_rules import resolve as engine
from enfilade_rules.battletech import RULESET
from enfilade_rules.battletech.building import build
from tests.rules.battletech.table import faces
from tests.support.rules import order_of

ONE_FACE = ("slot", "fall", "heat")


def design(name="Anvil", side="foe", fit=None, **fields):
    """50 tons: structure 3, 16, 12, 8 and 12, under 10 armour everywhere and 5 at the rear."""
    usual = {"tons": 50, "walk": 5, "armour": (9, 10, 10, 10, 10, 5, 5)}
    return build(name, side, fit=fit or {}, **usual | fields) | {"ruleset": "battletech"}


def mech(fit=None, *, bare=(), gone=(), name="Anvil", **fields):
    """As a shooter or a target. It has no armour where it is `bare`, and nothing where it is `gone`."""
    built = design(name, fit=fit, **fields)
    token = {"id": built["id"], "name": name} | built["fields"]
    token["armour"] = token["armour"] | dict.fromkeys([*bare, *gone], 0)
    token["structure"] = token["structure"] | dict.fromkeys(gone, 0)
    return token


def dice(rolls):
    """Totals of 2d6, but for the queues that roll one die."""
    return {queue: list(each) if queue in ONE_FACE else faces(*each) for queue, each in rolls.items()}


def attack(gun, shooter=None, target=None, *, at="RA", rolls=None, **options):
    """At 3 hexes, by default between two 'Mechs with no slots."""
    shooter = shooter or {"id": "hammer", "name": "Hammer", "bins": []}
    return {
        "shooter": shooter,
        "weapon": {"id": f"{gun}-{at.lower()}", "name": "Main gun", "gun": gun, "location": at},
        "targets": [target or {"id": "anvil", "name": "Anvil"}],
        "options": {"distance": 3} | options,
        "dice": dice(rolls or {}),
    }


def finally_resolved(request):
    """As `enfilade resolve` does it."""
    return engine.resolve(order_of(RULESET, request), final=True)


def hit(target, gun="medium_laser", **rolls):
    """The target's entry after a sure hit. A queue that is left out must roll nothing."""
    none = {"critical": [], "slot": [], "consciousness": []}
    request = attack(gun, target=target, distance=4, rolls={"attack": [12]} | none | rolls)
    return finally_resolved(request).to_json()["targets"][0]


def perform(action, token, options=None, **rolls):
    """The `Harm` of a sheet action. A queue that is left out must roll nothing."""
    none = {queue.name: [] for queue in RULESET.queues_of(action)}
    request = {"action": action, "targets": [token], "options": options or {}, "dice": none | dice(rolls)}
    return engine.resolve(order_of(RULESET, request)).targets[0][2]


def changes(harm):
    """What it adds to each count."""
    return {" ".join(effect.path): effect.value for effect in harm.effects if effect.op == "add"}


def said(harm, label):
    return [line.text for line in harm.lines if line.label == label]
