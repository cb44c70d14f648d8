"""Why a weapon cannot fire. Its bins and its number to hit have their own refusals."""

from enfilade_rules.battletech import bins, fitness
from enfilade_rules.battletech.guns import MODES
from enfilade_rules.battletech.locations import LOCATIONS
from enfilade_rules.battletech.mech import DOWN, Mech
from enfilade_rules.battletech.munitions import MUNITIONS, loaded_with, munitions_of
from enfilade_rules.battletech.sheets import Attack, Weapon
from enfilade_rules.refusal import Refusal, listed, quoted

BLINDING_HITS = 2


def check(attack: Attack) -> None:
    weapon = attack.weapon
    if weapon.jammed:
        raise Refusal("jammed", f"The {weapon.name} is jammed, and a jam lasts the battle. Fire another gun.")
    unable, wrong = _why_unable(attack.attacker, weapon), _wrong_choice(attack)
    # With no slots a wrong choice is named first, as it was in the first release.
    if reason := (unable or wrong) if attack.shooter.slots else (wrong or unable):
        raise Refusal("not_allowed", reason)


def _why_unable(mech: Mech, weapon: Weapon) -> str:
    """What keeps it from firing at anything. Outside a combat, a 'Mech with no slots fires even when Down."""
    wrecked = mech.in_combat and DOWN.name in mech.conditions and not mech.under_fire
    if (mech.slots or wrecked or fitness.is_immobile(mech)) and (idle := fitness.why_idle(mech)):
        return idle
    if weapon.location and mech.has_lost(weapon.location):
        return f"The {weapon.name} was lost with the {LOCATIONS[weapon.location].lower()}. Fire another gun."
    if f"{weapon.gun}:{weapon.id}" in fitness.broken(mech).values():
        return f"The {weapon.name} is destroyed. Fire another gun."
    if fitness.hits_on(mech)["sensors"] >= BLINDING_HITS:
        return f"{mech.name}'s sensors are destroyed, so it cannot fire."
    if weapon.id in mech.fired:
        return f"The {weapon.name} has already fired this turn. Fire another gun, or end the round."
    return ""


def _wrong_choice(attack: Attack) -> str:
    weapon, gun, options = attack.weapon, attack.gun, attack.options
    if len(attack.targets) > 1:
        kind = "An autocannon" if attack.by_house_rule else "A weapon"
        return f"{kind} fires at one target, and {len(attack.targets)} are chosen. Pick one."
    if options.mode != "single" and not attack.by_house_rule:
        cure = "Set its shots instead." if gun.family == "rotary" else "Fire a Single Shot."
        return f"The house rule does not cover the {weapon.name}, so it has no {MODES[options.mode].label}. {cure}"
    if options.mode == "full_bore" and gun.family != "ultra":
        return f"Only an Ultra fires Full Bore, and the {weapon.name} is not one. Fire a Double Tap."
    if options.shots > 1 and gun.family != "rotary":
        return (
            f"Only a rotary autocannon chooses its shots, and the {weapon.name} is not one. Leave them at 1."
        )
    if attack.fires_cluster and gun.family != "lbx" and attack.by_house_rule:
        return f"Only an LB-X fires cluster, and the {weapon.name} is not one. Fire slugs."
    if attack.munition not in munitions_of(weapon.gun):
        fires = listed(MUNITIONS[munition] for munition in munitions_of(weapon.gun))
        return f"The {weapon.name} has no {MUNITIONS[attack.munition]} munition. Choose {fires}."
    if options.distance > gun.ranges[-1]:
        return (
            f"The {weapon.name} reaches {gun.ranges[-1]} hexes, and the target is {options.distance} away."
            + _longer_rounds(attack)
        )
    if options.bin is not None and options.bin not in (feed := bins.feed(attack)):
        cure = f"Draw from bin {listed(feed)}." if feed else "It has none."
        return f"{attack.shooter.name} has no {bins.rounds_called(attack)} bin {quoted(options.bin)}. {cure}"
    return ""


def _longer_rounds(attack: Attack) -> str:
    gun = attack.weapon.gun
    for munition in munitions_of(gun):
        reaches = loaded_with(gun, munition).ranges[-1] >= attack.options.distance
        if reaches and any(bins.feed(attack, munition).values()):
            return f" Its {MUNITIONS[munition]} rounds would reach."
    return ""
