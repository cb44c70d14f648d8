"""The working of an attack's card: every die, modifier and ruling used."""

from collections.abc import Iterator, Sequence
from typing import Literal

from enfilade_rules import Line
from enfilade_rules.d6 import points, pools, situation, steps
from enfilade_rules.d6.options import COVERS, RANGES
from enfilade_rules.d6.results import Hit, Rally, Result
from enfilade_rules.d6.rolls import Roll
from enfilade_rules.d6.sheets import Attack, Leader, Target
from enfilade_rules.kit.outcome import SKILL


def working(
    attack: Attack, fire: steps.Fire, attack_roll: Roll, results: Sequence[Result], rallies: Sequence[Rally]
) -> list[Line]:
    lines = [
        *_mode_rules(attack, fire.shots),
        Line("Attack dice", steps.sum_shown(fire.parts)),
        _rolled("Attack", attack_roll),
        *_range_and_cover(attack),
        *(_rolled(f"{r.leader.name}, Command", r.command, hidden=SKILL) for r in rallies if r.command),
    ]
    rally_of = {target.id: rally for rally in rallies if rally.helps for target in rally.members}
    for result in results:
        if attack.options.suppress:
            lines += _suppressed(attack, fire, attack_roll, result, rally_of.get(result.target.id))
        else:
            lines += _dodged(attack, fire, attack_roll, result)
        if result.hit:
            lines += _damaged(attack, result.target, result.hit)
    return lines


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


def _range_and_cover(attack: Attack) -> Iterator[Line]:
    band, cover = situation.range_of(attack), attack.options.cover
    for label, name, added in (
        ("Range", RANGES[band], situation.RANGE_DIFFICULTY[band]),
        ("Cover", COVERS[cover], situation.COVER_DIFFICULTY[cover]),
    ):
        if added:
            yield Line(label, _signed(f"{name}: {added:+} to the number to beat."))


def _dodged(attack: Attack, fire: steps.Fire, attack_roll: Roll, result: Result) -> Iterator[Line]:
    target, margin = result.target, result.margin
    if result.defence:
        yield _defended(attack, target, result.defence)
    own = attack_roll.total - margin - fire.difficulty
    against = f"{'' if result.defence else 'a difficulty of '}{own}{_added(fire)}"
    if margin == 0:
        outcome = f"a tie, which {'hits' if result.hit else 'misses'} at this table"
    else:
        outcome = f"{'hit' if result.hit else 'missed'} by {abs(margin)}"
    bonus = f", for +{result.hit.bonus} damage" if result.hit and result.hit.bonus else ""
    yield Line(target.name, _signed(f"{attack_roll.total} against {against}: {outcome}{bonus}."))


def _suppressed(
    attack: Attack, fire: steps.Fire, attack_roll: Roll, result: Result, helped: Rally | None
) -> Iterator[Line]:
    target, willpower = result.target, result.defence
    assert willpower, "Nothing stands in for a Willpower roll."
    yield _defended(attack, target, willpower, helped.leader if helped else None)
    command = f" + {helped.command.total} Command" if helped and helped.command else ""
    against = f"{willpower.total}{_added(fire)}{command}"
    outcome = f"beaten by {result.margin}, and {result.condition}" if result.condition else "holds firm"
    stray = " The complication is a stray hit." if result.hit else ""
    yield Line(target.name, _signed(f"{attack_roll.total} against {against}: {outcome}.{stray}"))


def _defended(attack: Attack, target: Target, roll: Roll, helped_by: Leader | None = None) -> Line:
    (skill, _), *changes = parts = pools.defence_parts(attack, target, helped_by)
    why = f" ({steps.sum_shown(parts)})" if changes else ""
    return _rolled(f"{target.name}, {skill}{why}", roll, hidden=SKILL)


def _added(fire: steps.Fire) -> str:
    return f" {'+' if fire.difficulty > 0 else '-'} {abs(fire.difficulty)}" if fire.difficulty else ""


def _damaged(attack: Attack, target: Target, hit: Hit) -> list[Line]:
    """Beside the damage taken, any of these would give the armour away."""
    name, weapon = target.name, attack.weapon
    heavier, tougher = (
        f", +{code} for scale" if code else ""
        for code in (situation.larger_weapon(weapon, target), situation.larger_target(weapon, target))
    )
    strength = f"{'doubled ' * points.is_doubled(attack, target)}Strength and " if target.takes_wounds else ""
    return [
        _rolled(f"Damage to {name}{heavier}", hit.damage, hidden=True),
        _rolled(f"{name}, {strength}{weapon.damage_type} armour{tougher}", hit.armour, hidden=True),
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
    if roll.bought:
        text += f". Character Points gave {sum(roll.bought)} of it"
    return Line(label, _signed(text), roll.faces + extra + roll.bought, hidden)


def _signed(numbers: object) -> str:
    return str(numbers).replace("-", "−")
