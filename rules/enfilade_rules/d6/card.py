"""Telling an attack on its card."""

from collections.abc import Iterator, Sequence
from typing import Literal

from enfilade_rules import DOWN, Line, Strike
from enfilade_rules.d6 import actions, steps
from enfilade_rules.d6.harm import blow_of
from enfilade_rules.d6.results import Hit, Rally, Result
from enfilade_rules.d6.rolls import Roll
from enfilade_rules.d6.sheets import MODES, ROUTED, Attack
from enfilade_rules.kit.outcome import SKILL

RELOAD_TAKES = Line("Takes", f"{actions.TO_RELOAD} actions")


def mode(attack: Attack, shots: int) -> str:
    options = attack.options
    name = f"Burst of {shots}" if options.mode == "burst" else MODES[options.mode]
    manners = {"suppressing": options.suppress, "called": options.called_shot, "stun": options.stun}
    return ", ".join([name, *[manner for manner, chosen in manners.items() if chosen]])


def strike(attack: Attack, result: Result) -> Strike:
    hit = result.hit
    return Strike(
        hits=1 if hit else 0,
        damage=hit.taken if hit else 0,
        blows=[blow_of(hit, attack.weapon.damage_type)] if hit and not attack.options.stun else [],
        conditions=[result.condition] if result.condition else [],
        verdict=_verdict(attack, result),
    )


def notes(attack: Attack, attack_roll: Roll, rally: Rally | None) -> list[Line]:
    lines = []
    if attack.options.mode == "autofire":
        lines.append(Line("Whole round", f"{attack.shooter.name} cannot move or act again this round."))
    if attack.options.stun:
        lines.append(Line("Stun", "The GM judges any damage. It takes no hit points."))
    if attack_roll.complication:
        lines.append(Line("Complication", "The attack's wild die came up 1. The GM says what goes wrong."))
    if rally:
        lines.append(Line("Leader", f"{rally.leader.name} {_leader_did(rally)}."))
    return lines


def working(
    attack: Attack, fire: steps.Fire, attack_roll: Roll, results: Sequence[Result], rally: Rally | None
) -> list[Line]:
    lines = [
        *_mode_rules(attack, fire.shots),
        Line("Attack dice", steps.sum_shown(fire.parts)),
        _rolled("Attack", attack_roll),
    ]
    if rally and rally.command:
        lines.append(_rolled(f"{rally.leader.name}, Command", rally.command, hidden=SKILL))
    for result in results:
        told = (
            _resisted(attack_roll, result, rally) if attack.options.suppress else _dodged(attack_roll, result)
        )
        lines += told
        if result.hit:
            lines += _damaged(attack, result.target.name, result.hit)
    return lines


def _verdict(attack: Attack, result: Result) -> str:
    if attack.options.stun and result.hit:
        return f"1 hit, {result.hit.taken} stun damage"
    if not attack.options.suppress:
        return ""
    nerve = f"Beaten by {result.margin}" if result.condition else "Holds firm"
    return f"{nerve}; stray hit, {result.hit.taken} damage" if result.hit else nerve


def _leader_did(rally: Rally) -> str:
    if rally.command:
        return f"spends an action to rally the squad, adding {rally.command.total}"
    if rally.helps:
        return "has no need to rally the squad"
    if DOWN.name in rally.leader.conditions:
        return "is down, and rallies nobody"
    return f"{'is interrupted' if rally.interrupted else 'has no action left'}, and rallies nobody"


