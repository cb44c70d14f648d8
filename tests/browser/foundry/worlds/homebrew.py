from tests.browser.foundry.worlds.world import World, profile

STRUCTURE = {"HD": 3, "CT": 16, "LT": 12, "RT": 12, "LA": 8, "RA": 8, "LL": 12, "RL": 12}
ARMOUR = dict.fromkeys(STRUCTURE, 12) | {"HD": 9, "CTR": 6, "LTR": 4, "RTR": 4}


def mech(*guns):
    bins = [{"id": f"RT-{place}", "gun": gun, "rounds": 10} for place, gun in enumerate(guns, 1)]
    weapons = [{"id": gun, "name": gun.upper(), "gun": gun} for gun in guns]
    return profile(
        "battletech", {"armour": ARMOUR, "structure": STRUCTURE, "heat_shed": 1, "bins": bins}, *weapons
    )


def mechs():
    """In a game system that the module has never heard of. Kit's 'Mech has no profile yet."""
    world = World("homebrew", distance=30, units="m")
    world.actor("anvil", "Anvil", {}, owner="sam", flags=mech("ac10", "ac5"))
    world.actor("heron", "Heron", {}, owner="kit")
    world.actor("raider", "Raider", {}, flags=mech("uac5"))
    world.place("anvil", 4, 4)
    world.place("heron", 5, 9)
    # It faces east, with its back to the Anvil and its right side to the Heron.
    world.place("raider1", 8, 4, actor="raider", rotation=270)
    return world
