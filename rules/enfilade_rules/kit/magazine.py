"""Spending, reloading and clearing: what all weapons with a magazine share."""

from enfilade_rules.kit.effects import Effect, add, jam
from enfilade_rules.kit.outcome import Ammo, Line, Outcome
from enfilade_rules.kit.sheets import Gun, Named
from enfilade_rules.refusal import Refusal, counted


def ammo_after(gun: Gun, spent: int, unit: str = "round") -> Ammo:
    return Ammo(spent=spent, left=gun.loaded - spent, capacity=gun.capacity, reserve=gun.reserve, unit=unit)


def spend(shooter: Named, gun: Gun, rounds: int) -> Effect:
    return add(shooter.id, "loaded", by=-rounds, was=gun.loaded, weapon=gun.id)


def refuse_if_empty(gun: Gun, unit: str = "round") -> None:
    if gun.loaded == 0:
        cure = f"It has no spare {unit}s either." if gun.reserve == 0 else "Reload it first."
        raise Refusal("out_of_ammo", f"The {gun.name} is empty. {cure}")


def refill(shooter: Named, gun: Gun, *, jammed: bool = False, unit: str = "round") -> Outcome:
    """Fill the gun to its capacity, as far as its reserve allows."""
    room = gun.capacity - gun.loaded
    if room <= 0:
        raise Refusal(
            "not_allowed", f"The {gun.name} is already full: it holds {gun.loaded} of {gun.capacity}."
        )
    if gun.reserve == 0:
        raise Refusal("not_allowed", f"The {gun.name} has no spare {unit}s to load. Add some to its reserve.")
    rounds = room if gun.reserve is None else min(room, gun.reserve)
    effects = [add(shooter.id, "loaded", by=rounds, was=gun.loaded, weapon=gun.id)]
    reserve = None
    if gun.reserve is not None:
        reserve = gun.reserve - rounds
        effects.append(add(shooter.id, "reserve", by=-rounds, was=gun.reserve, weapon=gun.id))
    return Outcome(
        mode="Reload",
        ammo=Ammo(spent=0, left=gun.loaded + rounds, capacity=gun.capacity, reserve=reserve, unit=unit),
        jammed=jammed,
        effects=effects,
        notes=[Line("Loaded", counted(rounds, unit))],
    )


def unjam(shooter: Named, weapon: Named, ammo: Ammo, note: Line, *, jammed: bool) -> Outcome:
    if not jammed:
        raise Refusal("not_allowed", f"The {weapon.name} is not jammed, so there is nothing to clear.")
    return Outcome(
        mode="Clear jam", ammo=ammo, effects=[jam(shooter.id, weapon.id, jammed=False)], notes=[note]
    )
