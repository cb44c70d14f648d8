"""Saying a 'Mech's move, standing up, and a piloting roll that the map calls for."""

from dataclasses import dataclass
from typing import Annotated

from enfilade_rules import Choice, Dice, Harm, Line, Number, Refusal, SheetAction, Text, Use
from enfilade_rules.battletech import fitness, queues
from enfilade_rules.battletech.damage import Damage
from enfilade_rules.battletech.harm import with_verdict
from enfilade_rules.battletech.heat import walking_lost
from enfilade_rules.battletech.mech import MOVES, PRONE, UNSAID, Mech
from enfilade_rules.battletech.piloting import FATAL_GYRO_HITS, Cause, keep_footing
from enfilade_rules.battletech.slots import kind_of
from enfilade_rules.kit.outcome import SKILL
from enfilade_rules.kit.sheet_actions import Shortcut
from enfilade_rules.refusal import counted

MOVE_HEAT = {UNSAID: 0, "stationary": 0, "walked": 1, "ran": 2, "jumped": 3}
"""A jump makes 1 for each hex, if that is more."""
STANDING_HEAT = 1


@dataclass(frozen=True, kw_only=True)
class Move:
    mode: Annotated[str, Choice("Move", MOVES)] = "walked"
    hexes: Annotated[int, Number("Hexes", max=99, when={"mode": ["walked", "ran", "jumped"]})] = 0


@dataclass(frozen=True, kw_only=True)
class Hazard:
    modifier: Annotated[int, Number("Modifier", -99, 99, help="Its damage is counted already.")] = 0
    reason: Annotated[str, Text("Reason", help="Such as rubble, water or a missed kick.")] = ""


def move_heat(moved: str, hexes: int) -> int:
    return max(MOVE_HEAT[moved], hexes if moved == "jumped" else 0)


def movement_points(mech: Mech) -> dict[str, int]:
    """For each way to move, after damage and heat. Empty if its sheet does not say."""
    if mech.walk is None:
        return {}
    walk, lost = mech.walk, [leg for leg in fitness.legs(mech) if mech.has_lost(leg)]
    whole = [fitness.hits_on(mech, leg) for leg in fitness.legs(mech) if leg not in lost]
    for hits in whole:
        walk = -(-walk // 2) if hits["hip"] else walk - sum(hits[kind] for kind in fitness.LEG_ACTUATORS)
    limps = len(lost) > int(mech.quad)
    walk = max(0, (min(walk, 1) if limps else walk - len(lost)) - walking_lost(mech.heat))
    if len(lost) > len(whole) or all(hits["hip"] for hits in whole):
        walk = 0
    jets = {part for part in fitness.broken(mech).values() if kind_of(part) == "jump_jet"}
    return {
        "walked": walk,
        "ran": walk if limps else -(-walk * 3 // 2),
        "jumped": max(0, mech.jump - len(jets)),
    }


def likely_moves(mech: Mech) -> list[Shortcut]:
    """Every distance up to its points is offered, since turning and rough ground cost points too."""
    reach = {} if fitness.why_idle(mech) else movement_points(mech)
    return [
        Shortcut("", MOVES["stationary"], {"mode": "stationary"}),
        *(
            Shortcut(MOVES[way], str(hexes), {"mode": way, "hexes": hexes})
            for way, points in reach.items()
            for hexes in range(way == "jumped", points + 1)
            if points
        ),
    ]


def move(use: Use[Mech, Move], dice: Dice) -> Harm:
    """Said again, it takes the place of the first."""
    mech, moved = use.target, use.options.mode
    hexes = 0 if moved == "stationary" else use.options.hexes
    if moved != "stationary" and (idle := fitness.why_idle(mech)):
        raise Refusal("not_allowed", idle)
    damage, heat = Damage(mech, dice), move_heat(moved, hexes)
    damage.change(
        moved=moved, hexes=hexes, heat_made=max(0, mech.heat_made + heat - move_heat(mech.moved, mech.hexes))
    )
    # Gear that these rules leave out may make it faster, so this is no refusal.
    if hexes > (points := movement_points(mech).get(moved, hexes)):
        damage.lines.append(
            Line("Too far?", f"it has {counted(points, 'movement point')} for that", hidden=SKILL)
        )
    if moved != mech.moved and PRONE.name not in mech.conditions:
        keep_footing(damage, _causes_of_move(mech, moved), {})
    return with_verdict(damage, MOVES[moved] + (f" {counted(hexes, 'hex', 'hexes')}" if hexes else ""))


def stand_up(use: Use[Mech, object], dice: Dice) -> Harm:
    mech = use.target
    legs = [leg for leg in fitness.legs(mech) if not mech.has_lost(leg)]
    if idle := fitness.why_idle(mech):
        raise Refusal("not_allowed", idle)
    if fitness.hits_on(mech)["gyro"] >= FATAL_GYRO_HITS:
        raise Refusal("not_allowed", f"{mech.name}'s gyro is destroyed, so it cannot stand.")
    if 2 * len(legs) < len(fitness.legs(mech)):
        raise Refusal("not_allowed", f"{mech.name} has too few legs left to stand.")
    damage = Damage(mech, dice)
    damage.change(heat_made=mech.heat_made + STANDING_HEAT)
    damage.mark(PRONE, on=False)
    sure = mech.quad and legs == list(fitness.legs(mech)) and not fitness.hits_on(mech)["gyro"]
    keep_footing(damage, [] if sure or not mech.slots else [Cause("standing up")], {})
    return with_verdict(damage, "Falls again")


def piloting_roll(use: Use[Mech, Hazard], dice: Dice) -> Harm:
    damage = Damage(use.target, dice)
    keep_footing(damage, [Cause(use.options.reason or "its footing")], {"modifier": use.options.modifier})
    return with_verdict(damage, "Keeps its footing")


def _causes_of_move(mech: Mech, moved: str) -> list[Cause]:
    hits = fitness.hits_on(mech)
    if moved == "ran" and (hits["gyro"] or hits["hip"]):
        return [Cause("running on a damaged gyro or hip", hidden=SKILL)]
    if moved == "jumped" and any(hits[kind] for kind in ("gyro", "hip", *fitness.LEG_ACTUATORS)):
        return [Cause("landing on a damaged gyro or leg", hidden=SKILL)]
    return []


MOVE = SheetAction(
    "move",
    "Move",
    move,
    options=Move,
    shortcuts=likely_moves,
    queues=queues.FALLING,
    offered=lambda mech: not fitness.is_down(mech),
    unoffered="It is destroyed.",
)
STAND_UP = SheetAction(
    "stand_up",
    "Stand up",
    stand_up,
    queues=queues.FALLING,
    offered=lambda mech: PRONE.name in mech.conditions and not fitness.is_down(mech),
    unoffered="Only a prone 'Mech that is still in the battle can stand up.",
)
PILOTING_ROLL = SheetAction(
    "piloting_roll",
    "Piloting roll",
    piloting_roll,
    options=Hazard,
    queues=queues.FALLING,
    offered=lambda mech: bool(mech.slots) and PRONE.name not in mech.conditions and not fitness.is_down(mech),
    unoffered="Only a standing 'Mech with critical slots makes a piloting roll here.",
)