def _mode_rules(attack: Attack, shots: int) -> Iterator[Line]:
    weapon, options, settings = attack.weapon, attack.options, attack.settings
    if options.mode == "burst":
        yield Line("Burst", f"One action, and +1D for every {steps.SHOTS_FOR_A_DIE['burst']} shots.")
    if options.mode == "autofire":
        whole = (
            f"a full load of {weapon.capacity}" if settings.autofire_share == "capacity" else "what is loaded"
        )
        yield Line(
            "Autofire",
            f"A third of {whole}, as far as the shots last: {shots} of the {weapon.loaded} loaded. "
            f"+1D for every {steps.SHOTS_FOR_A_DIE['autofire']}, and one roll against every target.",
        )
    if options.suppress:
        levels = ", ".join(f"{c.name} from {least}" for least, c in reversed(steps.SUPPRESSION_LEVELS))
        one = "A wild 1" if settings.complication_on == "any_one" else "A wild 1 and then a 6"
        yield Line(
            "Suppression", f"By the margin over Willpower: {levels}. {one} on Willpower is a stray hit."
        )
    elif bonuses := [
        f"+{bonus} from {margin}" for margin, least, bonus in steps.DAMAGE_BONUSES if shots >= least
    ]:
        yield Line("Damage bonus", f"By the margin, with {shots} shots: {', '.join(reversed(bonuses))}.")


def _dodged(attack_roll: Roll, result: Result) -> Iterator[Line]:
    target, margin = result.target, result.margin
    if result.defence:
        routed = f" at {_signed(steps.ROUTED_DODGE)}, routed" if ROUTED.name in target.conditions else ""
        yield _rolled(f"{target.name}, Dodge{routed}", result.defence, hidden=SKILL)
    against = f"{'' if result.defence else 'a difficulty of '}{attack_roll.total - margin}"
    if margin == 0:
        outcome = f"a tie, which {'hits' if result.hit else 'misses'} at this table"
    else:
        outcome = f"{'hit' if result.hit else 'missed'} by {abs(margin)}"
    bonus = f", for +{result.hit.bonus} damage" if result.hit and result.hit.bonus else ""
    yield Line(target.name, _signed(f"{attack_roll.total} against {against}: {outcome}{bonus}."))


def _resisted(attack_roll: Roll, result: Result, rally: Rally | None) -> Iterator[Line]:
    target, willpower = result.target, result.defence
    assert willpower, "Nothing stands in for a Willpower roll."
    helped = rally if rally and rally.helps and rally.leader.id != target.id else None
    leadership = f" with {helped.leader.leadership} Leadership" if helped and helped.leader.leadership else ""
    yield _rolled(f"{target.name}, Willpower{leadership}", willpower, hidden=SKILL)
    command = f" + {helped.command.total} Command" if helped and helped.command else ""
    outcome = f"beaten by {result.margin}, and {result.condition}" if result.condition else "holds firm"
    stray = " The complication is a stray hit." if result.hit else ""
    yield Line(
        target.name, _signed(f"{attack_roll.total} against {willpower.total}{command}: {outcome}.{stray}")
    )


def _damaged(attack: Attack, name: str, hit: Hit) -> list[Line]:
    """Beside the damage taken, any of these would give the armour away."""
    return [
        _rolled(f"Damage to {name}", hit.damage, hidden=True),
        _rolled(f"{name}, {attack.weapon.damage_type} armour", hit.armour, hidden=True),
        Line(f"{name} takes", f"{hit.damage.total} less {hit.armour.total}: {hit.taken}", hidden=True),
    ]


def _rolled(label: str, roll: Roll, *, hidden: bool | Literal["skill"] = False) -> Line:
    """The faces are in the order that they would be entered by hand."""
    text, extra = f"{roll.code}: {roll.total}", roll.bonus
    if roll.code.dice < 1:
        text += ", with no dice to roll"
    elif roll.bonus:
        text += f", of which {sum(roll.bonus)} came from rolling the wild 6 again"
    elif roll.reroll:
        extra = (roll.reroll,)
        text += (
            f". Wild 1, then a {roll.reroll} (not added): {'a' if roll.complication else 'no'} complication"
        )
    return Line(label, _signed(text), roll.faces + extra, hidden)


def _signed(numbers: object) -> str:
    return str(numbers).replace("-", "−")
