"""Telling an attack on its card."""

from collections.abc import Iterator, Sequence

from enfilade_rules import Line, Strike
from enfilade_rules.d6 import actions, points, pools, wounds
from enfilade_rules.d6.harm import blow_of
from enfilade_rules.d6.options import MODES
from enfilade_rules.d6.results import Rally, Result
from enfilade_rules.d6.rolls import Roll
from enfilade_rules.d6.sheets import Attack

RELOAD_TAKES = Line("Takes", f"{actions.TO_RELOAD} actions")
GM_JUDGES_STUN = Line("Stun", "The GM judges any damage. It takes no hit points.")


def mode(attack: Attack, shots: int) -> str:
    options = attack.options
    name = f"Burst of {shots}" if options.mode == "burst" else MODES[options.mode]
    manners = {"suppressing": options.suppress, "called": options.called_shot, "stun": attack.stuns}
    return ", ".join([name, *[manner for manner, chosen in manners.items() if chosen]])


def strike(attack: Attack, result: Result) -> Strike:
    hit, target = result.hit, result.target
    harms = target.takes_wounds or not attack.stuns
    return Strike(
        hits=1 if hit else 0,
        damage=hit.taken if hit else 0,
        blows=[blow_of(attack, target, hit)] if hit and harms else [],
        conditions=[result.condition] if result.condition else [],
        verdict=_verdict(attack, result),
        lines=[*_bought(attack, result)],
    )


def notes(attack: Attack, attack_roll: Roll, rallies: Sequence[Rally]) -> list[Line]:
    lines = []
    if attack.options.mode == "autofire":
        lines.append(Line("Whole round", f"{attack.shooter.name} cannot move or act again this round."))
    if attack.stuns and not attack.targets[0].takes_wounds:
        lines.append(GM_JUDGES_STUN)
    if attack_roll.complication:
        lines.append(Line("Complication", "The attack's wild die came up 1. The GM says what goes wrong."))
    return lines + [Line("Leader", f"{rally.leader.name} {_leader_did(rally)}.") for rally in rallies]


def _bought(attack: Attack, result: Result) -> Iterator[Line]:
    """On the target's own row, since its player does not see a foe's working."""
    rolls = {points.defence_of(attack): result.defence, points.RESISTING: result.hit and result.hit.armour}
    for name, roll in rolls.items():
        if roll and roll.bought:
            yield Line("Character Points", f"+{sum(roll.bought)} on {name}")
    if result.target.force_used:
        yield Line("Force Point", "Still doubles their rolls this round.")


def _verdict(attack: Attack, result: Result) -> str:
    if attack.stuns and result.hit:
        return f"1 hit, {result.hit.taken} stun damage"
    if not attack.options.suppress:
        return ""
    nerve = f"Beaten by {result.margin}" if result.condition else "Holds firm"
    return f"{nerve}; stray hit, {result.hit.taken} damage" if result.hit else nerve


def _leader_did(rally: Rally) -> str:
    if rally.command:
        return f"spends an action to rally the squad, adding {rally.command.total}"
    if rally.helps:
        return "has no need to rally the squad" if pools.command(rally.leader) else "has no Command to roll"
    if wounds.is_out(rally.leader.conditions):
        return "is down, and rallies nobody"
    return f"{'is interrupted' if rally.interrupted else 'has no action left'}, and rallies nobody"
