"""The dice that a 'Mech's turn rolls."""

from enfilade_rules import Queue


def _on_applying(name: str, label: str, help: str) -> Queue:
    return Queue(name, label, help, public=False, shooters=False, on_applying=True)


LOCATION = Queue("location", "Hit locations", "Two faces for each slug, pellet, missile or group that lands.")
ATTACK = [
    Queue("attack", "Attack roll", "Two faces."),
    Queue(
        "cluster", "Cluster table", "Two faces for the shells, then two for each shell's pellets or missiles."
    ),
    LOCATION,
    Queue("heat", "Plasma heat", "One face, after a plasma rifle's hit."),
    _on_applying("critical", "Critical checks", "Two faces for each."),
    _on_applying("slot", "Slots hit", "Each one's number. One that cannot be hit is rolled again."),
    _on_applying("consciousness", "Consciousness", "Two faces for each hit on the pilot."),
]
FALLING = [
    Queue("piloting", "Piloting rolls", "Two faces for each, and after a fall two for the pilot."),
    Queue("fall", "Side of a fall", "One face: 1 front, 2 or 3 right, 4 rear, 5 or 6 left."),
    LOCATION,
]
OVERHEATING = Queue("overheating", "Heat rolls", "Two faces for the reactor, then two for the ammunition.")
